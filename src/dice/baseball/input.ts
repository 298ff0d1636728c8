import { looksLikeJson, readRecords } from '../../tables/records.ts';
import { isWorkbook, readTable } from '../../tables/table.ts';
import { decodeText } from '../../tables/text.ts';
import { isChancesHeader } from './record-file.ts';
import type { SeasonFile } from './season/files.ts';
import { columnsOf, isSeasonHeader } from './season/headings.ts';

/** Whether a file holds built cards, chances to build, or a season's statistics. */
export async function kindOfInput({
  name: file,
  content,
}: SeasonFile): Promise<'cards' | 'chances' | 'season'> {
  const text = isWorkbook(content) ? '' : decodeText(content, file);
  const first = looksLikeJson(text) ? readRecords(text, file)[0]?.value : undefined;
  if (first && 'columns' in first) return 'cards';
  if (first && 'chances' in first) return 'chances';
  const { header } = await readTable(content, {
    file,
    isHeader: (cells) => isChancesHeader(cells) || isSeasonHeader(cells),
  });
  if (!isSeasonHeader(header)) return 'chances';
  // Both kinds of table may say "walk" or "hbp". Only cards have outcomes with an underscore, and only seasons
  // must have playing time.
  const { pa, ab, innings, outs } = columnsOf(header);
  const hasTime = (pa ?? ab ?? innings ?? outs) !== undefined;
  return isChancesHeader(header.filter((heading) => !hasTime || heading.includes('_')))
    ? 'chances'
    : 'season';
}
