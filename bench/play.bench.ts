/** What each step in the deck editor costs the page's own thread, with the starter cards and with them all. */
import type { Page } from 'playwright-core';
import { compareSteps, type Step } from './browser/steps.ts';
import { OPERATOR_TOKEN, startCardmill } from './server/processes.ts';

const STEPS: Step<boolean>[] = [
  [
    'open the editor',
    async (page) => {
      await page.locator('nav a[href="#/decks"]').click();
      await page.locator('.card-grid').waitFor();
    },
  ],
  ['scroll a row', (page) => page.locator('.card-grid').evaluate((grid) => grid.scrollBy(0, 250))],
  ['sort by name', (page) => page.getByLabel('Order').selectOption('name')],
  ['type a first letter', (page) => page.locator('[type=search]').fill('d')],
  ['type a second', (page) => page.locator('[type=search]').fill('de')],
  ['take a card out', (page) => page.locator('.deck-list .less').first().click()],
];

export default async function bench(): Promise<void> {
  const server = await startCardmill();
  const open = async (page: Page, ownsAll: boolean) => {
    const session = await page.request.post(`${server.url}/api/session`, { data: { fresh: true } });
    if (ownsAll) {
      await page.request.post(`${server.url}/api/operator/grants`, {
        headers: { authorization: `Bearer ${OPERATOR_TOKEN}` },
        data: { account: (await session.json()).account.id, cards: 'all' },
        failOnStatusCode: true,
      });
    }
    await page.goto(`${server.url}/#/account`);
    await page.locator('main h1').waitFor();
  };
  try {
    await compareSteps(open, STEPS, { '35 cards': false, '20,000 cards': true });
  } finally {
    await server.stop();
  }
}
