import ember from '../../../content/sets/ember.csv?raw';
import { parseCardList } from '../../packs/index.ts';
import { dealDraft, setupDraft, startDraft } from '../index.ts';

export const emberList = await parseCardList(ember);

/** A made-up cube. `fields` gives each card's other fields from its place in the list. */
export function cube(size, fields = (_at) => ({}), prefix = 'c') {
  const cards = Array.from({ length: size }, (_, at) => ({
    id: `${prefix}${String(at).padStart(3, '0')}`,
    name: `Card ${prefix}${at}`,
    aspects: [],
    available: true,
    extra: {},
    printings: [],
    ...fields(at),
  }));
  return { cards, warnings: [] };
}

/** Five colours, costs from 1 to 7, and creatures two times in three. */
export const magicCube = cube(400, (at) => ({
  aspects: ['WUBRG'[at % 5]],
  type: at % 3 ? 'Creature — Newt' : 'Instant',
  extra: { cost: String(1 + (at % 7)) },
}));

export function begin(list, options = {}, seed = 'test') {
  const { setup } = setupDraft(list, { ...(!list.set && { recipe: 'cube' }), ...options });
  const packs = dealDraft(setup, seed);
  return { setup, packs, state: startDraft(setup, packs) };
}

export const ids = (cards) => cards.map(({ id }) => id);
export const keys = (cards) => cards.map(({ key }) => key);
