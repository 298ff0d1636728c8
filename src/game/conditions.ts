/**
 * The tables of what an effect can depend on: conditions (`if`), counts (`per`) and moments (`when`). Each entry
 * holds the rule, its text and its price. Piles, energy, bends and the column are always the player's.
 */

import { sum } from '../core/stats.ts';
import { capitalised } from '../core/words.ts';
import { boardOf, canPlayRow, moveOf, readyRows, rowOf, scorchOn } from './battle/board.ts';
import { mainColour } from './battle/energy.ts';
import { type Battle, fighterOf, foeOf } from './battle/state.ts';
import type { GameCard } from './model.ts';
import { STATUS_IDS, STATUSES, type StatusId } from './statuses.ts';
import type { Side } from './view.ts';

/** Where effects come from. Only a played card's or a move's damage is a hit. */
export interface Source {
  side: Side;
  hits: boolean;
  card?: GameCard | undefined;
  /** The card is being played from the column. */
  etched?: boolean;
}

/** One phrase for both voices, or the player's and then the monster's. */
export type Phrase = string | [player: string, monster: string];
/** A glossary entry, under the id of the table entry that has it. */
export type Term = [icon: string, text: string];

interface Dependency {
  text: Phrase;
  term?: Term;
  /** The effect that a deck must have for this to be worth its price. */
  needs?: string;
  playerOnly?: true;
}

interface ConditionRule extends Dependency {
  holds: (battle: Battle, source: Source) => boolean;
  /** The share of its price that a conditional effect costs: above its blind odds, as a player picks the moment. */
  share: number;
  /** The effect that it needs makes it certain, so the generator never puts the two on one card. */
  ensured?: true;
}

interface CountRule extends Dependency {
  of: (battle: Battle, source: Source) => number;
  /** What it comes to in a deck that is built for it. */
  typical: number;
}

interface MomentRule extends Dependency {
  /** How often a rite goes off in the rest of a battle. */
  firings: number;
}

const condition = (rule: ConditionRule): ConditionRule => rule;
const count = (rule: CountRule): CountRule => rule;
const moment = (rule: MomentRule): MomentRule => rule;

const COMBO_CARDS = 2;
const DEVOTION = 4;
const DEEP_CARDS = 15;
const LATE_ROUND = 5;

const row = ({ state }: Battle) => rowOf(state.roll);
const own = ({ state }: Battle, { side }: Source) => fighterOf(state, side);
const foe = ({ state }: Battle, { side }: Source) => fighterOf(state, foeOf(side));
const devotion = (battle: Battle, { card }: Source) => battle.state.generation[mainColour(battle, card)]!;

function willAttack({ setup, state }: Battle): boolean {
  return moveOf(setup, state.roll).effects.some(({ op }) => op === 'damage');
}

function foeHas(status: StatusId, share: number): ConditionRule {
  return {
    text: [`If it has ${capitalised(status)}`, `If you have ${capitalised(status)}`],
    holds: (battle, source) => Boolean(foe(battle, source).statuses[status]),
    share,
    needs: status,
    ensured: true,
  };
}

