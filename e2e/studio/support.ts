import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { poppler } from '../../src/render/testing/poppler.ts';
import { SMALL_GAME } from '../server/support.ts';
import { launchBrowser } from '../support/browser.ts';
import { cardmill, root, scratchFolder } from '../support/cli.ts';
import { startServer } from '../support/server.ts';

export const EMBER = join(root, 'content/sets/ember.csv');
export const SEASON = join(root, 'examples/dice/season.csv');
export const HOSTILE = '<img src=x onerror=alert(1)>';

const TIMEOUT_MS = 90_000;

export const eventually = (read) => expect.poll(read, { timeout: TIMEOUT_MS });

export const pdfText = (file) => String(poppler('pdftotext', readFileSync(file)));
export const pdfInfo = (file) => String(poppler('pdfinfo', readFileSync(file)));

/** One server and one browser for the tests of a file. A server starts sooner with the small game. */
export function useStudio(serverOptions = { args: ['--game', SMALL_GAME] }) {
  let browser;
  const studio = {
    server: undefined,
    /** A fresh visitor. The test fails if the page throws, opens an alert, breaks its CSP or calls a site but `otherSite`. */
    async visit(path = '', { otherSite = undefined, ...contextOptions } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 900 },
        reducedMotion: 'reduce',
        locale: 'en-GB',
        ...contextOptions,
      });
      const page = await context.newPage();
      const faults = [];
      page.setDefaultTimeout(TIMEOUT_MS);
      page.on('pageerror', (error) => faults.push(error.stack));
      page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
      page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
      context.on(
        'request',
        (request) =>
          request.url().includes(studio.server.url) ||
          request.url().startsWith('data:') ||
          request.url().startsWith(`${otherSite}/`) ||
          faults.push(request.url()),
      );
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      await page.goto(`${studio.server.url}/studio${path}`);
      return userOf(page);
    },
  };
  beforeAll(async () => {
    [studio.server, browser] = await Promise.all([startServer(serverOptions), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser?.close(), studio.server?.stop()]));
  return studio;
}

function userOf(page) {
  const folder = scratchFolder();
  const button = (name, within = page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' });
  const user = {
    page,
    /** Where downloads go. */
    folder,
    button,
    field: (label) => page.getByLabel(label, { exact: true }),
    see: (text) => page.getByText(text).first().waitFor(),
    /** Waits until nothing has been loading or working for a few frames. */
    settle: () =>
      page.waitForFunction(() => {
        const isBusy = document.querySelector('.working, .waiting') || !document.querySelector('main h2');
        globalThis.calmFrames = isBusy ? 0 : (globalThis.calmFrames ?? 0) + 1;
        if (globalThis.calmFrames < 5) return false;
        globalThis.calmFrames = 0;
        return true;
      }),
    async click(name) {
      const dialogs = page.locator('dialog[open]');
      await button(name, (await dialogs.count()) > 0 ? dialogs.last() : page)
        .first()
        .click();
      await user.settle();
    },
    async tab(name) {
      await page.getByRole('tab', { name, exact: true }).click();
      await user.settle();
    },
    async go(name) {
      await page.getByRole('navigation').getByRole('link', { name }).click();
      await user.settle();
    },
    /** Holds back the requests that match, until the function that it returns is called. */
    async hold(pattern) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
      return release;
    },
    async reload() {
      await page.reload();
      await user.settle();
    },
    /** Paths, or `[name, text]` pairs. */
    async choose(...files) {
      const given = files.map((file) =>
        Array.isArray(file) ? { name: file[0], mimeType: 'text/plain', buffer: Buffer.from(file[1]) } : file,
      );
      await page.locator('input[type=file]').first().setInputFiles(given);
      await user.settle();
    },
    async drop(name, text) {
      const dataTransfer = await page.evaluateHandle(
        ([name, text]) => {
          const data = new DataTransfer();
          data.items.add(new File([text], name));
          return data;
        },
        [name, text],
      );
      await page.dispatchEvent('main', 'drop', { dataTransfer });
      await user.settle();
    },
    /** Clicks a button and keeps its file under the name that the page gives it. */
    async download(name) {
      const [download] = await Promise.all([page.waitForEvent('download'), user.click(name)]);
      const path = join(folder, download.suggestedFilename());
      await download.saveAs(path);
      return { path, text: readFileSync(path, 'utf8') };
    },
    /** Runs the command that the page shows, in the folder of downloads. */
    async runShownCommand(...more) {
      const [, ...words] = (await page.locator('.command code').innerText()).split(' ');
      return output([...words, ...more], { cwd: folder });
    },
  };
  return user.settle().then(() => user);
}

/** What a command that must succeed writes. */
export async function output(args, options = {}) {
  const { stdout, stderr, code } = await cardmill(args, options);
  expect(code, stderr).toBe(0);
  return stdout;
}
