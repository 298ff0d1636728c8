import { expect, it } from 'vitest';
import { diceCards } from './dice-cards.ts';
import { batter, monster } from './testing/cards.ts';
import { pageTexts, printPdf, wordsOn } from './testing/poppler.ts';

const textOf = async (cards, options = {}) => pageTexts(await printPdf(diceCards(cards), options)).join(' ');

it.each([
  ['a batter', batter({}, 'clutch')],
  ['a monster', monster()],
])(
  'prints every cell of %s beside its roll and under its column',
  { tags: ['poppler-utils'] },
  async (_, card) => {
    const words = wordsOn(await printPdf(diceCards([card]), { paper: '63x88', margin: 0, marks: false }));
    const rolls = words
      .filter(({ right, text }) => right < 6.5 && /^\d+$/.test(text))
      .sort((one, other) => one.y - other.y);
    const headY = words.find(({ text, y }) => text === '1' && y < rolls[0].top).y;
    const heads = words.filter(({ y }) => Math.abs(y - headY) < 0.1);
    // A roll is in the middle of its row, so each row's end follows from its start.
    const edges = [headY + 1.9];
    for (const { y } of rolls) edges.push(2 * y - edges.at(-1));
    const cellAt = (column, row) =>
      words
        .filter(
          ({ x, y }) =>
            Math.abs(x - heads[column].x) < (heads[1].x - heads[0].x) / 2 &&
            y > edges[row] &&
            y < edges[row + 1],
        )
        .sort((one, other) => (Math.abs(one.y - other.y) > 1 ? one.y - other.y : one.x - other.x))
        .map(({ text }) => text)
        .join(' ');

    expect(rolls.map(({ text }) => Number(text))).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    expect(heads.map(({ text }) => text)).toEqual(['1', '2', '3']);
    for (const [column, { rows }] of card.columns.entries()) {
      for (const [row, { results }] of rows.entries()) {
        const ranged = results.map(({ text, from, to }) => `${text} ${from === to ? from : `${from}–${to}`}`);
        expect(cellAt(column, row)).toBe(results.length > 1 ? ranged.join(' ') : results[0].text);
      }
    }
  },
);

it('prints the cells that it is given, whatever the raw chances say', {
  tags: ['poppler-utils'],
}, async () => {
  const card = batter({ raw: { walk: 108 } });
  card.columns[0].rows[0].results[0].text = 'MOONSHOT';
  expect(await textOf([card])).toContain('MOONSHOT');
});

it('refuses a card whose cells do not roll what it states', () => {
  expect(() => diceCards([batter({ fitted: { homerun: 108 } })])).toThrow('but the cells roll');
});

it("prints the d20 lines on a batter's card, and a card's own notes on any", {
  tags: ['poppler-utils'],
}, async () => {
  expect(await textOf([batter({ power: 14, fielding: 1 })])).toMatch(
    /BP-HR 1–14 HOMERUN, 15–20 fly B .* 1 SINGLE\*, 2–20 out/,
  );
  const other = await textOf([monster({ kind: 'batter', notes: ['Howl: 1–5 a pack comes'] })]);
  expect(other).toContain('Howl 1–5 a pack comes');
  expect(other).not.toContain('BP-HR');
});

it('shows only those counts of a season that were recorded', { tags: ['poppler-utils'] }, async () => {
  const stats = { singles: 100, doubles: 30, triples: 2, homeruns: 20, strikeouts: 80 };
  expect(await textOf([batter({ stats })])).toContain('152 H · 30 2B · 2 3B · 20 HR · 80 SO');
  expect(diceCards([batter({ stats, estimated: ['strikeouts'] })])[0].sides[0].footer[0]).toBe(
    '152 H · 30 2B · 2 3B · 20 HR',
  );
});

it("joins each player's own two sides, left first, and loses no card", () => {
  const cards = diceCards([
    batter({ id: 'a', side: 'vR' }),
    batter({ id: 'b', side: 'vL' }),
    batter({ id: 'a', side: 'vR' }),
    batter({ id: 'a', side: 'vL', year: 1927 }),
    batter({ id: 'a', side: 'vL' }),
    batter({ id: 'a', side: 'all' }),
  ]);
  const labels = cards.map(({ sides }) => sides.map(({ label }) => label));
  expect(labels).toEqual([['vs LHP', 'vs RHP'], ['vs LHP'], ['vs RHP'], ['vs LHP'], [undefined]]);
});

it('makes two cards of two sides, or one if it is wide', { tags: ['poppler-utils'] }, async () => {
  const sides = [batter({ side: 'vL' }), batter({ side: 'vR' })];
  expect((await textOf(sides)).match(/Ada Quill|vs .HP/g)).toEqual([
    'vs LHP',
    'Ada Quill',
    'vs RHP',
    'Ada Quill',
  ]);
  expect((await textOf(sides, { size: 'index' })).match(/Ada Quill|vs .HP/g)).toEqual([
    'Ada Quill',
    'vs LHP',
    'vs RHP',
  ]);
});

it('passes over further fields that are not what they seem', { tags: ['poppler-utils'] }, async () => {
  const text = await textOf([
    batter({ team: { a: 1 }, power: 99, notes: [null, 3], stats: 'many', colour: 'url(#x)', side: 7 }),
  ]);
  expect(text).toContain('BP-HR 1–10 HOMERUN');
  expect(text).not.toMatch(/object|undefined|null|NaN/);
});