export const CONDITIONS = {
  high: condition({ text: 'On 8 or more', holds: (battle) => row(battle) > 7, share: 0.55 }),
  low: condition({ text: 'On 6 or less', holds: (battle) => row(battle) < 7, share: 0.55 }),
  seven: condition({ text: 'On a 7', holds: (battle) => row(battle) === 7, share: 0.28, needs: 'nudge' }),
  even: condition({ text: 'On an even roll', holds: (battle) => row(battle) % 2 === 0, share: 0.6 }),
  odd: condition({ text: 'On an odd roll', holds: (battle) => row(battle) % 2 === 1, share: 0.6 }),
  edge: condition({
    text: 'On an Edge',
    term: ['expand', 'A roll of 4 or less, or of 10 or more.'],
    holds: (battle) => Math.abs(row(battle) - 7) >= 3,
    share: 0.5,
  }),
  doubles: condition({
    text: 'On doubles',
    holds: ({ state }) => state.roll.dice[0] === state.roll.dice[1],
    share: 0.42,
    needs: 'match',
    ensured: true,
  }),
  bent: condition({
    text: 'If the roll is Bent',
    term: ['perspective-dice-six-faces-random', 'You have spent a Nudge, a Shift or a Reroll this turn.'],
    holds: ({ state }) => state.bendsThisTurn > 0,
    share: 0.5,
    needs: 'nudge',
  }),
  twisted: condition({
    text: 'If the roll is Bent twice or more',
    holds: ({ state }) => state.bendsThisTurn > 1,
    share: 0.5,
    needs: 'nudge',
  }),
  unbent: condition({
    text: 'If the roll isn’t Bent',
    holds: ({ state }) => state.bendsThisTurn === 0,
    share: 0.7,
  }),
  attacking: condition({ text: 'If it will attack', holds: willAttack, share: 0.75 }),
  calm: condition({ text: 'If it won’t attack', holds: (battle) => !willAttack(battle), share: 0.5 }),
  first: condition({
    text: ['As your first card', 'If you played no card'],
    holds: ({ state }) => state.played === 0,
    share: 0.78,
  }),
  combo: condition({
    text: 'Combo',
    term: ['linked-rings', `Happens if you have already played ${COMBO_CARDS} or more cards this turn.`],
    holds: ({ state }) => state.played >= COMBO_CARDS,
    share: 0.52,
  }),
  devoted: condition({
    text: 'Devoted',
    term: ['prayer', `Happens if you generate ${DEVOTION} or more of one of this card’s colours.`],
    holds: (battle, source) => devotion(battle, source) >= DEVOTION,
    share: 0.8,
    playerOnly: true,
  }),
  guarded: condition({
    text: ['If you have Block', 'If it has Block'],
    holds: (battle, source) => own(battle, source).block > 0,
    share: 0.8,
    needs: 'block',
    ensured: true,
  }),
  wounded: condition({
    text: ['If you are Wounded', 'If it is Wounded'],
    term: ['half-heart', 'At half HP or less.'],
    holds: (battle, source) => own(battle, source).hp * 2 <= own(battle, source).maxHp,
    share: 0.4,
  }),
  finishing: condition({
    text: ['If it is Wounded', 'If you are Wounded'],
    holds: (battle, source) => foe(battle, source).hp * 2 <= foe(battle, source).maxHp,
    share: 0.48,
  }),
  deep: condition({
    text: 'Deep',
    term: ['well', `Happens if your discard pile holds ${DEEP_CARDS} or more cards.`],
    holds: ({ state }) => state.discard.length >= DEEP_CARDS,
    share: 0.52,
  }),
  late: condition({
    text: `From round ${LATE_ROUND}`,
    holds: ({ state }) => state.round >= LATE_ROUND,
    share: 0.35,
  }),
  burning: foeHas('burn', 0.74),
  poisoned: foeHas('poison', 0.82),
  bleeding: foeHas('bleed', 0.82),
  scorched: condition({
    text: 'On a Scorched cell',
    holds: ({ state }) => scorchOn(state) > 0,
    share: 0.6,
    needs: 'scorch',
    ensured: true,
  }),
  locked: condition({
    text: 'If a die is Locked',
    holds: ({ state }) => boardOf(state).lock !== null,
    share: 0.65,
    needs: 'lock',
    ensured: true,
  }),
  marked: condition({
    text: 'On a ready Etching',
    holds: (battle) => canPlayRow(boardOf(battle.state), row(battle)),
    share: 0.68,
  }),
  blank: condition({
    text: 'On a row with no ready Etching',
    holds: (battle) => !canPlayRow(boardOf(battle.state), row(battle)),
    share: 0.65,
  }),
  etched: condition({
    text: 'As an Etching',
    holds: (_, source) => source.etched === true,
    share: 0.15,
    playerOnly: true,
  }),
};

