import { CardmillError, type Problem } from '../../../core/errors.ts';
import { runnerChart } from '../../../render/dice-cards.ts';
import type { SheetOptions } from '../../../render/sheet-options.ts';
import { whole } from '../../ui/numbers.ts';
import type { Report } from '../work/progress.ts';
import { type Choice, findCards } from './cards.ts';
import type { PrintSource } from './source.ts';

/** The finished PDF has to fit in the browser. */
const MOST_CARDS = 25_000;
const MOST_WARNINGS = 50;

function collectWarnings() {
  const warnings: Problem[] = [];
  const onWarning = (warning: Problem) => {
    if (warnings.length < MOST_WARNINGS && warnings.every(({ message }) => message !== warning.message))
      warnings.push(warning);
  };
  return { warnings, onWarning };
}

export const printJobs = {
  async svg({ source }: { source: PrintSource }, report: Report) {
    const [card] = (await findCards(source, {}, report)).cards;
    const { warnings, onWarning } = collectWarnings();
    const { cardSvg } = await import('../../../render/svg.ts');
    return { svg: await cardSvg(card!, { onWarning }), warnings };
  },

  async pdf(
    job: { source: PrintSource; choice: Choice; sheet: SheetOptions; withChart: boolean },
    report: Report,
  ) {
    const { cards, count } = await findCards(job.source, job.choice, report);
    if (count > MOST_CARDS) {
      const message = `that would be ${whole(count)} cards, and the studio's limit is ${whole(MOST_CARDS)}`;
      throw new CardmillError({
        code: 'too-large',
        message,
        cure: 'Print fewer at a time, or use the command line',
      });
    }
    const { warnings, onWarning } = collectWarnings();
    const { sheetsPdf } = await import('../../../render/pdf.ts');
    const chunks: Blob[] = [];
    const onProgress = (done: number) => report({ done, total: count, unit: 'cards drawn' });
    for await (const chunk of sheetsPdf(cards, {
      ...job.sheet,
      chart: job.withChart ? runnerChart : undefined,
      onWarning,
      onProgress,
    })) {
      chunks.push(new Blob([chunk]));
    }
    return { pdf: new Blob(chunks), count, warnings };
  },
};
