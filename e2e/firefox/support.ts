/**
 * Drives Firefox over WebDriver BiDi. To add a screen, reach it and expect no layout faults:
 *
 *     const firefox = useFirefox();
 *     const page = await firefox.visit('/studio/dice');
 *     await click(page, 'Roll');
 *     expect(await layoutFaults(page, '.dice-grid')).toEqual([]);
 */
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { programs } from '../../scripts/programs.mjs';
import { startServer } from '../support/server.ts';

/** One server and one Firefox for a file's tests. A test fails if one of its pages throws. */
export function useFirefox() {
  let browser;
  const firefox = {
    server: undefined,
    async visit(path, viewport = { width: 1366, height: 800 }) {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      const errors = [];
      page.setDefaultTimeout(60_000);
      // zod tries whether `eval` is allowed and does without it. Firefox reports the try as an error.
      page.on(
        'pageerror',
        ({ message }) => message.includes('blocked a JavaScript eval') || errors.push(message),
      );
      onTestFinished(async () => {
        await context.close();
        expect(errors).toEqual([]);
      });
      await page.setViewport(viewport);
      await page.goto(firefox.server.url + path);
      return page;
    },
  };
  beforeAll(async () => {
    [firefox.server, browser] = await Promise.all([
      startServer({ args: ['--ip-login', 'off'] }),
      puppeteer.launch({
        browser: 'firefox',
        executablePath: programs['firefox-esr'](),
        timeout: 120_000,
        extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
      }),
    ]);
  });
  afterAll(() => Promise.all([browser?.close(), firefox.server?.stop()]));
  return firefox;
}

/** Clicks, with the mouse, the enabled button, link or tab whose name starts with `name`. A dialog's come first. */
export async function click(page, name) {
  const control = await page.waitForFunction(
    (name) =>
      [
        ...([...document.querySelectorAll('dialog[open]')].at(-1) ?? document).querySelectorAll('button, a'),
      ].find(
        (each) =>
          (each.ariaLabel ?? each.textContent).trim().startsWith(name) &&
          each.checkVisibility() &&
          !each.matches(':disabled, [aria-disabled="true"]'),
      ),
    {},
    name,
  );
  await control.click();
}

function findLayoutFaults(selector) {
  const nameOf = (element) => `${element.tagName}.${element.getAttribute('class') ?? ''}`;
  const sizeOf = (element) => element.getBoundingClientRect();
  const isForScreenReaders = (element) =>
    element !== null &&
    (getComputedStyle(element).clipPath === 'inset(50%)' || isForScreenReaders(element.parentElement));
  const shown = [...document.querySelectorAll('body *')].filter(
    (element) => element.checkVisibility() && !isForScreenReaders(element),
  );
  const faults = [];
  const check = (elements, isFaulty, fault) =>
    faults.push(...elements.filter(isFaulty).map((element) => `${nameOf(element)} ${fault}`));
  const isCollapsed = (element) => sizeOf(element).height < 6 || sizeOf(element).width < 6;

  check(
    shown,
    (element) =>
      getComputedStyle(element).overflowY === 'hidden' && element.textContent.trim() && isCollapsed(element),
    'hides its text',
  );
  check(
    shown,
    (element) => element.matches(`${selector}, .icon, .glyph, .card, .die, button`) && isCollapsed(element),
    'has collapsed',
  );
  check(
    shown.filter((element) => element.matches('.dice-cell')),
    (cell) => isCollapsed(cell) || Math.abs(sizeOf(cell).height - sizeOf(cell.parentElement).height) > 1.5,
    'does not fill its cell',
  );
  check([document.documentElement], (root) => root.scrollWidth > root.clientWidth + 1, 'scrolls sideways');
  return [...new Set(faults)];
}

/** Waits for `selector`, then lists what is collapsed, clipped away or too wide anywhere on the page. */
export async function layoutFaults(page, selector) {
  await page.waitForSelector(selector);
  return page.evaluate(findLayoutFaults, selector);
}
