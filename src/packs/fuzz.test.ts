import { expect, it } from 'vitest';
import { fuzz, mutatedJson, mutatedText } from '../tables/testing/fuzz.ts';
import {
  assignmentOf,
  builtInRecipeText,
  createCollator,
  makeAssignment,
  parseAssignment,
  parseCardList,
  parseRecipe,
  planPacks,
} from './index.ts';
import { allDifferent, emberList, listOf, range } from './testing/lists.ts';

const BOTH = ['read', 'refused'];
const ember = await emberList();
const small = listOf(...['Red', 'Blue', 'Green'].map((aspect) => [8, { aspects: [aspect] }]), [6]);

const SOURCES = [
  { kind: 'belt', cards: { number: { from: 1, to: 24 } }, copies: 2, spacing: 5, cover: { Red: 4, Blue: 5 } },
  {
    kind: 'sheet',
    copies: [{ where: { aspect: 'Red' }, copies: 2 }],
    unique: true,
    balance: ['Red'],
    bestEffort: true,
  },
  { kind: 'sheet', cards: [1, { card: 2, copies: 3 }, { card: 2, variant: 'Foil' }, 25], unique: false },
  { kind: 'cube', copies: 2, refill: true, unique: true, balance: ['Blue'], bestEffort: true },
  { kind: 'cube', cards: { aspect: 'Green' }, copies: 3, refill: true, unique: true },
  { kind: 'run', cards: range(1, 6), start: 'each-pack', step: 1 },
  { kind: 'run', start: 'once', stripes: { columns: 5, heights: { 1: 1, 2: 3 } } },
  { kind: 'distance', start: 7, spread: 3, radius: 10, tail: 0.01 },
];

function someRecipe(random) {
  const by = random.pick(['chance', 'belt', 'turn']);
  return {
    version: 1,
    box: 3,
    unique: random.pick([false, true, 'where-possible', 'where-possible', ['m']]),
    sources: {
      a: random.pick(SOURCES),
      b: random.pick(SOURCES),
      f: { kind: 'fixed', cards: [29, 30] },
      m: { kind: 'mix', of: { a: 2, b: 1 }, by, per: random.pick(['card', 'slot']) },
    },
    layouts: {
      x: { weight: 3, slots: [{ from: 'f' }, { from: 'a', count: 3 }, { from: 'm', count: 2 }] },
      y: { weight: 1, slots: [{ from: 'b', count: 4 }] },
    },
    rounds: ['x', { x: 1, y: 2 }],
    upgrades: { up: { slot: 'm', position: 2, chance: 0.3, from: 'b', variant: 'Foil' } },
  };
}

/** Whatever is planned deals whole packs, and goes on alike from a saved state. */
function dealWhole(plan) {
  const collator = createCollator(plan, { seed: 'fuzz' });
  const sizes = plan.layouts.map(({ slots }) => slots.reduce((size, { count }) => size + count, 0));
  for (const { cards } of collator.take(20)) {
    expect(sizes).toContain(cards.filter((card) => card.id).length);
    if (plan.unique) expect(allDifferent(cards)).toBe(true);
  }
  const state = JSON.parse(JSON.stringify(collator.save()));
  const resumed = () => createCollator(plan, { state });
  expect(resumed).not.toThrow();
  expect(resumed().next()).toEqual(collator.next());
}

it('plans and deals a damaged recipe, or refuses it', async () => {
  const read = async (text) => dealWhole(planPacks(small, { recipe: await parseRecipe(text) }));
  expect(await fuzz(500, (random) => mutatedJson(someRecipe(random), random), read)).toEqual(BOTH);
});

it('does the same for damaged YAML', async () => {
  const make = (random) => mutatedText(builtInRecipeText('swu-block-a'), random);
  const read = async (text) => dealWhole(planPacks(ember, { recipe: await parseRecipe(text) }));
  expect(await fuzz(80, make, read)).toEqual(BOTH);
});

it('does the same for a damaged assignment', async () => {
  const assignment = assignmentOf(planPacks(ember));
  const yaml = makeAssignment(assignment);
  const make = (random) => (random.below(2) ? mutatedJson(assignment, random) : mutatedText(yaml, random));
  const read = (text) => dealWhole(planPacks(ember, { assignment: parseAssignment(text) }));
  expect(await fuzz(100, make, read)).toEqual(BOTH);
});

it('does the same for a damaged MTGJSON file', async () => {
  const cards = range(1, 5).map((at) => ({ uuid: `u${at}`, name: `N${at}`, colors: ['WUBRG'[at - 1]] }));
  const sheets = {
    a: { cards: { u1: 1, u2: 1, u3: 2, u4: 1, u5: 1, u6: 1 }, balanceColors: true, allowDuplicates: false },
    b: { cards: { u1: 2, u2: 1 }, fixed: true, foil: true },
  };
  const set = {
    code: 'X',
    cards,
    booster: { play: { boosters: [{ contents: { a: 5, b: 3 }, weight: 1 }], sheets } },
  };
  const read = async (text) => dealWhole(planPacks(await parseCardList(text)));
  expect(await fuzz(200, (random) => mutatedJson({ data: set }, random), read)).toEqual(BOTH);
});

it('resumes a damaged state, or refuses it', async () => {
  const plan = planPacks(ember);
  const collator = createCollator(plan, { seed: 'fuzz' });
  collator.take(3);
  const read = (text) => createCollator(plan, { state: JSON.parse(text) }).take(30);
  expect(await fuzz(100, (random) => mutatedJson(collator.save(), random), read)).toEqual(BOTH);
});
