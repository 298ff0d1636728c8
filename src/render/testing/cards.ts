import { buildPlayerCard } from '../../dice/baseball/build.ts';
import { CardBuilder } from '../../dice/builder.ts';

export const BATTER = {
  name: 'Ada Quill',
  kind: 'batter',
  chances: {
    ...{ homerun: 4.78, bp_homerun: 4, double_pull: 3.3, single_one: 9.17, bp_single: 5, walk: 11.2 },
    ...{ strikeout: 24.35, lineout: 6.1, flyout_lf_b: 15.4, groundout_a: 24.7 },
  },
};

const built = new Map();

/** A built batter's card, with any other details. */
export function batter(details = {}, contract = 'standard') {
  if (!built.has(contract)) built.set(contract, buildPlayerCard(BATTER, { contract }));
  return { ...structuredClone(built.get(contract)), ...details };
}

/** A card of a game that has nothing to do with baseball. */
export function monster(details = {}) {
  const outcomes = ['Bite', 'Howl at the moon', 'Sulk'].map((text) => ({ id: text, category: text, text }));
  const kind = details.kind ?? 'wolf';
  const builder = new CardBuilder({ kinds: [{ name: kind, outcomes }] });
  const chances = { Bite: 50.5, 'Howl at the moon': 37.25, Sulk: 20.25 };
  return { ...builder.build({ name: 'Grey Wolf', kind, chances }), ...details };
}

export function playtest(details = {}) {
  return {
    design: 'playtest',
    name: 'Ember',
    colours: ['#ff0000'],
    typeLine: ['', ''],
    footer: ['', ''],
    ...details,
  };
}
