/** Times steps in a page by the CPU time of its own thread, for a small case and a large one. */
import { chromium, type Page } from 'playwright-core';
import { programs } from '../../scripts/programs.mjs';
import { tableLines } from '../../src/cli/table.ts';
import { quantile } from '../../src/core/stats.ts';

export type Step<Case> = [name: string, act: (page: Page, given: Case) => Promise<unknown>];

const ROUNDS = 3;

async function settle(page: Page): Promise<void> {
  for (let calm = 0; calm < 3; calm = (await page.locator('.working, .waiting').count()) > 0 ? 0 : calm + 1) {
    await page.waitForTimeout(250);
  }
}

/** Milliseconds, a step each. */
async function measure<Case>(page: Page, steps: Step<Case>[], given: Case): Promise<number[]> {
  await settle(page);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const used = async () =>
    1000 *
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const times: number[] = [];
  for (const [, act] of steps) {
    const before = await used();
    await act(page, given);
    await settle(page);
    times.push((await used()) - before);
  }
  await page.close();
  return times;
}

/** `open` brings a fresh page to where the steps start. */
export async function compareSteps<Case>(
  open: (page: Page, given: Case) => Promise<unknown>,
  steps: Step<Case>[],
  cases: Record<string, Case>,
): Promise<void> {
  const browser = await chromium.launch({ executablePath: programs.chromium!(), args: ['--disable-gpu'] });
  const columns: number[][] = [];
  try {
    for (const given of Object.values(cases)) {
      const rounds: number[][] = [];
      while (rounds.length < ROUNDS) {
        const page = await browser.newPage({ reducedMotion: 'reduce' });
        await open(page, given);
        rounds.push(await measure(page, steps, given));
      }
      columns.push(
        steps.map((_, at) =>
          quantile(
            rounds.map((times) => times[at]!),
            0.5,
          ),
        ),
      );
    }
  } finally {
    await browser.close();
  }
  const [small, large] = columns as [number[], number[]];
  const rows = steps.map(([name], at) => [
    name,
    small[at]!.toFixed(0),
    large[at]!.toFixed(0),
    (large[at]! / small[at]!).toFixed(1),
  ]);
  console.log(
    `${tableLines(['Main thread, median CPU ms', ...Object.keys(cases), 'Ratio'], rows).join('\n')}\n`,
  );
}
