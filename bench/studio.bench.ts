/** What each step in the studio costs the page's own thread, with a small file and a large one. Workers don't count. */
import type { Page } from 'playwright-core';
import season from '../examples/dice/season.csv?raw';
import { compareSteps, type Step } from './browser/steps.ts';
import { startCardmill } from './server/processes.ts';

const choose = (page: Page, file: string) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'file.csv', mimeType: 'text/csv', buffer: Buffer.from(file) });

const PACK_STEPS: Step<string>[] = [
  ['read the list, open a pack', choose],
  ['open the next pack', (page) => page.getByText('Open the next pack').click()],
  ['show the odds and the curve', (page) => page.getByText('Odds', { exact: true }).click()],
  ['sort the odds by name', (page) => page.getByText('Name', { exact: true }).click()],
  ['search them', (page) => page.getByLabel('Find a card').fill('7')],
];

const DICE_STEPS: Step<string>[] = [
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

export default async function bench(): Promise<void> {
  const server = await startCardmill();
  const open = (path: string) => async (page: Page) => {
    await page.goto(server.url + path);
    await page.locator('main h2').first().waitFor();
  };
  try {
    await compareSteps(open('/studio'), PACK_STEPS, {
      '250 cards': listOf(250),
      '20,000 cards': listOf(20_000),
    });
    await compareSteps(open('/studio/dice'), DICE_STEPS, {
      '38 cards': seasonOf(1),
      '1,900 cards': seasonOf(50),
    });
  } finally {
    await server.stop();
  }
}
