/** Plays the game through its page, as a person would, and asks the server separately for the truth. */
import { on, once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import WebSocket from 'ws';
import { launchBrowser, seriousViolations } from './browser.ts';
import { startServer } from './server.ts';

const DESKTOP = { viewport: { width: 1366, height: 800 } };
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

/** Moves the clock of input events on by a second, so that the next press isn't taken for a bounce of the last. */
export function aSecondLater(page) {
  return page.evaluate(() => {
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp');
    Object.defineProperty(Event.prototype, 'timeStamp', {
      configurable: true,
      get() {
        return get.call(this) + 1000;
      },
    });
  });
}

const movedOn = (page, step) => page.locator(`.battle[data-waiting="false"]:not([data-step="${step}"])`);

/** Makes a move and waits for it to show. */
export async function move(page, makeMove) {
  const step = await stepOf(page);
  await aSecondLater(page);
  await makeMove();
  await movedOn(page, step).waitFor();
}

/** The control to use next: a playable card, one that a channelling would pay for, or End turn. */
function nextControl() {
  const pick = (selector) => document.querySelector(selector);
  if (pick('.result')) return { over: pick('dialog h2').textContent };
  const step = pick('.battle[data-waiting="false"]')?.dataset.step;
  if (pick('dialog[open]')) return { step, selector: 'dialog .danger' };
  if (!step || pick('.end-turn').textContent !== 'End turn') return null;
  const { key } = (pick('.held.ready') ?? pick('.held.near') ?? pick('.end-turn')).dataset;
  return { step, key, selector: `[data-key="${key}"]` };
}

/**
 * Plays any card that it can until the battle ends and gives the result's heading.
 * `by` is 'keys' (the quickest) or 'pointer'.
 */
async function fight(page, { by = 'keys' } = {}) {
  for (let last = ''; ; ) {
    const { over, step, key, selector } = await (await page.waitForFunction(nextControl)).jsonValue();
    if (over) return over;
    if (key === last && (by === 'pointer' || key === 'e')) await aSecondLater(page);
    last = key;
    if (by === 'keys' && key) await page.keyboard.press(key);
    // In a crowded hand only a card's left edge shows.
    else await page.locator(selector)[page.touch ? 'tap' : 'click']({ position: { x: 24, y: 24 } });
    await movedOn(page, step)
      .or(page.locator('dialog'))
      .first()
      .waitFor({ timeout: 5000 })
      .catch(() => {});
  }
}

/** The first stage is nearly always won, but not always. With `hasten`, a server, most of it is fought off the page. */
export async function win(page, { hasten = undefined, ...options } = {}) {
  for (;;) {
    if (hasten) await weakenMonster(page, hasten);
    if ((await fight(page, options)) === 'Victory') return;
    await button(page, 'Try again').press('Enter');
    await page.locator('.result').waitFor({ state: 'detached' });
  }
}

/** Runs `task` with a way to send commands for the page's player, on a socket of its own. */
export async function offPage(page, server, task) {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws`, { headers: { cookie } });
  const frames = on(socket, 'message');
  await once(socket, 'open');
  return task(async (command) => {
    socket.send(JSON.stringify({ id: 1, ...command }));
    for (;;) {
      const answer = JSON.parse((await frames.next()).value[0]);
      if (answer.id === 1) return answer;
    }
  }).finally(() => socket.close());
}

async function weakenMonster(page, server) {
  const step = await offPage(page, server, async (ask) => {
    let { battle } = (await ask({ type: 'sync' })).state;
    while (battle.status === 'active' && battle.monster.hp > battle.monster.maxHp / 4) {
      ({ battle } = await ask({
        type: 'battle.act',
        battle: battle.id,
        step: battle.step,
        action: battle.legal[0],
      }));
    }
    return battle.step;
  });
  await page.locator(`.battle[data-step="${step}"]`).waitFor();
}

export const stateOf = async (page, server) =>
  (await offPage(page, server, (ask) => ask({ type: 'sync' }))).state;
export const total = (counts) => Object.values(counts).reduce((sum, copies) => sum + copies, 0);

/** Gives the page's player something through the operator's route. */
async function grant(page, server, gift) {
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
    if (server) game.server = await startServer({ args: ['--ip-login', 'off'], ...server });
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
      await options.before?.(page);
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

/** Weighs what a page fetches; give `before` to `visit`. */
export function downloads() {
  const responses = [];
  async function bytes(pattern, pack = (body) => body) {
    const fetched = responses.filter(
      (response) => response.ok() && response.request().method() === 'GET' && pattern.test(response.url()),
    );
    const bodies = await Promise.all(fetched.map((response) => response.body()));
    return bodies.reduce((sum, body) => sum + pack(body).length, 0);
  }
  return {
    before: (page) => page.on('response', (response) => responses.push(response)),
    bytes,
    gzippedScript: () => bytes(/\.js$/, gzipSync),
  };
}

/** Controls that are off the screen or under something else, or that are too small for a finger. */
export const outOfReach = (page, selector) =>
  page.locator(selector).evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { x, y, width, height, bottom } = control.getBoundingClientRect();
      const isOnTop = [0.15, 0.5, 0.85].every((down) =>
        control.contains(document.elementFromPoint(x + width / 2, y + height * down)),
      );
      const isFine = isOnTop && bottom <= innerHeight && Math.round(Math.min(width, height)) >= 44;
      return isFine ? [] : `${control.className} ${control.ariaLabel}: ${width}×${height} at ${y}`;
    }),
  );

/**
 * Puts the test between a page and its socket; give `before` to `visit`. `sent` lists the page's commands.
 * While `held`, the server's messages wait for `release()`. `rewrite` may change one on its way.
 */
export function socketTap() {
  const waiting = [];
  const tap = {
    sent: [],
    held: false,
    rewrite: (message) => message,
    count: (type) => tap.sent.filter((command) => command.type === type).length,
    release() {
      tap.held = false;
      for (const deliver of waiting.splice(0)) deliver();
    },
    before: (page) =>
      page.routeWebSocket(/\/ws/, (socket) => {
        const server = socket.connectToServer();
        socket.onMessage((frame) => {
          tap.sent.push(JSON.parse(frame));
          server.send(frame);
        });
        server.onMessage((frame) => {
          const deliver = () => socket.send(JSON.stringify(tap.rewrite(JSON.parse(frame))));
          if (tap.held) waiting.push(deliver);
          else deliver();
        });
      }),
  };
  return tap;
}
