import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { root } from '../support/cli.ts';
import { newPlayer, winBattle } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { FULL_WAYS, QUICK_WAYS, run } from './ways.ts';

const ways = process.env.npm_lifecycle_event === 'prove:install' ? FULL_WAYS : QUICK_WAYS;
const INSTALL_MS = 20 * 60_000;

describe.each(Object.entries(ways))('from %s', (_, install) => {
  const scratch = mkdtempSync(join(tmpdir(), 'cardmill-install-'));
  const folder = join(scratch, 'app');
  const command = join(folder, 'node_modules/.bin/cardmill');
  const cardmill = (...args) => run(folder, command, ...args);

  beforeAll(() => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{"name":"app","private":true,"type":"module"}');
    install(folder, scratch);
    cpSync(new URL('fixtures', import.meta.url), folder, { recursive: true });
  }, INSTALL_MS);
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));

  test('the command opens and audits packs, builds cards and prints them', {
    tags: ['poppler-utils'],
  }, () => {
    const list = 'node_modules/cardmill/content/sets/ember.csv';
    expect(cardmill('packs', 'open', list, '--count', '24').match(/^Pack /gm)).toHaveLength(24);
    expect(cardmill('packs', 'audit', list, '--count', '5000', '--seed', 'installed')).toContain('5,000');
    const cards = cardmill(
      'dice',
      'season',
      'node_modules/cardmill/examples/dice/season.csv',
      '--format',
      'jsonl',
    );
    writeFileSync(join(folder, 'cards.jsonl'), cards);
    cardmill('dice', 'print', 'cards.jsonl', '--out', 'league.pdf');
    expect(run(folder, 'pdftotext', 'league.pdf', '-')).toContain(JSON.parse(cards.split('\n')[0]).name);
  });

  test('it serves the game, its pages and its icons', async () => {
    const server = await startServer({ command });
    onTestFinished(server.stop);
    const { tab } = await newPlayer(server.url);
    await winBattle(tab);
    expect((await tab.must('pack.open', { pack: (await tab.state()).packs[0].id })).cards).toHaveLength(5);
    for (const path of ['/', '/draft', '/studio']) {
      const script = /src="([^"]+\.js)"/.exec(await (await fetch(server.url + path)).text())[1];
      expect((await fetch(server.url + script)).status).toBe(200);
    }
    expect(await (await fetch(`${server.url}/licenses.txt`)).text()).toMatch(/^pdfkit .*^zod /ms);
    expect((await fetch(`${server.url}/api/icons/anvil.svg`)).status).toBe(200);
  });

  test('each subpath imports, with its types', () => {
    const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--outDir', 'out', ...types];
    run(folder, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...options, 'consumer.ts');
    expect(JSON.parse(run(folder, process.execPath, 'out/consumer.js'))).toEqual([
      false,
      16,
      3,
      4.75,
      20_000,
      '<svg',
    ]);
  });

  test('packs and dice bundle for a browser with no Node module, and run there', {
    tags: ['chromium'],
  }, async () => {
    const nodeModules = [];
    const spy = {
      name: 'spy',
      enforce: 'pre',
      resolveId: (id) => void (isBuiltin(id) && nodeModules.push(id)),
    };
    const lib = { entry: 'page.js', formats: ['iife'], name: 'page', fileName: () => 'page.js' };
    await build({
      root: folder,
      configFile: false,
      logLevel: 'error',
      plugins: [spy],
      build: { lib, outDir: 'bundle' },
    });
    expect(nodeModules).toEqual([]);

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.addScriptTag({ content: readFileSync(join(folder, 'bundle/page.js'), 'utf8') });
    expect(await page.locator('output').textContent()).toBe('5 Only Card 4.75');
  });
});
