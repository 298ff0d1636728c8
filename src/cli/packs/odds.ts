import { loadPlan, type PlanFiles } from '../../node/pack-plan.ts';
import { packsToComplete } from '../../packs/odds/completion.ts';
import { packOdds } from '../../packs/odds/odds.ts';
import { oddsCsv, oddsNotes, oddsTables, pullRatesPage } from '../../packs/odds/report.ts';
import { printable, warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';

interface OddsOptions extends PlanFiles {
  format: 'table' | 'json' | 'csv' | 'html';
  title?: string;
}

export async function odds(list: string, options: OddsOptions): Promise<void> {
  const plan = await loadPlan(list, options);
  warn(plan.warnings);
  const result = packOdds(plan);
  if (options.format === 'csv') return writeLines(oddsCsv(result));

  const completion = packsToComplete(plan, result);
  if (options.format === 'json') return writeLines([JSON.stringify({ ...result, completion })]);
  if (options.format === 'html') {
    const title = options.title ?? plan.cards[0]?.set ?? plan.name;
    return writeLines([pullRatesPage(result, { title, completion })]);
  }
  const tables = oddsTables(result).flatMap(({ title, header, rows }) =>
    [title].concat(tableLines(header, rows), ''),
  );
  return writeLines(tables.concat(oddsNotes(result, completion).map(printable)));
}
