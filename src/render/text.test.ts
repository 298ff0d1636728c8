import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../node/paths.ts';
import { fitText } from './canvas.ts';
import { diceCards } from './dice-cards.ts';
import { cardSvg } from './svg.ts';
import { batter, playtest } from './testing/cards.ts';
import { pageTexts, poppler, printPdf, wordsOn } from './testing/poppler.ts';

async function printWithWarnings(cards, options = {}) {
  const warnings = [];
  const pdf = await printPdf(cards, { ...options, onWarning: (warning) => warnings.push(warning) });
  return { pdf, text: pageTexts(pdf).join(' '), warnings };
}

/** One card fills this paper, so nothing else is on the page. */
const ALONE = { paper: '63x88', margin: 0, marks: false };

describe('text in a PDF', { tags: ['poppler-utils'] }, () => {
  it('prints names as they are written', async () => {
    const names = [
      'Łukasz',
      'Acuña',
      'Nguyễn',
      'Ярослав',
      '=1+1',
      '<script>',
      '__proto__',
      'a) Tj (b\\',
      'constructor',
    ];
    const { text, warnings } = await printWithWarnings(diceCards(names.map((name) => batter({ name }))), {
      title: '<a>)',
    });
    for (const name of names) expect(text).toContain(name);
    expect(warnings).toEqual([]);
  });

  it('composes accents, spells out fractions and drops what is invisible', async () => {
    const { text, warnings } = await printWithWarnings([
      playtest({ text: 'Acun\u0303a\0\tpitched\u200b ⅓\u202e' }),
    ]);
    expect(text).toContain('Acuña pitched 1⁄3');
    expect(warnings).toEqual([]);
  });

  it('warns once of characters that the font lacks', async () => {
    const { text, warnings } = await printWithWarnings([1, 2].map(() => playtest({ name: 'Sho 大谷' })));
    expect(text).toContain('Sho \ufffd\ufffd');
    expect(warnings).toMatchObject([{ code: 'missing-glyph', message: expect.stringContaining('"大 谷"') }]);
  });

  it("uses the caller's font first, and the built-in one for what that lacks", async () => {
    const regular = readFileSync(
      packagePath('node_modules/@fontsource/signika/files/signika-latin-400-normal.woff'),
    );
    const { pdf, text, warnings } = await printWithWarnings([playtest({ name: 'Ada Ярослав' })], {
      font: { regular },
    });
    expect(poppler('pdffonts', pdf).toString()).toMatch(/Signika[\s\S]*Roboto/);
    expect([text.includes('Ada Ярослав'), warnings]).toEqual([true, []]);
  });

  it('fits long text whole, inside the card, with no word over another', async () => {
    const words = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}${at}`).join(' ');
    const long = {
      name: words('Name', 14),
      subtitle: words('sub', 16),
      text: words('rule', 300),
      flavour: words('fl', 40),
    };
    const cards = [
      playtest({
        ...long,
        cost: [{ text: '10' }],
        typeLine: [words('type', 8), words('hue', 5)],
        stats: [{ label: 'hp', value: '12' }],
      }),
      ...diceCards([
        batter({ name: long.name, side: 'vL', team: words('Team', 9), notes: [words('note', 20)] }),
      ]),
    ];
    for (const card of cards) {
      const { pdf, text, warnings } = await printWithWarnings([card], ALONE);
      expect(warnings).toEqual([]);
      for (const part of card.design === 'dice' ? [long.name, words('note', 20)] : Object.values(long))
        expect(text).toContain(part);
      const printed = wordsOn(pdf);
      expect(printed.filter(({ left, right, y }) => left < 2.5 || right > 60.5 || y < 3 || y > 85)).toEqual(
        [],
      );
      const covers = (one, other) =>
        one !== other &&
        other.y > one.top &&
        other.y < one.bottom &&
        one.left < other.right - 0.05 &&
        other.left < one.right - 0.05;
      expect(printed.filter((one) => printed.some((other) => covers(one, other)))).toEqual([]);
    }
  });

  it('says so when even the smallest type is too large', async () => {
    const { text, warnings } = await printWithWarnings([playtest({ text: 'x'.repeat(1_000_000) })], ALONE);
    expect(text).toContain('x…');
    expect(warnings).toMatchObject([{ code: 'text-cut' }]);
  });
});

it('never sets text past its box, and loses none without saying so', () => {
  const measure = (text) => [...text].length / 2;
  const words = fc.array(fc.stringMatching(/^[a-c-]{1,30}$/), { minLength: 1, maxLength: 60 });
  const box = fc.record({ width: fc.integer({ min: 5, max: 60 }), height: fc.integer({ min: 4, max: 40 }) });
  fc.assert(
    fc.property(words, fc.constantFrom(' ', '\n'), box, (parts, gap, size) => {
      const fitted = fitText(parts.join(gap), size, 3, 1, measure);
      for (const line of fitted.lines)
        expect(measure(line) * fitted.size * fitted.squeeze).toBeLessThan(size.width + 1e-9);
      expect(fitted.lines.length * fitted.size).toBeLessThanOrEqual(size.height);
      expect(fitted.lines.join('').replaceAll(' ', '') === parts.join('')).toBe(!fitted.cut);
    }),
    { seed: 8, numRuns: 300 },
  );
});

describe('an SVG', () => {
  it('has the true size, with two sides next to each other', async () => {
    expect(await cardSvg(playtest(), { bleed: 3 })).toContain('width="69mm" height="94mm"');
    const [both] = diceCards([batter({ side: 'vL' }), batter({ side: 'vR' })]);
    expect(await cardSvg(both)).toContain('width="126mm" height="88mm"');
    expect(await cardSvg(both, { size: 'index' })).toContain('width="127mm" height="76.2mm"');
  });

  it("lets nothing of a user's become markup", async () => {
    const hostile = '"/><script>&\0\uffff\ud800';
    const svg = await cardSvg(
      playtest({
        name: hostile,
        text: hostile,
        colours: [hostile],
        art: { path: hostile, size: 1, credit: hostile },
      }),
    );
    const tags = new Set(svg.match(/(?<=<)[^\s/>]+/g));
    expect([...tags].sort()).toEqual([
      'clipPath',
      'defs',
      'desc',
      'g',
      'path',
      'rect',
      'svg',
      'text',
      'title',
      'use',
    ]);
    expect(svg).not.toMatch(/&(?!#\d+;)|[\0\uffff\p{Cs}]/u);
    expect(svg).toContain('>&#34;/&#62;&#60;script&#62;&#38;');
  });
});
