import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pageTexts, poppler, printPdf, rasterOf } from '../src/render/testing/poppler.ts';
import { cardmill, jsonLines, scratchFolder } from './support/cli.ts';

const fixture = (name) => `src/packs/lists/fixtures/${name}`;

test('packs list says how a file was read', async () => {
  const { stdout, stderr } = await cardmill(['packs', 'list', fixture('cubecobra.csv')]);
  expect(stdout).toContain('Format: Cube Cobra CSV\nCards: 4 cards, 6 copies\n');
  expect(stdout).toContain('Left out, 1 row, on the maybeboard: Cut Card (line 8)');
  expect(stderr).toBe('');
  const json = await cardmill([
    'packs',
    'list',
    fixture('two-sheets.xlsx'),
    '--sheet',
    'tokens',
    '--format',
    'json',
  ]);
  expect(JSON.parse(json.stdout)).toMatchObject({ sheet: 'Tokens', sheets: ['Cards', 'Tokens'], cards: 1 });
});

test('--cards may be repeated, and reaches the dealt cards', async () => {
  const ratings = join(scratchFolder(), 'ratings.csv');
  writeFileSync(ratings, 'name,rating\nBog Wren,4.5\n');
  const details = ['--cards', fixture('scryfall.json'), '--cards', ratings];
  const dealing = ['--recipe', fixture('one-card.yaml'), '--count', '2', '--format', 'jsonl', '--details'];
  const { stdout } = await cardmill(['packs', 'open', fixture('maybeboard.txt'), ...details, ...dealing]);
  const wren = jsonLines(stdout)
    .flatMap(({ cards }) => cards)
    .find(({ name }) => name === 'Bog Wren');
  expect(wren).toMatchObject({
    aspects: ['B'],
    extra: { image: 'https://example.org/2.jpg', rating: '4.5' },
  });
});

describe('packs print --images', { tags: ['poppler-utils'] }, () => {
  /** A picture of one colour: the corner of a card's frame, as poppler draws it. */
  async function picture(colour, type, [width, height]) {
    const card = { design: 'playtest', name: '', colours: [colour], typeLine: ['', ''], footer: ['', ''] };
    const pdf = await printPdf([card], { marks: false });
    const [left, top] = rasterOf(pdf).extentOf(Number.parseInt(colour.slice(1), 16));
    return poppler(
      'pdftoppm',
      pdf,
      `-${type}`,
      '-r',
      254,
      '-x',
      left * 10 + 3,
      '-y',
      top * 10 + 3,
      '-W',
      width,
      '-H',
      height,
    );
  }

  test('prints both faces at full size, turns a wide picture, and draws the cards that have none', async () => {
    const dir = scratchFolder();
    mkdirSync(join(dir, 'pictures/set'), { recursive: true });
    const files = {
      'pictures/set/Ash Newt.full.png': await picture('#ff0000', 'png', [10, 14]),
      'pictures/ash_newt_back.png': await picture('#00ff00', 'png', [14, 10]),
      'pictures/AAA_2.jpg': await picture('#0000ff', 'jpeg', [10, 14]),
      'pictures/Fen Owl.png': 'not a picture',
      'list.csv':
        'set,number,name,count\nAAA,1,Ash Newt,1\nAAA,2,Bog Wren,2\nAAA,3,Dune Eel,1\nAAA,4,Fen Owl,1',
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
    const print = ['packs', 'print', join(dir, 'list.csv'), '--images', join(dir, 'pictures')];
    const { stderr } = await cardmill([...print, '--out', join(dir, 'cards.pdf')]);
    expect(stderr).toMatch(/1 card has no picture here.*Dune Eel.*\n.*can't be printed.*Fen Owl\.png/);

    const pdf = readFileSync(join(dir, 'cards.pdf'));
    const { extentOf } = rasterOf(pdf);
    for (const colour of [0xff0000, 0x00ff00]) {
      const [left, top, right, bottom] = extentOf(colour);
      expect([Math.round(right - left), Math.round(bottom - top)]).toEqual([63, 88]);
    }
    expect(pageTexts(pdf)[0]).toMatch(/^Dune Eel.*Fen Owl/);
    expect(pdf.toString('latin1').match(/DCTDecode/g)).toHaveLength(1);
    const svg = await cardmill([...print, '--cards', 'Bog Wren', '--copies', '1', '--format', 'svg']);
    expect(svg.stdout).toContain(
      `href="data:image/jpeg;base64,${files['pictures/AAA_2.jpg'].toString('base64')}"`,
    );
  });
});
