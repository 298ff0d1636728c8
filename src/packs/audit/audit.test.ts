import { describe, expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import { previewBelt } from '../deal/belt.ts';
import { parseCardList } from '../lists/parse.ts';
import { packOdds } from '../odds/odds.ts';
import { planPacks } from '../plan/plan.ts';
import { auditPlan, auditReport } from './audit.ts';
import { tallyPacks } from './checker.ts';
import { cellsOf } from './frequencies.ts';
import { mergeTallies } from './tally.ts';
import { broken, dealt, list, swu } from './testing/packs.ts';

const audit = (plan, packs) => auditReport(plan, tallyPacks(plan, packOdds(plan), packs));
const offOdds = (report) => report.frequencies.failures.map(({ subject }) => subject);
const planOf = (recipe, cards = list) => planPacks(cards, { recipe: { version: 1, ...recipe } });
const only = (source, count) => ({ sources: { main: source }, slots: [{ from: 'main', count }] });

const commons = { rarity: 'Common', type: ['Unit', 'Event', 'Upgrade'] };
const first = (count) => list.cards.slice(0, count).map(({ id }) => id);
const COLOURS = ['Vigilance', 'Command', 'Aggression', 'Cunning'];
const twoSheets = {
  rare: { kind: 'sheet', cards: { rarity: 'Rare' } },
  top: { kind: 'sheet', cards: { rarity: 'Legendary' } },
};
const mix = (how, count = 1) => ({
  sources: { ...twoSheets, main: { kind: 'mix', of: { rare: 5, top: 1 }, ...how } },
  slots: [{ from: 'main', count }],
  box: 6,
});
const rounds = {
  sources: twoSheets,
  layouts: { small: { slots: [{ from: 'rare' }] }, big: { slots: [{ from: 'top', count: 2 }] } },
  rounds: ['small', 'big', { small: 1, big: 3 }],
};

const spaced = (by) => ({
  ...only({ kind: 'belt', cards: first(20) }, 1),
  upgrades: {
    gold: { slot: 'main', chance: '1/5', by, variant: 'Gold', priority: 1 },
    foil: { slot: 'main', chance: '2/6', by, variant: 'Foil' },
  },
});
const withFoils = first(6).flatMap((card) => [card, { card, variant: 'Foil' }]);

const RECIPES = {
  pods: { ...rounds, seats: 4 },
  bags: { ...rounds, seats: 3, layoutsBy: 'bag' },
  spaced: spaced('belt'),
  twins: only({ kind: 'sheet', cards: withFoils, uniqueBy: 'card' }, 3),
  smallCube: only({ kind: 'cube', cards: first(3), refill: true, unique: false }, 7),
  ragged: only(
    { kind: 'run', cards: first(20), stripes: { columns: 6, heights: { 1: 1, 3: 2 } }, bestEffort: true },
    8,
  ),
  balanced: only({ kind: 'sheet', cards: commons, balance: COLOURS }, 6),
  sheet: only({ kind: 'sheet', cards: first(12) }, 3),
  repeating: only({ kind: 'sheet', cards: first(2), unique: false }, 9),
  cube: only({ kind: 'cube', cards: first(60), copies: 2 }, 7),
  refilled: only({ kind: 'cube', cards: first(20), refill: true }, 7),
  run: only({ kind: 'run', cards: [...first(20), ...first(4)], step: 2 }, 5),
  endlessRun: only({ kind: 'run', cards: first(21), start: 'once' }, 5),
  striped: only({ kind: 'run', cards: first(42), stripes: { columns: 6, heights: { 2: 1, 3: 2 } } }, 8),
  fixed: only({ kind: 'fixed', cards: [{ card: 'EMB_001', copies: 3 }, 'EMB_002'] }, undefined),
  spellings: {
    sources: twoSheets,
    slots: [
      { from: 'rare', variant: 'foil' },
      { from: 'top', variant: 'Foil' },
    ],
  },
  turns: mix({ by: 'turn' }),
  boxes: mix({ by: 'box' }),
  wholeSlots: mix({ per: 'slot' }, 4),
  rounds,
};

it('shares no code with what deals the packs', () => {
  const files = import.meta.glob(['./*.ts', '!./*.test.ts'], {
    query: '?raw',
    import: 'default',
    eager: true,
  });
  const dealing = Object.keys(files).filter((file) => /'\.\.\/(?:deal|plan\/(?!types))/.test(files[file]));
  expect(dealing).toEqual(['./audit.ts']);
});

describe('true packs', () => {
  it('pass every promise of a belt recipe, and each is checked', () => {
    const report = auditPlan(swu, { packs: 12_000, seed: 'a' });
    expect([report.passed, report.packs, broken(report)]).toEqual([true, 12_000, []]);
    const busy = report.checks.filter(({ checked }) => checked > 0).map(({ kind }) => kind);
    expect(new Set(busy)).toEqual(
      new Set(['contents', 'repeats', 'colours', 'drought', 'spacing', 'coverage', 'fairness']),
    );
  });

  it.each(Object.entries(RECIPES))('pass as %s', (_, recipe) => {
    const report = auditPlan(planOf(recipe), { packs: 6000, seed: 'b' });
    expect([report.packs, broken(report), offOdds(report), report.unchecked]).toEqual([6000, [], [], []]);
  });

  it('pass in runs that stop part of the way through the rounds', () => {
    expect(auditPlan(planOf(rounds), { packs: 4000, runLength: 2, seed: 'c' }).passed).toBe(true);
  });

  it('pass through mixes with 4 to the 12th paths, and a turn below all of them is still followed', () => {
    const sources = { ...twoSheets, turns: { kind: 'mix', by: 'turn', of: { rare: 2, top: 1 } } };
    let below = { turns: 1 };
    for (let level = 0; level <= 12; level++) {
      const names = [...'abcd'].map((letter) => `${letter}${level}`);
      for (const name of names) sources[name] = { kind: 'mix', of: below };
      below = Object.fromEntries(names.map((name) => [name, 1]));
    }
    const report = auditPlan(planOf({ sources, slots: [{ from: 'a12' }] }), { packs: 300, seed: 'n' });
    expect(report.passed).toBe(true);
    expect(report.checks.find(({ subject }) => subject === 'turns').checked).toBe(300);
  });

  it('pass where a source can be reached both through a mix and round it', () => {
    const sources = {
      ...twoSheets,
      turns: { kind: 'mix', by: 'turn', of: { rare: 1, top: 1 } },
      main: { kind: 'mix', of: { turns: 1, rare: 1 } },
    };
    expect(auditPlan(planOf({ sources, slots: [{ from: 'main' }] }), { packs: 1000, seed: 'o' }).passed).toBe(
      true,
    );
  });

  it('give chances that are no smaller than they should be', () => {
    const plan = planOf(only({ kind: 'sheet', cards: commons }, 5));
    const chances = Array.from({ length: 10 }, (_, seed) =>
      auditPlan(plan, { packs: 4000, seed: `${seed}` }),
    ).flatMap(({ frequencies }) => frequencies.cards.map(({ pValue }) => pValue));
    const share = chances.filter((chance) => chance < 0.1).length / chances.length;
    expect(share).toBeGreaterThan(0.04);
    expect(share).toBeLessThan(0.13);
  });

  it('are counted by variant as a plain count of them would be', () => {
    const packs = dealt(swu, 3, 40);
    for (const { cards } of packs.slice(0, 9)) cards[14] = { id: cards[14].id };
    const { total, packSquares, runSquares } = tallyPacks(swu, packOdds(swu), packs).counts;
    const { rows, variants, width } = cellsOf(swu);
    const isRare = ({ id }) => list.cards.find((card) => card.id === id).rarity === 'Rare';
    const squares = (counts) => sum(counts.map((count) => count ** 2));
    for (const [column, variant] of [undefined, ...variants].entries()) {
      const counts = packs.map(
        ({ cards }) => cards.filter((card) => isRare(card) && (!variant || card.variant === variant)).length,
      );
      const byRun = [0, 40, 80].map((from) => sum(counts.slice(from, from + 40)));
      const cell = rows.indexOf('Rare cards') * width + column;
      expect([total[cell], packSquares[cell], runSquares[cell]]).toEqual([
        sum(counts),
        squares(counts),
        squares(byRun),
      ]);
    }
  });

  it('tally the same in parts as whole', () => {
    const [packs, odds] = [dealt(swu, 4, 50), packOdds(swu)];
    const merged = mergeTallies(
      tallyPacks(swu, odds, packs.slice(0, 50)),
      tallyPacks(swu, odds, packs.slice(50)),
    );
    const whole = tallyPacks(swu, odds, packs);
    expect({ ...merged, occurrences: [] }).toEqual({ ...whole, occurrences: [] });
  });
});

describe('a planted fault is caught', () => {
  it('when seams are ignored', () => {
    // Each boot keeps the rules, but knows nothing of the one before.
    const stream = Array.from(
      { length: 40 },
      (_, seed) => previewBelt(swu, 'common-a', { seed: `${seed}`, boots: 2 })[1],
    ).flat();
    const packs = dealt(swu, 1, 400);
    for (const [at, { id }] of stream.entries())
      packs[Math.floor(at / 6)].cards[2 + (at % 6)] = { id, source: 'common-a', variant: 'Normal' };
    const found = broken(audit(swu, packs));
    expect(found).toEqual(expect.arrayContaining(['spacing of common-a', 'coverage of common-a']));
    expect(found).not.toContain('fairness of common-a');
  });

  it("when a belt's card is short-printed by 5%", () => {
    const packs = dealt(swu, 3, 1000);
    const stream = packs.flatMap(({ cards }) => cards.slice(8, 11));
    let seen = 0;
    const shorted = stream.filter(({ id }) => id !== stream[0].id || ++seen % 20 > 0);
    for (const [at, { cards }] of packs.slice(0, 990).entries())
      cards.splice(8, 3, ...shorted.slice(3 * at, 3 * at + 3));
    const { examples } = audit(swu, packs.slice(0, 990)).checks.find(
      ({ kind, subject }) => kind === 'fairness' && subject === 'common-b',
    );
    expect(examples[0].message).toContain(stream[0].id);
  });

  it("when a sheet's card is short-printed by 5%", () => {
    const sheet = (short) =>
      planOf(
        only(
          { kind: 'sheet', cards: first(20).map((card, at) => ({ card, copies: at === 7 ? short : 100 })) },
          5,
        ),
      );
    const report = audit(sheet(100), dealt(sheet(95), 100, 1000));
    expect([report.passed, broken(report), offOdds(report)]).toEqual([
      false,
      [],
      [expect.stringContaining('EMB_008')],
    ]);
    expect(report.frequencies.detectable).toBeLessThan(0.05);
  });

  it('when colourless cards are starved too little for any one to show it', () => {
    const sheet = (copies) =>
      planOf(
        only(
          {
            kind: 'sheet',
            cards: commons,
            copies: [
              { where: { aspect: 'neutral' }, copies },
              { where: {}, copies: 100 },
            ],
          },
          10,
        ),
      );
    expect(offOdds(audit(sheet(100), dealt(sheet(92), 100, 150)))).toContain('Common cards with no aspect');
  });

  it('when an upgrade comes too seldom', () => {
    const seldom = planOf({
      extends: 'swu-block-0',
      upgrades: { 'hyperspace-common': { slot: 'common', position: 6, chance: 0.28, variant: 'Hyperspace' } },
    });
    expect(offOdds(audit(swu, dealt(seldom, 10, 500)))).toContain('upgrade hyperspace-common');
  });

  it('when belts are plainly shuffled', () => {
    const found = broken(auditPlan(swu, { packs: 2000, seed: 'd', plain: true }));
    expect(found).toEqual(
      expect.arrayContaining([
        'repeats of pack',
        'colours of pack',
        'coverage of common-b',
        'spacing of rare',
      ]),
    );
  });

  it('when far cards come too often', async () => {
    const catalogue = await parseCardList(
      `number\n${Array.from({ length: 2000 }, (_, at) => at + 1).join('\n')}`,
    );
    const plan = planPacks(catalogue, { near: 500 });
    const packs = dealt(plan, 1, 8000);
    expect(audit(plan, packs).passed).toBe(true);
    for (let at = 0; at < packs.length; at += 200) packs[at].cards[0] = { id: `0${1000 + at / 200}` };
    expect(offOdds(audit(plan, packs))).toContainEqual(expect.stringContaining('more than 200 from 500'));
  });

  const special = list.cards.find(({ rarity, type }) => rarity === 'Special' && type !== 'Leader');
  it.each([
    ['a card missing', (cards) => cards.pop(), 'it has 15 cards, not 16'],
    ['a starter-only card', (cards) => cards.splice(14, 1, { id: special.id }), 'cannot come in this recipe'],
    [
      'a card of another set',
      (cards) => cards.splice(3, 1, { id: 'XYZ_001' }),
      'XYZ_001 is not an available card',
    ],
    [
      'a variant in the wrong place',
      (cards) => cards.splice(2, 1, { ...cards[2], variant: 'Hyperspace' }),
      'cannot be card 3',
    ],
  ])('when a pack has %s', (_, spoil, message) => {
    const packs = dealt(swu, 1, 30);
    spoil(packs[11].cards);
    const report = audit(swu, packs);
    expect(report.passed).toBe(false);
    expect(report.checks[0].examples).toEqual([
      { run: 1, pack: 12, message: expect.stringContaining(message) },
    ]);
  });

  const swapCards = (packs) => packs[3].cards.reverse();
  const repeatPack = (packs) =>
    packs.slice(1, 6).map((pack) => Object.assign(pack, { cards: packs[0].cards, layout: packs[0].layout }));
  const shuffleCards = (packs) => {
    const all = Random.fromSeed('e').shuffle(packs.flatMap(({ cards }) => cards));
    for (const pack of packs) pack.cards = all.splice(0, pack.cards.length);
  };
  it.each([
    ['sheet', (packs) => packs[3].cards.copyWithin(0, 1, 2), 'repeats of pack'],
    ['balanced', shuffleCards, 'colours of pack'],
    ['cube', repeatPack, 'supply of main'],
    ['run', swapCards, 'order of main'],
    ['endlessRun', repeatPack, 'order of main'],
    ['striped', swapCards, 'order of main'],
    ['fixed', swapCards, 'order of main'],
    ['turns', repeatPack, 'rotation of main'],
    ['boxes', repeatPack, 'rotation of main'],
    ['wholeSlots', shuffleCards, 'rotation of main'],
    ['rounds', repeatPack, 'contents of pack'],
    ['pods', repeatPack, 'contents of pack'],
    ['ragged', swapCards, 'order of main'],
    ['refilled', repeatPack, 'supply of main'],
    ['smallCube', repeatPack, 'supply of main'],
  ])('when %s packs are tampered with', (name, tamper, promise) => {
    const plan = planOf(RECIPES[name]);
    const packs = dealt(plan, 1, 15);
    tamper(packs);
    expect(broken(audit(plan, packs))).toContain(promise);
  });

  it.each([
    ['bags', { ...RECIPES.bags, layoutsBy: 'chance' }, ['rotation of layouts']],
    ['spaced', spaced('chance'), ['rotation of upgrade gold', 'rotation of upgrade foil']],
    ['twins', only({ kind: 'sheet', cards: withFoils }, 3), ['repeats of main']],
  ])('when %s packs have the right rates but come independently', (name, independent, promises) => {
    const report = audit(planOf(RECIPES[name]), dealt(planOf(independent), 2, 360));
    expect([broken(report), offOdds(report)]).toEqual([promises, []]);
  });

  it('when a finite cube holds back a colour that it must give', () => {
    const cube = (rules) => planOf(only({ kind: 'cube', cards: { rarity: 'Legendary' }, ...rules }, 4));
    const plan = cube({ balance: COLOURS, forceBalance: true });
    plan.sources[0].forcesBalance = true;
    plan.layouts[0].slots[0].balance = [];
    const tallied = (packs) => tallyPacks(plan, { cards: [] }, packs);
    expect(broken(tallied(dealt(plan, 50, plan.supply)))).toEqual([]);
    expect(broken(tallied(dealt(cube({}), 50, plan.supply)))).toEqual(['colours of main']);
  });

  it('when a card never comes', () => {
    const belt = (count) => planOf(only({ kind: 'belt', cards: first(count) }, 3));
    const report = audit(belt(30), dealt(belt(29), 1, 1000));
    expect(broken(report)).toEqual(['drought of pack', 'fairness of main']);
    expect(offOdds(report)[0]).toContain('EMB_030');
  });
});

it('a cube that sometimes runs out early has the odds of the packs that are really dealt', async () => {
  const list = await parseCardList('name,rarity,count\nAsh,C,3\nBog,C,4\nElk,C,2\nYak,R,1');
  const plan = planPacks(list, {
    recipe: {
      version: 1,
      unique: true,
      sources: {
        pile: { kind: 'cube', cards: { rarity: 'Common' } },
        rare: { kind: 'sheet', cards: { rarity: 'Rare' } },
      },
      layouts: {
        small: { slots: [{ from: 'pile', count: 2 }, { from: 'rare' }] },
        large: {
          slots: [
            { from: 'pile', count: 2 },
            { name: 'more', from: 'pile' },
          ],
        },
      },
    },
  });
  const { passed, frequencies, unchecked } = auditPlan(plan, { packs: 40_000, seed: 'a' });
  expect([passed, unchecked]).toEqual([true, [expect.stringContaining('runs out early')]]);
  // The recipe alone would give the rare in half of the packs.
  expect(frequencies.cards.find(({ id }) => id === 'yak').observed).toBeGreaterThan(21_000);
});
