import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { csvLine } from '../../tables/csv.ts';
import { refusal, resultOrRefusal } from '../../tables/testing/files.ts';
import { csvLines, jsonLines } from '../pack-lines.ts';
import { auditPackFile } from './audit.ts';
import { broken, dealt, swu } from './testing/packs.ts';

const boxes = () => dealt(swu, 3, 24);
const audit = (lines, options?) => auditPackFile(swu, [...lines].join('\n'), { file: 'boxes', ...options });
const checked = (report, kind) =>
  report.checks.find((check) => check.kind === kind && check.subject === 'common-a').checked;

/** As someone would type a box: numbers only where they change, and what is printed on each card. */
const typed = (packs) => [
  'My boxes',
  'Box;Pack;Card name;Finish',
  ...packs.flatMap(({ run, pack, cards }) =>
    cards.map(({ card, variant }, at) =>
      [
        pack === 1 && at === 0 ? `Box ${run}` : '',
        at === 0 ? pack : '',
        [card.name, card.subtitle].filter(Boolean).join(' - '),
        variant === 'Normal' ? '' : variant.toLowerCase(),
      ].join(';'),
    ),
  ),
];
const mixedUp = (packs) =>
  packs.map((pack, at) => ({ ...pack, cards: Random.fromSeed(at).shuffle(pack.cards) }));

