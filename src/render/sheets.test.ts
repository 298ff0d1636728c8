import { describe, expect, it } from 'vitest';
import { diceCards, runnerChart } from './dice-cards.ts';
import { sheetsPdf } from './pdf.ts';
import { batter, playtest } from './testing/cards.ts';
import { pageTexts, poppler, printPdf, rasterOf, wordsOn } from './testing/poppler.ts';

const [RED, INK] = [0xff0000, 0x1b1a1f];
const many = (count, details = {}) => Array.from({ length: count }, () => playtest(details));
const near = (values) => values.map((value) => expect.closeTo(value, 0));

describe('geometry', { tags: ['poppler-utils'] }, () => {
  it.each([
    ['a4', '595.276 x 841.89 pts (A4)'],
    ['letter', '612 x 792 pts (letter)'],
  ])('puts nine poker cards on %s, as vectors with embedded fonts', async (paper, size) => {
    const pdf = await printPdf(many(10), { paper });
    expect(poppler('pdfinfo', pdf).toString()).toContain(size);
    expect(pageTexts(pdf).map((text) => text.match(/Ember/g).length)).toEqual([9, 1]);
    const rowsOf = (tool, ...args) =>
      poppler(tool, pdf, ...args)
        .toString()
        .trim()
        .split('\n')
        .slice(2);
    expect(rowsOf('pdfimages', '-list')).toEqual([]);
    expect(rowsOf('pdffonts')).toEqual([0, 1].map(() => expect.stringMatching(/Roboto.* yes yes yes/)));
  });

  it.each([
    [{}, 63, 88],
    [{ paper: 'letter' }, 63, 88],
    [{ bleed: 3 }, 69, 94],
    [{ size: '2.5x3.5in' }, 63.5, 88.9],
    [{ size: '2.5in x 90mm' }, 63.5, 90],
    [{ size: '6cm x 9' }, 60, 90],
    [{ size: 'mini', bleed: 1.5 }, 47, 66],
  ])('prints at true size with %j', async (options, short, long) => {
    const pdf = await printPdf(many(1), { ...options, marks: false });
    const [left, top, right, bottom] = rasterOf(pdf, 1, 10).extentOf(RED);
    const sides = [right - left, bottom - top].sort((one, other) => one - other);
    expect(Math.abs(sides[0] - short)).toBeLessThan(0.21);
    expect(Math.abs(sides[1] - long)).toBeLessThan(0.21);
  });

  it('turns the cards when more fit that way, and keeps them within the margins', async () => {
    const pdf = await printPdf(many(8), { bleed: 3, marks: false });
    expect(pageTexts(pdf)).toHaveLength(1);
    expect(rasterOf(pdf).extentOf(RED)).toEqual(near([11, 10.5, 199, 286.5]));
  });

  it.each([
    [0, [10.5, 73.5, 136.5], [16.5, 104.5, 192.5]],
    [1, [8.5, 73.5, 138.5], [14.5, 104.5, 194.5]],
  ])('leaves a mark for every later cut on each strip, with a bleed of %d', async (bleed, lefts, tops) => {
    const { colourAt } = rasterOf(await printPdf(many(9), { bleed }), 1, 10);
    const nearby = [-0.2, -0.1, 0, 0.1, 0.2];
    const across = (x, y) => nearby.some((off) => colourAt(x, y + off) === INK);
    const down = (x, y) => nearby.some((off) => colourAt(x + off, y) === INK);
    for (const left of lefts) {
      for (const top of tops) {
        // 1.5 mm inside the card's own width or height is on the strip, whichever way the sheet was cut.
        for (const y of [top, top + 88])
          expect([1.5, 30, 61.5].map((x) => across(left + x, y))).toEqual([true, false, true]);
        for (const x of [left, left + 63])
          expect([1.5, 40, 86.5].map((y) => down(x, top + y))).toEqual([true, false, true]);
        expect([across(lefts[0] - bleed - 3, top), down(left, tops[0] - bleed - 3)]).toEqual([true, true]);
      }
    }
  });

  it('keeps the marks off a card that has bleed', async () => {
    const { colourAt } = rasterOf(await printPdf(many(1), { bleed: 1 }), 1, 20);
    for (let along = 0.1; along < 5; along += 0.1) {
      expect([colourAt(8.5 + along, 14.6), colourAt(8.6, 14.5 + along)]).toEqual([RED, RED]);
    }
  });
});

