// @module-tag chromium
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { programs } from '../../scripts/programs.mjs';
import { scratchFolder } from '../support/cli.ts';
import {
  barriers,
  button,
  idlePlayer,
  move,
  newPlayer,
  PHONE,
  section,
  stateOf,
  useGame,
  visit,
} from '../support/play.ts';
import { startServer } from '../support/server.ts';

const HOST = 'cards.test';
const game = useGame({
  server: { args: ['--ip-login', 'opt-in'] },
  browserArgs: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`],
});

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

async function ownServer(args) {
  const server = await startServer({ args });
  onTestFinished(() => server.stop());
  return server;
}

const agree = (page) => page.locator('dialog .actions button').last().click();

test('the recovery key is kept until it is saved, and opens the account in a second browser', async () => {
  const page = await newPlayer(game.browser, game.server.url);
  await button(page, 'Give up').click();
  await agree(page);
  await button(page, 'World map').click();
  await page.reload();
  await page.getByRole('link', { name: 'Save your recovery key' }).click();
  const key = await page.locator('.key').textContent();
  const file = await downloaded(page, 'Download');
  expect(file).toContain(key);
  expect(await barriers(page)).toEqual([]);
  await button(page, 'I have saved it').click();
  await page.getByText('You have saved your key').waitFor();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(key);

  const second = await visit(game.browser, game.server.url, PHONE);
  await button(second, 'I have a recovery key').tap();
  await second.getByRole('textbox').fill('not the key');
  await button(second, 'Sign in').tap();
  expect(await second.getByRole('alert').textContent()).toMatch(/key/);
  await second.getByRole('textbox').fill(file);
  await button(second, 'Sign in').tap();
  await button(second, 'No thanks').tap();
  expect((await stateOf(second, game.server)).account.id).toBe((await stateOf(page, game.server)).account.id);
  expect(await second.locator('.reminder').count()).toBe(0);
  await section(second, 'Account');
  await second.getByText('You have saved your key').waitFor();
  expect(await barriers(second)).toEqual([]);

  await button(page, 'Make a new key').click();
  await agree(page);
  expect(await page.locator('.key').textContent()).not.toBe(key);
  await button(second, 'Play').waitFor();
});

test('sign-in by address, export, sign out and delete', async () => {
  const page = await idlePlayer(game, 'account');
  const { id } = (await stateOf(page, game.server)).account;
  expect(await downloaded(page, 'Export')).toContain(id);
  await button(page, 'Remember this address').click();
  await agree(page);
  await button(page, 'Forget 1 address').waitFor();

  const neighbour = await visit(game.browser, `${game.server.url}/#/account`);
  await button(neighbour, 'Play').click();
  await neighbour.getByText(id).waitFor();
  expect(await button(neighbour, 'Delete account').isDisabled()).toBe(true);
  await button(neighbour, 'Sign out').click();
  await agree(neighbour);
  await button(neighbour, 'Play').waitFor();
  await neighbour.reload();
  await button(neighbour, 'Play').waitFor();

  await button(page, 'Delete account').click();
  await agree(page);
  await page.getByText('Your account is deleted').waitFor();
  expect(
    (await game.server.operator('POST', '/api/operator/grants', { account: id, currency: 1 })).status,
  ).toBe(404);
});

test('it plays over WSS', { tags: ['openssl'] }, async () => {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost';
  execFileSync(programs.openssl(), [...request.split(' '), '-out', cert, '-keyout', key], {
    stdio: 'ignore',
  });
  const server = await ownServer(['--tls-cert', cert, '--tls-key', key]);
  const sockets = [];
  const before = (page) => page.on('websocket', (socket) => sockets.push(socket.url()));
  const page = await newPlayer(game.browser, server.url, { ignoreHTTPSErrors: true, before });
  await move(page, () => page.keyboard.press('e'));
  expect(sockets).toEqual([`wss://127.0.0.1:${server.port}/ws`]);
});

test('it plays over plain HTTP under a public host name, where the browser withholds its secure APIs', async () => {
  const server = await ownServer([]);
  const url = `http://${HOST}:${server.port}`;
  await server.restart(['--public-url', url]);
  const page = await newPlayer(game.browser, url);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await move(page, () => page.keyboard.press('e'));

  await page.goto(`${url}/#/account`);
  await button(page, 'Copy').click();
  await page.getByText('Copied.').waitFor();
  await section(page, 'Decks');
  await page.locator('.deck-tools').getByRole('button', { name: 'Copy' }).click();
  await button(page, 'Save').click();
  await page.getByText('Deck saved').waitFor();
});

test('Play returns to the account whose unsaved key the browser holds, once the cookie is gone', async () => {
  const page = await newPlayer(game.browser, game.server.url);
  const accountId = async () => (await stateOf(page, game.server)).account.id;
  const first = await accountId();
  await page.context().clearCookies();
  await page.reload();
  await button(page, 'New account').click();
  await button(page, 'Cancel').click();
  await button(page, 'Play').click();
  await page.locator('.held').first().waitFor();
  expect(await accountId()).toBe(first);

  await page.request.post(`${game.server.url}/api/account/key`, { data: {}, failOnStatusCode: true });
  await page.context().clearCookies();
  await page.reload();
  await button(page, 'Play').click();
  await page.locator('.held').first().waitFor();
  expect(await accountId()).not.toBe(first);
});

test('what a browser kept in version 1 opens, and what is of another version or kind is passed over', async () => {
  const page = await idlePlayer(game, 'decks');
  const { account, decks } = await stateOf(page, game.server);
  const kept = {
    drafts: { version: 1, value: { [account.id]: [{ ...decks[0], name: 'Half done' }] } },
    quick: { version: 1, value: true },
    sound: { version: 2, value: false },
    pulls: { version: 1, value: 'not a list' },
  };
  await page.evaluate((kept) => {
    for (const [name, entry] of Object.entries(kept))
      localStorage[`cardmill.play.${name}`] = JSON.stringify(entry);
  }, kept);
  await page.reload();
  expect(await page.getByLabel('Deck name').inputValue()).toBe('Half done');
  await button(page, 'Help and settings').click();
  await page.getByRole('tab', { name: 'Settings' }).click();
  const isOn = (label) => page.getByLabel(label).isChecked();
  expect([await isOn('Quicker turns'), await isOn('Sound')]).toEqual([true, true]);
});