describe('packs from a file', () => {
  const numbers = ({ cards }) => cards.map(({ card }) => Number(card.number));
  const aCardARow = (row) => (pack) =>
    pack.cards.map((card) => [pack.pack, card.card.number, ...row(card.variant)]).join('\n');
  it.each([
    ['no header', '', (pack) => numbers(pack).join()],
    [
      'a heading for each place',
      'Pack,Leader,Base,C1,C2,C3,C4,C5,C6,C7,C8,C9,U1,U2,U3,Rare,F,Notes',
      (pack) => [pack.pack, ...numbers(pack), 'dented'].join(),
    ],
    [
      'a column headed Foil',
      'Pack,Leader,Base,C1,C2,C3,C4,C5,C6,C7,C8,C9,U1,U2,U3,Rare,Foil',
      (pack) => [pack.pack, ...numbers(pack)].join(),
    ],
    ['all its cards in one cell', 'pack,cards', (pack) => `${pack.pack},${numbers(pack).join(' ')}`],
    [
      'tick boxes',
      'Pack #,Card #,Foil,Hyperspace,Showcase',
      aCardARow((variant) =>
        ['Foil', 'Hyperspace', 'Showcase'].map((word) => (variant.includes(word) ? 'x' : '')),
      ),
    ],
    [
      'short variants',
      'pack,number,variant',
      aCardARow((variant) => [variant.replace('Hyperspace', 'HS').replace(/ ?Foil/, 'F')]),
    ],
  ])('are read whole from a table with %s', async (_, header, line) => {
    const report = await audit([header, ...dealt(swu, 1, 150).map(line)]);
    expect([report.passed, report.packs, checked(report, 'spacing')]).toEqual([true, 150, 900]);
  });

  it('are checked as fully from CSV, or typed by name, as from JSON Lines', async () => {
    for (const lines of [jsonLines(boxes()), csvLines(boxes(), swu.cards), typed(boxes())]) {
      const report = await audit(lines);
      expect([report.passed, report.packs, report.runs, checked(report, 'spacing')]).toEqual([
        true,
        72,
        3,
        432,
      ]);
    }
  });

  it('may be a single pack, or a list of ids', async () => {
    const [{ cards }] = boxes();
    const report = await audit([JSON.stringify({ cards: cards.map(({ id }) => id) }, null, 2)]);
    expect([report.passed, report.packs]).toEqual([true, 1]);
  });

  it('may be a row of numbers for each pack; then variants go unchecked', async () => {
    const header = ['box', 'pack', ...Array.from({ length: 16 }, (_, at) => `Card ${at + 1}`)];
    const report = await audit(
      [
        header,
        ...boxes().map(({ run, pack, cards }) => [
          run,
          pack,
          ...cards.map(({ card }) => Number(card.number)),
        ]),
      ].map(csvLine),
    );
    expect([report.passed, checked(report, 'spacing')]).toEqual([true, 432]);
    expect(report.unchecked).toContainEqual(expect.stringContaining('the rates of variants'));
  });

  it('may give the number of each printing, and tick the foils', async () => {
    const rows = boxes().flatMap(({ run, pack, cards }) =>
      cards.map(({ printing, variant }) => [
        run,
        pack,
        printing.number.replace('F', ''),
        variant.includes('Foil') ? 'x' : '',
      ]),
    );
    expect(await audit([['box', 'pack', 'no.', 'foil'], ...rows].map(csvLine))).toEqual(
      await audit(jsonLines(boxes())),
    );
  });

  it('name the line of a breach', async () => {
    const packs = boxes();
    packs[30].cards[2] = packs[29].cards[2];
    const { checks, passed } = await audit(jsonLines(packs));
    const spacing = checks.find(({ kind, subject }) => kind === 'spacing' && subject === 'common-a');
    expect([passed, spacing.examples[0]]).toMatchObject([false, { run: 2, pack: 7, line: 31 }]);
  });

  it('are read in chunks, cut anywhere, when the file is large', async () => {
    const packs = dealt(swu, 1, 3200);
    packs[3150].cards.pop();
    const bytes = Buffer.from([...jsonLines(packs)].join('\r\n'));
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += 999) yield bytes.subarray(at, at + 999);
    }
    const report = await auditPackFile(swu, chunks());
    expect(bytes.length).toBeGreaterThan(4.5 * 2 ** 20);
    expect([report.packs, report.checks[0].examples]).toMatchObject([3200, [{ line: 3151 }]]);
  });

  it('are not followed across missing packs', async () => {
    const report = await audit(jsonLines(dealt(swu, 1, 600).filter(({ pack }) => pack % 7 < 3)));
    expect(report.passed).toBe(true);
    expect(report.unchecked).toContainEqual(expect.stringContaining('gaps in the pack numbers'));
  });

  it('out of order still show repeats and missing colours, and say what they cannot show', async () => {
    const clean = await audit(typed(mixedUp(boxes())));
    expect([clean.passed, checked(clean, 'spacing')]).toEqual([true, 0]);
    expect(clean.unchecked[0]).toMatch(/spacing.*not in the order dealt/);

    const packs = boxes();
    packs[5].cards[3] = packs[5].cards[2];
    const plain = packs
      .flatMap(({ cards }) => cards.slice(8, 11))
      .filter(({ card }) => !card.aspects.includes('Cunning'));
    packs[9].cards.splice(8, 3, ...plain.slice(0, 3));
    expect(broken(await audit(typed(mixedUp(packs))))).toEqual(['repeats of pack', 'colours of pack']);
  });

  it.each([
    ['pack,name\n1,Maren Ashgrove', { line: 2, message: expect.stringContaining('could be') }],
    ['pack,name\n1,Slag Pitts', { line: 2, cure: 'Did you mean "Slag Pits"?' }],
    ['pack,id\nfirst,EMB_001', { line: 2, code: 'bad-cell' }],
    ['id,name\nEMB_001,x', { code: 'no-header' }],
    ['pack,id', { code: 'empty' }],
    ['{"cards":[]}\n{"cards":7}', { line: 2 }],
  ])('are refused with the place and cause: %j', async (text, problem) => {
    expect(await refusal(() => audit([text]))).toMatchObject(problem);
  });

  it('give a report or a refusal, however they are damaged', () => {
    const files = [jsonLines(boxes().slice(0, 2)), typed(boxes().slice(0, 2))].map((lines) =>
      [...lines].join('\n'),
    );
    const damaged = fc
      .tuple(
        fc.constantFrom(...files),
        fc.nat(800),
        fc.nat(40),
        fc.constantFrom('', '0', 'null', '\n', ';', '"', '{}'),
      )
      .map(([text, at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));
    return fc.assert(
      fc.asyncProperty(damaged, (text) => resultOrRefusal(() => audit([text]))),
      { seed: 7, numRuns: 50 },
    );
  });
});
