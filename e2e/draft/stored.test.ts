/** A draft as the first release with drafts stored it, which every later one must open. Never remake these fixtures. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { cardmill, root } from '../support/cli.ts';
import { button, visit } from '../support/play.ts';
import { visitor } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { cubeText, QUICK_START } from './support.ts';

const path = (name) => join(root, 'e2e/compatibility/fixtures/drafts-v1', name);
const json = (name) => JSON.parse(readFileSync(path(name), 'utf8'));

test('a version 1 log is still true', async () => {
  expect(await cardmill(['draft', 'verify', path('log.json')])).toMatchObject({ code: 0 });
});

/** A server that holds the stored draft, and a visitor who has its first seat. */
async function restoreDraft() {
  const { rows, person, view } = json('stored.json');
  const server = await startServer({ args: QUICK_START });
  onTestFinished(server.stop);
  const browser = visitor(server.url);
  const { account } = await browser.signIn();
  const database = new Database(join(server.data, 'cardmill.sqlite'));
  for (const [table, row] of Object.entries(
    JSON.parse(JSON.stringify(rows).replaceAll(person, account.id)),
  )) {
    const columns = Object.keys(row);
    database
      .prepare(`insert into ${table} (${columns}) values (${columns.map((name) => `@${name}`)})`)
      .run(row);
  }
  database.close();
  return { browser, view };
}

test('a version 1 draft, with every kind of action in its log, opens as it was', async () => {
  const { browser, view } = await restoreDraft();
  const tab = await browser.connect();
  expect((await tab.must('draft.sync', { draft: view.id })).draft).toMatchObject(view);
  expect((await browser.request('GET', `/api/drafts/${view.id}/log`)).body).toMatchObject(json('log.json'));
});

test("version 1 of a browser's notes and choices still serves", { tags: ['chromium'] }, async () => {
  const [{ browser: seated, view }, chromium] = await Promise.all([restoreDraft(), launchBrowser()]);
  onTestFinished(() => chromium.close());
  const [name, value] = seated.cookie.split('=');
  const localStorage = Object.entries(json('../browser-v1/draft.json')).map(([name, kept]) => ({
    name,
    value: JSON.stringify(kept),
  }));
  const page = await visit(chromium, `${seated.url}/draft/${view.id}`, {
    storageState: { cookies: [], origins: [{ origin: seated.url, localStorage }] },
    before: (page) => page.context().addCookies([{ name, value, url: seated.url }]),
  });
  await page.getByRole('tab', { name: 'Proof' }).click();
  await button(page, 'Check the deal').click();
  await page.getByText(/The deal is true.*noted in the lobby/).waitFor();

  await page.getByRole('link', { name: 'cardmill draft' }).click();
  expect(await page.getByLabel('Your name').inputValue()).toBe('Kim');
  await page.getByLabel('Your own list').setInputFiles({
    name: 'newts.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(
      `name,image\n${cubeText(45).replace(/$/gm, `,https://127.0.0.1:${new URL(seated.url).port}/a.png`)}`,
    ),
  });
  await page.getByLabel('Seats').fill('2');
  await page.getByText('More options').click();
  await page.getByLabel('Packs each').fill('1');
  await button(page, 'Draft against 1 bot').click();
  expect(await page.getByLabel("Show the cards' pictures").isChecked()).toBe(true);
  expect(await button(page, 'By colour').getAttribute('aria-pressed')).toBe('true');
});
