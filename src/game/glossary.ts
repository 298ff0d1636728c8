import { capitalised } from '../core/words.ts';
import {
  COMBO_CARDS,
  DEEP_CARDS,
  DEVOTION,
  HARMFUL,
  isStatus,
  type KeywordId,
  type StatusId,
} from './effects.ts';

export interface GlossaryEntry {
  id: string;
  /** As it appears in rules text, where it may also take an `s`. */
  name: string;
  text: string;
  icon: string;
  kind: 'status' | 'keyword' | 'dice' | 'term';
  /** For a status: whether it helps whoever has it. */
  good?: boolean;
}

type Meaning = [icon: string, text: string];

const STATUSES: Record<StatusId, Meaning> = {
  burn: ['small-fire', 'Loses this much HP each round, past Block. Then the Burn halves.'],
  poison: ['poison-bottle', 'Loses this much HP each round, past Block. Then the Poison drops by 1.'],
  bleed: [
    'bleeding-wound',
    'Loses this much HP each round, past Block. It never fades, but each healing closes 1.',
  ],
  doom: [
    'death-skull',
    'Falls at the start of a round if its HP is no more than its Doom. Doom never fades.',
  ],
  chill: ['snowflake-1', 'Its hits deal a third less, for this many of its turns.'],
  exposed: ['cracked-shield', 'Hits against it deal half as much again, for this many of its foe’s turns.'],
  sap: ['battery-minus', 'You lose this much energy at the start of the next round.'],
  jinx: ['padlock', 'You can’t Bend the roll, for this many turns.'],
  might: [
    'biceps',
    'Each of its hits deals this much more. Damage from relics, rites and traits is not a hit.',
  ],
  fury: ['enrage', 'Gains this much Might each round.'],
  thorns: ['thorny-vine', 'Deals this much damage back for each hit against it, blocked or not.'],
  regrowth: ['sprout', 'Heals this much each round. Then the Regrowth drops by 1.'],
  plating: ['metal-scales', 'Gains this much Block each round.'],
  hide: ['animal-hide', 'Each hit against it deals this much less, but at least 1.'],
  veil: ['cloak', 'The next hit against it misses, and uses up 1 Veil.'],
  ward: ['magic-shield', 'The next harmful status from its foe fails, and uses up 1 Ward.'],
};

const KEYWORDS: Record<KeywordId, Meaning> = {
  opener: ['sunrise', 'Starts the battle in your hand.'],
  fleeting: ['feather', 'Is discarded if it is still in your hand when your turn ends.'],
  rebound: ['return-arrow', 'Goes to the bottom of your deck when played, not to the discard pile.'],
  pierce: ['piercing-sword', 'Its hits ignore Block and Hide.'],
  leech: ['fangs', 'Heals you for half the HP that each of its hits takes.'],
};

const DICE: Record<string, Meaning> = {
  nudge: [
    'rolling-dices',
    'A token. Spend it to make the monster’s roll 1 higher or lower. It keeps until you use it.',
  ],
  shift: ['horizontal-flip', 'A token. Spend it to move the monster’s roll to either of the other columns.'],
  reroll: ['rolling-dice-cup', 'A token. Spend it to roll all the monster’s dice again.'],
  bend: ['perspective-dice-six-faces-random', 'To spend a Nudge, a Shift or a Reroll.'],
  bent: ['perspective-dice-six-faces-random', 'You have spent a Nudge, a Shift or a Reroll this turn.'],
};

const TERMS: Record<string, Meaning> = {
  block: ['shield', 'Soaks up damage until its owner’s next turn. Burn, Poison and Bleed get past it.'],
  channel: [
    'magic-swirl',
    'Once a turn, gain 1 energy of a colour. Until the cap, you also generate 1 more of it each round.',
  ],
  grow: ['growth', 'Generate this much more energy from the next round on, over and above the cap.'],
  cleanse: ['holy-water', 'Removes all its user’s harmful statuses.'],
  mill: [
    'card-burn',
    'Discards this many cards from the top of your deck. You lose when you must draw and can’t.',
  ],
  restore: ['card-pickup', 'Puts this many random cards from your discard pile on the bottom of your deck.'],
  combo: ['linked-rings', `Happens if you have already played ${COMBO_CARDS} or more cards this turn.`],
  devoted: ['prayer', `Happens if you generate ${DEVOTION} or more of one of this card’s colours.`],
  devotion: ['prayer', 'Your generation of whichever of this card’s colours you generate most.'],
  deep: ['well', `Happens if your discard pile holds ${DEEP_CARDS} or more cards.`],
  wounded: ['half-heart', 'At half HP or less.'],
  rite: ['candles', 'A card that stays in play, and works for the rest of the battle.'],
};

function entries(kind: GlossaryEntry['kind'], meanings: Record<string, Meaning>): GlossaryEntry[] {
  return Object.entries(meanings).map(([id, [icon, text]]) => ({
    id,
    name: capitalised(id),
    text,
    icon,
    kind,
    ...(isStatus(id) && { good: !HARMFUL.includes(id) }),
  }));
}

export const GLOSSARY: readonly GlossaryEntry[] = [
  ...entries('status', STATUSES),
  ...entries('keyword', KEYWORDS),
  ...entries('dice', DICE),
  ...entries('term', TERMS),
];