/** In a count's text, `~` takes the plural's `s`. */
const PLAIN_COUNTS = {
  roll: count({ text: 'pip~ rolled', of: row, typical: 7.3 }),
  die: count({
    text: 'pip~ on the higher die',
    of: ({ state }) => Math.max(...state.roll.dice),
    typical: 4.9,
  }),
  distance: count({ text: 'row~ from 7', of: (battle) => Math.abs(row(battle) - 7), typical: 2.7 }),
  round: count({ text: 'round~ so far', of: ({ state }) => state.round, typical: 5.2 }),
  played: count({
    text: ['earlier card~ this turn', 'card~ you played this turn'],
    of: ({ state }) => state.played,
    typical: 1.9,
  }),
  hand: count({ text: 'card~ in your hand', of: ({ state }) => state.hand.length, typical: 4.5 }),
  discard: count({ text: 'discarded card~', of: ({ state }) => state.discard.length, typical: 15 }),
  rites: count({ text: 'Rite~ in play', of: ({ state }) => state.rites.length, typical: 1.4 }),
  bends: count({ text: 'Bend~ this battle', of: ({ state }) => state.bends, typical: 3.2, needs: 'nudge' }),
  nudges: count({ text: 'Nudge~ you hold', of: ({ state }) => state.tokens.nudge, typical: 2 }),
  energy: count({ text: 'unspent energy', of: ({ state }) => sum(state.pools), typical: 2.6 }),
  devotion: count({
    text: 'Devotion',
    term: ['prayer', 'Your generation of whichever of this card’s colours you generate most.'],
    of: devotion,
    typical: 4.6,
    playerOnly: true,
  }),
  colours: count({
    text: 'colour~ you generate',
    of: ({ state }) => state.generation.filter(Boolean).length,
    typical: 2.4,
  }),
  block: count({
    text: ['Block you have', 'Block it has'],
    of: (battle, source) => own(battle, source).block,
    typical: 10,
    needs: 'block',
  }),
  wounds: count({
    text: ['HP you are missing', 'HP it is missing'],
    of: (battle, source) => own(battle, source).maxHp - own(battle, source).hp,
    typical: 14,
  }),
  scorch: count({
    text: 'Scorch on the cell',
    of: ({ state }) => scorchOn(state),
    typical: 6,
    needs: 'scorch',
  }),
  swaps: count({
    text: 'Swap~ this battle',
    of: ({ state }) => boardOf(state).swaps,
    typical: 1.7,
    needs: 'swap',
  }),
  struck: count({
    text: 'row~ struck out',
    of: ({ state }) => boardOf(state).struck.length,
    typical: 1.8,
    needs: 'strike',
  }),
  ready: count({ text: 'ready Etching~', of: ({ state }) => readyRows(boardOf(state)).length, typical: 4.8 }),
  spent: count({ text: 'Etching~ played so far', of: ({ state }) => boardOf(state).played, typical: 2 }),
};

/** Every status can be counted: a harmful one on the foe, and a helpful one on the effect's owner. */
function stacksOf(status: StatusId): CountRule {
  const { harmful, typical = 2 } = STATUSES[status];
  const [yours, its] = [`${capitalised(status)} you have`, `${capitalised(status)} it has`];
  return {
    text: harmful ? [its, yours] : [yours, its],
    of: (battle, source) => (harmful ? foe : own)(battle, source).statuses[status] ?? 0,
    typical,
    needs: status,
  };
}

export const COUNTS = {
  ...PLAIN_COUNTS,
  ...(Object.fromEntries(STATUS_IDS.map((id) => [id, stacksOf(id)])) as Record<StatusId, CountRule>),
};

/** `attack`, `spell`, `bend`, `end` and `etching` are the player's deeds, whoever is listening. */
export const MOMENTS = {
  battle: moment({ text: 'As a battle starts', firings: 0 }),
  round: moment({ text: 'Each round', firings: 4 }),
  attack: moment({ text: 'After you play an attack', firings: 4.6 }),
  spell: moment({ text: 'After you play a non-attack', firings: 5.5 }),
  bend: moment({
    text: 'After you Bend the roll',
    term: ['perspective-dice-six-faces-random', 'To spend a Nudge, a Shift or a Reroll.'],
    firings: 3.3,
    needs: 'nudge',
  }),
  end: moment({ text: 'As you end a turn', firings: 4 }),
  etching: moment({
    text: 'After an Etching plays',
    term: [
      'stone-tablet',
      'In a run, a card on a row of your own column. End a turn on that row and it plays free, once a battle.',
    ],
    firings: 2.8,
  }),
  hurt: moment({ text: ['When a hit hurts you', 'When a hit hurts it'], firings: 2.5 }),
  half: moment({ text: ['When you are first Wounded', 'When it is first Wounded'], firings: 0.6 }),
};

export type Condition = keyof typeof CONDITIONS;
export type Count = keyof typeof COUNTS;
export type Moment = keyof typeof MOMENTS;

export const CONDITION_IDS = Object.keys(CONDITIONS) as Condition[];
export const COUNT_IDS = Object.keys(COUNTS) as Count[];
export const MOMENT_IDS = Object.keys(MOMENTS) as Moment[];
