import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { batter } from '../src/render/testing/cards.ts';
import { pageTexts } from '../src/render/testing/poppler.ts';
import { cardmill, cliPath, jsonLines, scratchFolder } from './support/cli.ts';

const CARDS = [
  batter({ name: 'Łukasz Nowak', team: 'Owls', side: 'vL' }),
  batter({ name: 'Inés Acuña', team: 'Ants' }),
  batter({ name: 'Łukasz Nowak', team: 'Owls', side: 'vR' }, 'clutch'),
];
const LINES = CARDS.map((card) => `${JSON.stringify(card)}\n`).join('');

/** Runs a command that must succeed, and gives the text of each page. */
async function printed(args, input = '') {
  const out = join(scratchFolder(), 'out.pdf');
  const { code, stderr } = await cardmill([...args, '--out', out], { input });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return pageTexts(readFileSync(out));
}

describe('dice print', () => {
  it('prints by team, with backs and the chart, to standard output', { tags: ['poppler-utils'] }, () => {
    const pdf = execFileSync(process.execPath, [cliPath, 'dice', 'print', '-', '--duplex', '--chart'], {
      input: LINES,
    });
    expect(
      pageTexts(pdf).map((text) => text.match(/Inés Acuña|vs .HP|Chances in|Reading the cards/g)),
    ).toEqual([['Inés Acuña'], ['Inés Acuña', 'Chances in'], ['vs LHP'], ['vs RHP'], ['Reading the cards']]);
  });

  it('prints the same from a file however it was saved', { tags: ['poppler-utils'] }, async () => {
    const [plain, ...others] = await Promise.all(
      [
        LINES,
        `\ufeff// The league\r\n${LINES.replaceAll('\n', '\r\n\r\n')}`,
        Buffer.from(`\ufeff${LINES}`, 'utf16le'),
        JSON.stringify(CARDS, null, 2),
      ].map((input) => printed(['dice', 'print', '-'], input)),
    );
    expect(others).toEqual([plain, plain, plain]);
  });

  it('picks a team, or a player as an SVG in their colour', { tags: ['poppler-utils'] }, async () => {
    expect(await printed(['dice', 'print', '-', '--team', 'ants'], LINES)).toEqual([
      expect.stringContaining('Acuña'),
    ]);
    const { stdout } = await cardmill(
      ['dice', 'print', '-', '--player', 'nowak', '--colour', 'owls=123abc', '--format', 'svg'],
      {
        input: LINES,
      },
    );
    expect(stdout).toMatch(/^<svg.*Łukasz Nowak.*fill="#123abc".*vs LHP.*vs RHP/s);
  });

  it('writes a file for each card inside the folder, whatever its name', async () => {
    const folder = scratchFolder();
    const input = ['../up', '../up', '?'].map((name) => JSON.stringify(batter({ name }))).join('\n');
    await cardmill(['dice', 'print', '-', '--format', 'svg', '--out', join(folder, 'svg')], { input });
    expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
      'svg',
      'svg/1-up.svg',
      'svg/2-up.svg',
      'svg/3-card.svg',
    ]);
  });

  it.each([
    [['examples/dice/chances.jsonl'], '', 1, /chances.jsonl:1: .*not been built/],
    [['-'], `${LINES}\n${JSON.stringify(batter({ fitted: {} }))}`, 1, /:5: .*the cells roll/],
    [['-'], '\n', 1, /no cards/],
    [['-', '--team', 'Owl'], LINES, 1, /Did you mean "Owls"/],
    [['-', '--font', 'package.json'], LINES, 1, /package.json: this is not a font/],
    [['-', '--size', '280x280'], LINES, 1, /doesn't fit/],
    [['-', '--paper', 'a44'], LINES, 2, /Did you mean "a4"/],
  ])('refuses %j, and leaves an earlier PDF as it was', async (args, input, status, reason) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'out.pdf'), 'earlier');
    const { code, stderr } = await cardmill(['dice', 'print', ...args, '--out', join(folder, 'out.pdf')], {
      input,
    });
    expect({ code, stderr }).toEqual({ code: status, stderr: expect.stringMatching(reason) });
    expect([readdirSync(folder), readFileSync(join(folder, 'out.pdf'), 'utf8')]).toEqual([
      ['out.pdf'],
      'earlier',
    ]);
  });

  it('never writes over its input', async () => {
    const file = join(scratchFolder(), 'cards.jsonl');
    writeFileSync(file, LINES);
    expect((await cardmill(['dice', 'print', file, '--out', file])).code).toBe(1);
    expect(readFileSync(file, 'utf8')).toBe(LINES);
  });
});

describe('packs print', () => {
  it('prints the very packs that the seed opens', { tags: ['poppler-utils'] }, async () => {
    const deal = ['content/sets/ember.csv', '--count', '2', '--seed', 'friday'];
    const packs = jsonLines((await cardmill(['packs', 'open', ...deal, '--format', 'jsonl'])).stdout);
    const text = (await printed(['packs', 'print', ...deal])).join(' ');
    const found = Array.from(text.matchAll(/EMB (\d+) ·.*?pack (\d) · (\d+)\/16/g), (match) =>
      match.slice(1),
    );
    expect(found).toEqual(
      packs.flatMap(({ pack, cards }) => cards.map(({ id }, at) => [id.slice(4), `${pack}`, `${at + 1}`])),
    );
  });

  it("prints the game's cards with their text, from the game or from its list", {
    tags: ['poppler-utils'],
  }, async () => {
    const list = (await cardmill(['game', 'cards', '--format', 'jsonl'])).stdout.split('\n');
    const lines = [0, 2000, 19_999].map((at) => list[at]);
    const fromGame = await printed(['packs', 'print', '--game', '--cards', '1,02001,20000']);
    const fromList = await printed(['packs', 'print', '-'], lines.join('\n'));
    for (const { name, text, number } of lines.map((line) => JSON.parse(line))) {
      for (const [page] of [fromGame, fromList])
        expect([name, text, number].filter((part) => !page.includes(part))).toEqual([]);
    }
    expect(fromGame[0]).toContain('game-icons.net, CC BY 3.0');
  });

  it('refuses more cards than anyone could cut', async () => {
    const { code, stderr } = await cardmill(['packs', 'print', '-', '--copies', '1000000000'], {
      input: 'name,type\nA,B\n',
    });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('the limit is 100,000') });
  });
});
