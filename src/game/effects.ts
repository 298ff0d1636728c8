/** The vocabulary of what cards, relics and monsters do. docs/game-content.md gives its written form. */

export const STATUS_IDS = [
  'burn',
  'poison',
  'bleed',
  'doom',
  'chill',
  'exposed',
  'sap',
  'jinx',
  'might',
  'fury',
  'thorns',
  'regrowth',
  'plating',
  'hide',
  'veil',
  'ward',
] as const;
export type StatusId = (typeof STATUS_IDS)[number];
/** Stacks by status; absent and 0 mean the same. */
export type Statuses = Partial<Record<StatusId, number>>;

/** These land on the foe unless an effect says otherwise; Ward stops them and a cleanse removes them. */
export const HARMFUL: readonly StatusId[] = STATUS_IDS.slice(0, STATUS_IDS.indexOf('might'));

export const KEYWORD_IDS = ['opener', 'fleeting', 'rebound', 'pierce', 'leech'] as const;
export type KeywordId = (typeof KEYWORD_IDS)[number];

/** The three ways to bend the monster's roll. Each spends a token of its name. */
export const BENDS = ['nudge', 'shift', 'reroll'] as const;
export type Bend = (typeof BENDS)[number];

export const OPS = [
  'damage',
  'block',
  'heal',
  'draw',
  'energy',
  'grow',
  'lose',
  'cleanse',
  'shatter',
  'mill',
  'discard',
  'restore',
  ...BENDS,
  ...STATUS_IDS,
] as const;
export type Op = (typeof OPS)[number];

// biome-ignore format: a table
export const PROTECTIVE: readonly Op[] = [
  'block', 'heal', 'cleanse', 'chill', 'thorns', 'regrowth', 'plating', 'hide', 'veil', 'ward',
];

export const CONDITIONS = [
  'high',
  'low',
  'seven',
  'even',
  'odd',
  'bent',
  'attacking',
  'calm',
  'first',
  'combo',
  'devoted',
  'guarded',
  'wounded',
  'finishing',
  'deep',
  'burning',
  'poisoned',
  'bleeding',
] as const;
export type Condition = (typeof CONDITIONS)[number];

export const COUNTS = [
  'roll',
  'round',
  'played',
  'hand',
  'discard',
  'bends',
  'devotion',
  'colours',
  'block',
  'wounds',
  'thorns',
  'burn',
  'poison',
  'bleed',
  'doom',
] as const;
export type Count = (typeof COUNTS)[number];

export interface Effect {
  op: Op;
  amount: number;
  /** Separate hits, for `damage`. */
  times?: number;
  /** The amount is multiplied by this count, once the count is divided by `every` and rounded down. */
  per?: Count;
  every?: number;
  if?: Condition;
  /** Puts a harmful status on the effect's owner, or a helpful one on the foe. */
  reversed?: true;
  /** For `energy` and `grow`. Without it: whichever of the card's colours is generated most. */
  colour?: string;
}

/** `attack`, `spell` (any other card) and `bend` are the player's deeds, whoever is listening. */
export const MOMENTS = ['battle', 'round', 'attack', 'spell', 'bend', 'hurt', 'half'] as const;
export type Moment = (typeof MOMENTS)[number];

/** What a relic, a rite in play or a monster's trait does, and when. */
export interface Trigger {
  when: Moment;
  effects: Effect[];
}

export function isStatus(op: string): op is StatusId {
  return STATUS_SET.has(op);
}

const STATUS_SET = new Set<string>(STATUS_IDS);

/** Other cards played this turn, for `combo`. */
export const COMBO_CARDS = 2;
/** Generation of the card's colour, for `devoted`. */
export const DEVOTION = 4;
/** Cards in the discard pile, for `deep`. */
export const DEEP_CARDS = 15;
