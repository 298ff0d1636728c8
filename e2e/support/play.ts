/** Plays the game through its page, as a person would, and asks the server separately for the truth. */
import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import WebSocket from 'ws';
import { launchBrowser, seriousViolations } from './browser.ts';
import { startServer } from './server.ts';

export const DESKTOP = { viewport: { width: 1366, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** A page in a browser profile of its own. `page.faults` collects script errors and requests to other sites. */
export async function visit(browser, url, options = {}) {
  const context = await browser.newContext({ ...DESKTOP, reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(40_000);
  const page = await context.newPage();
  page.faults = [];
  page.touch = Boolean(options.hasTouch);
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && page.faults.push(message.text()),
  );
  page.on('request', (request) => {
    if (/^http/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin)
      page.faults.push(request.url());
  });
  await options.before?.(page);
  await page.goto(url);
  return page;
}

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
export const press = (page, target) => (page.touch ? target.tap() : target.click());
export const section = (page, name) =>
  press(page, page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }));

/** A new account, in its first battle. */
export async function newPlayer(browser, url, options = {}) {
  const page = await visit(browser, url, options);
  await press(page, button(page, 'Play'));
  await page.locator('.held').first().waitFor();
  return page;
}

export const stepOf = async (page) => Number(await page.locator('.battle').getAttribute('data-step'));

/** Makes a move and waits for it to show. The page ignores a press too soon after a like one, so it may press again. */
export async function move(page, makeMove) {
  const step = await stepOf(page);
  const moved = page.locator(`.battle:not([data-step="${step}"])`);
  for (let tries = 0; tries < 60; tries++) {
    await makeMove();
    if (
      await moved.waitFor({ timeout: 350 }).then(
        () => true,
        () => false,
      )
    )
      return;
  }
  throw new Error(`The battle is stuck at step ${step}`);
}

/** The selector of the control to use next: a playable card, one that a channelling would pay for, or End turn. */
function nextControl() {
  if (document.querySelector('.result')) return 'over';
  if (document.querySelector('dialog[open]')) return 'dialog .danger';
  if (document.querySelector('.end-turn')?.textContent !== 'End turn') return null;
  const card = document.querySelector('.held.ready') ?? document.querySelector('.held.near');
  return card ? `.held[data-key="${card.dataset.key}"]` : '.end-turn';
}

/**
 * Plays any card that it can until the battle ends or `until(page)` holds, and gives the result's heading.
 * `by` is 'keys' (the quickest) or 'pointer'.
 */
export async function fight(page, { by = 'keys', until = undefined } = {}) {
  for (;;) {
    const control = await (await page.waitForFunction(nextControl, null, { polling: 30 })).jsonValue();
    if (control === 'over') return page.locator('dialog h2').textContent();
    if (await until?.(page)) return undefined;
    const step = await stepOf(page);
    if (by === 'keys' && !control.startsWith('dialog')) {
      await page.keyboard.press(/"(\d)"/.exec(control)?.[1] ?? 'e');
    } else {
      // In a crowded hand only a card's left edge shows.
      const position = { x: 24, y: 24 };
      await page
        .locator(control)
        [page.touch ? 'tap' : 'click']({ position, timeout: 3000 })
        .catch(() => {});
    }
    await page
      .locator(`.battle:not([data-step="${step}"])`)
      .waitFor({ timeout: 320 })
      .catch(() => {});
  }
}

/** The first stage is nearly always won, but not always. */
export async function win(page, options = {}) {
  while ((await fight(page, options)) !== 'Victory') {
    await press(page, button(page, 'Try again'));
    await page.locator('.result').waitFor({ state: 'detached' });
  }
}

/** Sends a command for the page's player on a socket of its own. */
export async function ask(page, server, command) {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws`, { headers: { cookie } });
  await once(socket, 'open');
  socket.send(JSON.stringify({ id: 1, ...command }));
  for (;;) {
    const answer = JSON.parse((await once(socket, 'message'))[0]);
    if (answer.id !== 1) continue;
    socket.close();
    return answer;
  }
}

export const stateOf = async (page, server) => (await ask(page, server, { type: 'sync' })).state;
export const total = (counts) => Object.values(counts).reduce((sum, copies) => sum + copies, 0);

/** Gives the page's player something through the operator's route. */
export async function grant(page, server, gift) {
  const { account } = await stateOf(page, server);
  const { status, body } = await server.operator('POST', '/api/operator/grants', {
    account: account.id,
    ...gift,
  });
  if (status >= 300) throw new Error(JSON.stringify(body));
}

/** One server and one browser for a file's tests. Profiles are closed after each test, and must have no faults. */
export function useGame({ server = {}, browserArgs = [] } = {}) {
  const game = {};
  beforeAll(async () => {
    game.server = await startServer({ args: ['--ip-login', 'off'], ...server });
    game.browser = await launchBrowser(browserArgs);
  });
  afterEach(async () => {
    const contexts = game.browser.contexts();
    const faults = contexts.flatMap((context) => context.pages()).flatMap((page) => page.faults ?? []);
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  });
  afterAll(async () => {
    await game.browser?.close();
    await game.server?.stop();
  });
  return game;
}

/** A new account that is not in a battle, on the screen that `hash` names. */
export async function idlePlayer({ browser, server }, hash, { gift = undefined, ...options } = {}) {
  const page = await visit(browser, `${server.url}/#/${hash}`, {
    ...options,
    async before(page) {
      await page.request.post(`${server.url}/api/session`, { data: { fresh: true } });
      if (gift) await grant(page, server, gift);
    },
  });
  await page.locator('main h1').waitFor();
  return page;
}

/** What stands between a screen and all its users: axe's serious findings, and anything that scrolls sideways. */
export async function barriers(page) {
  const sideways = await page.evaluate(() =>
    [...document.querySelectorAll('*')]
      .filter(
        (element) =>
          element === document.documentElement ||
          /auto|scroll/.test(getComputedStyle(element).overflowX) ||
          element.matches('main, dialog > div'),
      )
      .filter((element) => element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 1)
      .map((element) => `${element.tagName}.${element.className} scrolls sideways`),
  );
  return [...sideways, ...(await seriousViolations(page))];
}
