import { loadList, type PlanFiles } from '../../node/pack-plan.ts';
import { summaryLines } from '../../packs/lists/summary.ts';
import { printable, warn, writeLines } from '../output.ts';

const MAX_NAMES_SHOWN = 12;
/** The summary says all that these warnings do. */
const IN_SUMMARY = new Set(['left-out', 'merged-rows', 'unmatched-card']);

export async function list(file: string, options: PlanFiles & { format: 'table' | 'json' }): Promise<void> {
  const { summary, warnings } = await loadList(file, options);
  warn(warnings.filter(({ code }) => !IN_SUMMARY.has(code)));
  await writeLines(
    options.format === 'json'
      ? [JSON.stringify(summary)]
      : summaryLines(summary!, MAX_NAMES_SHOWN).map(printable),
  );
}
