import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { planPacks } from '../plan/plan.ts';
import { listOf, range } from './lists.ts';

const COLOURS = ['W', 'U', 'B'];

/** A small list and a recipe that mixes features at random, planned. Undefined where the recipe is refused. */
export function randomPlan(seed) {
  const random = Random.fromSeed('recipe', seed);
  const upTo = (max) => 1 + random.below(max);
  const maybe = (fields, odds = 2) => (random.below(odds) === 0 ? fields : {});
  const card = () => ({
    name: `Name ${upTo(16)}`,
    aspects: COLOURS.filter(() => random.below(3) === 0),
    count: random.pick([1, 1, 1, 2, 5]),
  });
  const list = listOf(...range(1, 24).map(() => [1, card()]));
  const cards = () => {
    const from = upTo(12);
    const numbers = range(from, from + random.pick([1, 6, 12]));
    return random.pick([
      { number: { from, to: numbers.at(-1) } },
      [...numbers, { card: from, variant: 'Foil' }],
    ]);
  };
  const drawn = () => ({
    cards: cards(),
    bestEffort: true,
    ...maybe({ unique: false }, 3),
    ...maybe({ uniqueBy: random.pick(['card', 'name']) }),
    ...maybe({ balance: COLOURS, ...maybe({ forceBalance: true }) }),
  });
  const kinds = [
    () => ({ kind: 'sheet', ...drawn() }),
    () => ({ kind: 'cube', ...drawn(), refill: random.below(2) === 0 }),
    () => ({ kind: 'belt', cards: cards() }),
    () => ({
      kind: 'run',
      cards: cards(),
      bestEffort: true,
      start: random.pick(['each-pack', 'once']),
      stripes: { columns: upTo(5), heights: { [upTo(4)]: 1, [upTo(2)]: 2 } },
    }),
  ];
  const mix = (of) => ({
    kind: 'mix',
    of: Object.fromEntries(of.map((name) => [name, upTo(3)])),
    by: random.pick(['chance', 'belt', 'turn']),
    per: random.pick(['card', 'slot']),
  });
  const sources = {
    ...Object.fromEntries([...'abc'].map((name) => [name, random.pick(kinds)()])),
    inner: mix(['a', 'b']),
    outer: mix(['inner', random.pick([...'abc'])]),
  };
  const from = () => random.pick(Object.keys(sources));
  const layout = () => ({
    weight: upTo(3),
    slots: range(1, upTo(2)).map((at) => ({ name: `slot ${at}`, from: from(), count: upTo(4) })),
  });
  const upgrade = (variant) => ({
    slot: 'slot 1',
    chance: `${upTo(2)}/${2 + upTo(4)}`,
    by: random.pick(['belt', 'belt', 'chance']),
    variant,
    ...maybe({ position: 1 }),
    ...maybe({ from: from() }),
  });
  const shapes = random.pick([
    { slots: layout().slots },
    {
      layouts: { one: layout(), two: layout() },
      ...maybe({ rounds: ['one', { one: 1, two: 2 }], seats: upTo(4) }),
      ...maybe({ layoutsBy: 'bag' }),
    },
  ]);
  const upgrades = { ...maybe({ gold: upgrade('Gold') }, 3), ...maybe({ shiny: upgrade('Shiny') }, 3) };
  const recipe = { version: 1, sources, ...shapes, upgrades, ...maybe({ unique: 'where-possible' }, 3) };
  try {
    return planPacks(list, { recipe });
  } catch (error) {
    if (error instanceof CardmillError) return undefined;
    throw error;
  }
}
