import { loadPlan, type PlanFiles } from '../../node/pack-plan.ts';
import { packsToComplete } from '../../packs/odds/completion.ts';
import { packOdds } from '../../packs/odds/odds.ts';
import { oddsCsv, oddsNotes, oddsTables, pullRatesPage } from '../../packs/odds/report.ts';
import { printable, warn, writeLines } from '../output.ts';
import { type Progress, startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';

const QUIET_MILLISECONDS = 500;

interface OddsOptions extends PlanFiles {
  format: 'table' | 'json' | 'csv' | 'html';
  title?: string;
}

export async function odds(list: string, options: OddsOptions): Promise<void> {
  const plan = await loadPlan(list, options);
  warn(plan.warnings);
  const result = withProgress('Simulating odds', (onProgress) => packOdds(plan, { onProgress }));
  if (options.format === 'csv') return writeLines(oddsCsv(result));

  const completion = withProgress('Simulating collections', (onProgress) =>
    packsToComplete(plan, result, { onProgress }),
  );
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

/** Shows a progress bar once the work has taken long enough to notice. */
function withProgress<Result>(label: string, work: (onProgress: (share: number) => void) => Result): Result {
  const started = performance.now();
  let bar: Progress | undefined;
  let shown = 0;
  try {
    return work((share) => {
      if (performance.now() - started < QUIET_MILLISECONDS) return;
      bar ??= startProgress(label, 100);
      const percent = Math.floor(100 * share);
      bar.advance(percent - shown);
      shown = percent;
    });
  } finally {
    bar?.stop();
  }
}
