/** A draft as the first release with drafts stored it, which every later one must open. Never remake these fixtures. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { cardmill, root } from '../support/cli.ts';
import { visitor } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { QUICK_START } from './support.ts';

const path = (name) => join(root, 'e2e/compatibility/fixtures/drafts-v1', name);
const json = (name) => JSON.parse(readFileSync(path(name), 'utf8'));

test('a version 1 log is still true', async () => {
  expect(await cardmill(['draft', 'verify', path('log.json')])).toMatchObject({ code: 0 });
});

test('a version 1 draft, with every kind of action in its log, opens as it was', async () => {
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
  const tab = await browser.connect();
  expect((await tab.must('draft.sync', { draft: view.id })).draft).toMatchObject(view);
  expect((await browser.request('GET', `/api/drafts/${view.id}/log`)).body).toMatchObject(json('log.json'));
});