describe('duplex', { tags: ['poppler-utils'] }, () => {
  const colours = [0xff0000, 0x008000, 0x0000ff, 0x800080];
  const players = diceCards(
    colours.flatMap((hex, at) =>
      ['vL', 'vR'].map((side) =>
        batter({ id: `p${at}`, side, colour: `#${hex.toString(16).padStart(6, '0')}` }),
      ),
    ),
  );

  // A card's colour runs from its top edge to the foot of its grid, so its box shows which way up the card is.
  it.each([
    [{ duplex: 'long-edge' }, 'x', 210],
    [{ duplex: 'short-edge' }, 'y', 297],
    [{ duplex: 'long-edge', bleed: 3 }, 'x', 210],
    [{ duplex: 'short-edge', bleed: 3, paper: 'letter' }, 'y', 279.4],
    [{ duplex: 'long-edge', paper: '297x210' }, 'y', 210],
  ])('puts each back behind its front, the same way up, with %j', async (options, axis, length) => {
    const pdf = await printPdf(players, { ...options, marks: false });
    const [fronts, backs] = [rasterOf(pdf, 1), rasterOf(pdf, 2)];
    for (const colour of colours) {
      const [left, top, right, bottom] = fronts.extentOf(colour);
      const behind =
        axis === 'x'
          ? [length - right, top, length - left, bottom]
          : [left, length - bottom, right, length - top];
      expect(backs.extentOf(colour)).toEqual(near(behind));
    }
    expect(pageTexts(pdf).map((text) => [...new Set(text.match(/vs [LR]HP/g))])).toEqual([
      ['vs LHP'],
      ['vs RHP'],
    ]);
  });

  it('moves the backs by the offset', async () => {
    const names = [undefined, [1.5, -2]].map(async (backOffset) =>
      wordsOn(await printPdf(players, { duplex: 'long-edge', backOffset }), 2).find(
        ({ text }) => text === 'Ada',
      ),
    );
    const [plain, moved] = await Promise.all(names);
    expect([moved.x - plain.x, moved.y - plain.y]).toEqual([expect.closeTo(1.5), expect.closeTo(-2)]);
  });

  it('gives a one-sided card its chances, and playtest cards nothing that tells them apart', async () => {
    const pdf = await printPdf([...diceCards([batter()]), playtest()], {
      duplex: 'long-edge',
      title: 'Friday',
    });
    const back = pageTexts(pdf)[1];
    expect(back).toMatch(/HOMERUN 4\.80 .*Friday/);
    expect(back).not.toContain('Ember');
  });
});

describe('pages', () => {
  const league = diceCards(['Owls', 'Ants', 'Owls'].map((team, at) => batter({ team, name: `Player${at}` })));
  const playersBySheet = (pdf) => pageTexts(pdf).map((text) => text.match(/Player\d/g));

  it('starts a sheet for each team, unless told not to', { tags: ['poppler-utils'] }, async () => {
    expect(playersBySheet(await printPdf(league))).toEqual([['Player1'], ['Player0', 'Player2']]);
    expect(playersBySheet(await printPdf(league, { groupPages: false }))).toEqual([
      ['Player1', 'Player0', 'Player2'],
    ]);
  });

  it('ends with the whole chart on one page', { tags: ['poppler-utils'] }, async () => {
    const pages = pageTexts(await printPdf(league, { chart: runnerChart, paper: 'letter' }));
    expect(pages).toHaveLength(3);
    for (const { result, effect } of runnerChart.sections.flatMap(({ entries }) => entries)) {
      expect(pages[2]).toContain(`${result} ${effect}`);
    }
  });

  it('takes cards no faster than the bytes are read', async () => {
    let taken = 0;
    function* endless() {
      for (;;) yield playtest({ name: `Card ${++taken}` });
    }
    let bytes = 0;
    for await (const chunk of sheetsPdf(endless())) {
      bytes += chunk.length;
      if (bytes > 5000) break;
    }
    expect(taken).toBeLessThan(50);
  });

  it.each([
    [{ paper: 'lettre' }, 'Did you mean "letter"?'],
    [{ paper: '__proto__' }, 'there is no paper'],
    [{ size: '250x290' }, "doesn't fit"],
    [{ size: '2.5x3.5' }, "width can't be 2.5 mm"],
    [{ bleed: -1 }, 'Give 0 to 10 mm'],
    [{ bleed: Number.NaN }, 'Give 0 to 10 mm'],
    [{ duplex: true }, 'long-edge or short-edge'],
    [{ font: { regular: new Uint8Array(100) } }, 'not a font'],
  ])('refuses %j', async (options, reason) => {
    await expect(printPdf(many(1), options)).rejects.toThrow(reason);
  });

  it('refuses to print nothing', async () => {
    await expect(printPdf([])).rejects.toThrow('no cards');
  });
});
