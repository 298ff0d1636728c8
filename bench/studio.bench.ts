/** What each step in the studio costs the page's own thread, with a small file and a large one. Workers don't count. */
import { chromium, type Page } from 'playwright-core';
import season from '../examples/dice/season.csv?raw';
import { programs } from '../scripts/programs.mjs';
import { tableLines } from '../src/cli/table.ts';
import { startCardmill } from './server/processes.ts';

type Step = [name: string, act: (page: Page, file: string) => Promise<unknown>];

const choose = (page: Page, file: string) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'file.csv', mimeType: 'text/csv', buffer: Buffer.from(file) });

const PACK_STEPS: Step[] = [
  ['read the list, open a pack', choose],
  ['open the next pack', (page) => page.getByText('Open the next pack').click()],
  ['show the odds and the curve', (page) => page.getByText('Odds', { exact: true }).click()],
  ['sort the odds by name', (page) => page.getByText('Name', { exact: true }).click()],
  ['search them', (page) => page.getByLabel('Find a card').fill('7')],
];

const DICE_STEPS: Step[] = [
  ['read the season, show a card', choose],
  ['search the players', (page) => page.getByLabel('Find a player').fill('ostler')],
  ['choose one', (page) => page.locator('.roster li button').first().click()],
  ['type a chance', (page) => page.getByLabel('homerun', { exact: true }).fill('5')],
];

const listOf = (cards: number) =>
  ['number,name', ...Array.from({ length: cards }, (_, at) => `${at + 1},Card ${at + 1}`)].join('\n');

function seasonOf(copies: number): string {
  const [header, ...rows] = season.trim().split('\n');
  const players = rows.filter((row) => !/^league/i.test(row));
  return [
    header,
    ...Array.from({ length: copies }, (_, copy) =>
      players.map((row) => row.replace(',', ` ${copy},`)),
    ).flat(),
  ].join('\n');
}

async function settle(page: Page): Promise<void> {
  for (let calm = 0; calm < 3; calm = (await page.locator('.working, .waiting').count()) > 0 ? 0 : calm + 1) {
    await page.waitForTimeout(250);
  }
}

/** Milliseconds of CPU time, a step each. */
async function measure(page: Page, url: string, steps: Step[], file: string): Promise<number[]> {
  await page.goto(url);
  await page.locator('main h2').first().waitFor();
  await settle(page);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const used = async () =>
    1000 *
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const times: number[] = [];
  for (const [, act] of steps) {
    const before = await used();
    await act(page, file);
    await settle(page);
    times.push((await used()) - before);
  }
  await page.close();
  return times;
}

export default async function bench(): Promise<void> {
  const server = await startCardmill();
  const browser = await chromium.launch({ executablePath: programs.chromium!(), args: ['--disable-gpu'] });
  const compare = async (path: string, steps: Step[], files: Record<string, string>) => {
    const columns: number[][] = [];
    for (const file of Object.values(files)) {
      columns.push(
        await measure(await browser.newPage({ reducedMotion: 'reduce' }), server.url + path, steps, file),
      );
    }
    const [small, large] = columns as [number[], number[]];
    const rows = steps.map(([name], at) => [
      name,
      small[at]!.toFixed(0),
      large[at]!.toFixed(0),
      (large[at]! / small[at]!).toFixed(1),
    ]);
    console.log(`${tableLines(['Main thread, CPU ms', ...Object.keys(files), 'Ratio'], rows).join('\n')}\n`);
  };
  try {
    await compare('/studio', PACK_STEPS, { '250 cards': listOf(250), '20,000 cards': listOf(20_000) });
    await compare('/studio/dice', DICE_STEPS, { '38 cards': seasonOf(1), '1,900 cards': seasonOf(50) });
  } finally {
    await browser.close();
    await server.stop();
  }
}
