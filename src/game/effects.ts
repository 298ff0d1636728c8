/**
 * The table of effects: all that a card, a relic or a monster can do. A new effect is one entry in `PLAIN_EFFECTS`,
 * which holds what it does, its text, its price and its role for bots. Statuses have a table of their own in
 * `statuses.ts`, and each is an effect too. docs/game-content.md gives the written form.
 */
import { capitalised } from '../core/words.ts';
import * as board from './battle/board.ts';
import { gain, mainColour } from './battle/energy.ts';
import {
  type Battle,
  colourIndex,
  discardAtRandom,
  draw,
  fighterOf,
  foeOf,
  gainTokens,
  mill,
  restore,
} from './battle/state.ts';
import type { Condition, Count, Moment, Source, Term } from './conditions.ts';
import type { MoveKind } from './model.ts';
import {
  changeBlock,
  changeStatus,
  cleanse,
  harm,
  heal,
  hitSize,
  runHooks,
  STATUS_IDS,
  STATUSES,
  type StatusId,
  spendStack,
  takeDamageOverTime,
} from './statuses.ts';
import type { Bend, Side } from './view.ts';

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

/** What a relic, a rite in play or a monster's trait does, and when. */
export interface Trigger {
  when: Moment;
  effects: Effect[];
}

/** The steps of a turn that an effect may set off. They are passed in, since they resolve effects themselves. */
export interface TurnSteps {
  fire(battle: Battle, side: Side, when: Moment): void;
  playEtching(battle: Battle, row: number): void;
}

/** What an effect's text is written from. */
export interface Words {
  /** The amount, or "2 more" where the card has had this effect before. */
  amount: string;
  /** An `s`, unless the amount is 1. */
  s: string;
  effect: Effect;
  /** The name of its colour, or "energy". */
  colour: string;
  /** Picks by whose effect it is. Either way "you" is the player and "it" is the monster. */
  say(player: string, monster: string): string;
}

interface EffectRule {
  apply: (battle: Battle, amount: number, source: Source, effect: Effect, steps: TurnSteps) => void;
  text: (words: Words) => string;
  term?: Term;
  /** For each point of its amount, in points of plain damage. The generator spends by it, so it pins the catalogue. */
  price: number;
  /** What it is for, to a bot or a suggested deck. */
  role: 'offence' | 'defence' | 'support';
  /** The need of other cards that it meets, if not the one of its own name. */
  gives?: string;
  /** What may be written after it: by default an amount alone. */
  takes?: 'nothing' | 'hits' | 'colour';
  /** Monsters may not have it. */
  playerOnly?: true;
  /** It changes the dice cards or the dice, which only a run's battles allow. */
  runsOnly?: true;
  /** The kind of a monster's move that starts with it; `defend` if absent. */
  moveKind?: MoveKind;
  /** How much of a stage's change in power it takes on: half if it adds up over the rounds, none if absent. */
  scaling?: number | undefined;
  /** For the generator: past this amount it is wasted or degenerate. */
  max?: number | undefined;
  /** For the generator: it pays for further plays, so a card never has it twice. */
  fuel?: true;
  /** For the generator: it helps a hit, so it is written before the card's other effects. */
  comesFirst?: true;
}

const effect = (rule: EffectRule): EffectRule => rule;

export function pierces({ card }: Source): boolean {
  return card?.keywords.some((keyword) => KEYWORDS[keyword].pierces) ?? false;
}

function dealHits(battle: Battle, base: number, source: Source, times: number, steps: TurnSteps): void {
  const { state } = battle;
  const { side, card } = source;
  const foe = foeOf(side);
  const piercing = pierces(source);
  const size = hitSize(battle, side, base, piercing);
  for (let left = times; left > 0 && !state.outcome; left--) {
    if (spendStack(battle, foe, 'stop-hit')) continue;
    const through = harm(battle, foe, size, 'hit', !piercing);
    if (state.outcome) return;
    if (card) for (const keyword of card.keywords) KEYWORDS[keyword].afterHit?.(battle, side, through);
    runHooks(battle, foe, 'afterHitTaken');
    if (through > 0) steps.fire(battle, foe, 'hurt');
  }
}

function colourFor(battle: Battle, { colour }: Effect, { card }: Source): number {
  return colour ? colourIndex(battle.setup, colour) : mainColour(battle, card);
}

function token(bend: Bend, price: number, max: number, term: Term): EffectRule {
  return {
    apply: (battle, amount) => gainTokens(battle, bend, amount),
    text: ({ amount, s }) => `gain ${amount} ${capitalised(bend)}${s}`,
    term,
    price,
    role: 'support',
    gives: 'nudge',
    playerOnly: true,
    max,
    fuel: true,
  };
}

const PLAIN_EFFECTS = {
  damage: effect({
    apply(battle, amount, source, { times = 1 }, steps) {
      if (source.hits) dealHits(battle, amount, source, times, steps);
      else harm(battle, foeOf(source.side), amount * times, 'effect', true);
    },
    text: ({ amount, effect: { times = 1 } }) =>
      `deal ${amount} damage${times === 1 ? '' : times === 2 ? ' twice' : ` ${times} times`}`,
    price: 1,
    role: 'offence',
    takes: 'hits',
    scaling: 1,
  }),
  block: effect({
    apply: (battle, amount, { side }) => changeBlock(battle, side, amount),
    text: ({ amount }) => `gain ${amount} Block`,
    term: ['shield', 'Soaks up damage until its owner’s next turn. Burn, Poison and Bleed get past it.'],
    price: 1,
    role: 'defence',
    scaling: 1,
  }),
  heal: effect({
    apply: (battle, amount, { side }) => heal(battle, side, amount),
    text: ({ amount }) => `heal ${amount}`,
    price: 1.3,
    role: 'defence',
    scaling: 1,
  }),
  draw: effect({
    apply: (battle, amount) => draw(battle, amount),
    text: ({ amount, s }) => `draw ${amount} card${s}`,
    price: 2.8,
    role: 'support',
    playerOnly: true,
    max: 3,
    fuel: true,
  }),
  energy: effect({
    apply: (battle, amount, source, effect) =>
      gain(battle, 'energy', colourFor(battle, effect, source), amount),
    text: ({ amount, colour }) => `gain ${amount} ${colour}`,
    price: 3.6,
    role: 'support',
    takes: 'colour',
    playerOnly: true,
    max: 3,
    fuel: true,
  }),
  grow: effect({
    apply: (battle, amount, source, effect) =>
      gain(battle, 'grow', colourFor(battle, effect, source), amount),
    text: ({ amount, colour }) => `Grow ${amount} ${colour}`,
    term: ['growth', 'Generate this much more energy from the next round on, over and above the cap.'],
    price: 7,
    role: 'support',
    takes: 'colour',
    playerOnly: true,
    max: 2,
    fuel: true,
  }),
  lose: effect({
    apply: (battle, amount, { side }) => void harm(battle, side, amount, 'self'),
    text: ({ amount }) => `lose ${amount} HP`,
    price: -1.3,
    role: 'support',
    moveKind: 'idle',
  }),
  cleanse: effect({
    apply: (battle, _, { side }) => cleanse(battle, side),
    text: () => 'Cleanse',
    term: ['holy-water', 'Removes all its user’s harmful statuses.'],
    price: 4,
    role: 'defence',
    takes: 'nothing',
    max: 1,
  }),
  shatter: effect({
    apply: (battle, _, { side }) =>
      changeBlock(battle, foeOf(side), -fighterOf(battle.state, foeOf(side)).block),
    text: ({ say }) => say('break its Block', 'break your Block'),
    price: 2,
    role: 'offence',
    takes: 'nothing',
    moveKind: 'debuff',
    max: 1,
    comesFirst: true,
  }),
  fester: effect({
    apply: (battle, _, { side }) => takeDamageOverTime(battle, foeOf(side)),
    text: () => 'Fester',
    term: [
      'boiling-bubbles',
      'Its user’s foe takes its Burn, Poison and Bleed now too, and none of them fades.',
    ],
    price: 9,
    role: 'offence',
    takes: 'nothing',
    moveKind: 'debuff',
    max: 1,
  }),
  mill: effect({
    apply: (battle, amount) => mill(battle, amount),
    text: ({ amount, say }) => say(`Mill ${amount}`, `Mill ${amount} from your deck`),
    term: [
      'card-burn',
      'Discards this many cards from the top of your deck. You lose when you must draw and can’t.',
    ],
    price: -0.3,
    role: 'support',
    moveKind: 'deck',
  }),
  discard: effect({
    apply: (battle, amount) => discardAtRandom(battle, amount),
    text: ({ amount, s, say }) => `${say('', 'you ')}discard ${amount} card${s} at random`,
    price: -2,
    role: 'support',
    moveKind: 'deck',
  }),
  restore: effect({
    apply: (battle, amount) => restore(battle, amount),
    text: ({ amount }) => `Restore ${amount}`,
    term: ['card-pickup', 'Puts this many random cards from your discard pile on the bottom of your deck.'],
    price: 0.9,
    role: 'support',
    playerOnly: true,
    max: 6,
  }),
  nudge: token('nudge', 4.4, 3, [
    'rolling-dices',
    'A token. Spend it to make the monster’s roll 1 higher or lower. It keeps until you use it.',
  ]),
  shift: token('shift', 3.4, 2, [
    'horizontal-flip',
    'A token. Spend it to move the monster’s roll to either of the other columns.',
  ]),
  reroll: token('reroll', 5, 2, [
    'rolling-dice-cup',
    'A token. Spend it to roll all the monster’s dice again.',
  ]),

  scorch: effect({
    apply: (battle, amount) => board.scorch(battle, amount),
    text: ({ amount }) => `Scorch ${amount}`,
    term: [
      'burning-dot',
      'Marks every cell that holds the rolled move. Before it acts from a Scorched cell, the monster loses that much HP.',
    ],
    price: 1.9,
    role: 'offence',
    playerOnly: true,
    runsOnly: true,
  }),
  swap: effect({
    apply: (battle) => board.swapWithMildest(battle),
    text: () => 'Swap',
    term: [
      'card-exchange',
      'The rolled cell changes places with the mildest cell of its column, for this battle.',
    ],
    price: 11,
    role: 'defence',
    takes: 'nothing',
    playerOnly: true,
    runsOnly: true,
  }),
  flip: effect({
    apply: (battle) => board.turnDice(battle, ([first, second]) => [7 - first, 7 - second]),
    text: () => 'Flip the dice',
    term: ['vertical-flip', 'Turns both dice over, so that 12 becomes 2 and 8 becomes 6.'],
    price: 2.5,
    role: 'support',
    takes: 'nothing',
    playerOnly: true,
    runsOnly: true,
  }),
  spread: effect({
    apply: (battle, amount) => board.spread(battle, amount),
    text: ({ amount }) => `Spread ${amount}`,
    term: [
      'vines',
      'The ready Etching nearest the roll grows onto this many of the closest rows with none ready, for this battle.',
    ],
    price: 4.5,
    role: 'support',
    playerOnly: true,
    runsOnly: true,
  }),
  renew: effect({
    apply: (battle, amount) => board.renew(battle, amount),
    text: ({ amount }) => `Renew ${amount}`,
    term: [
      'cycle',
      'Makes this many spent Etchings ready again, nearest the roll first. A row plays only once a turn.',
    ],
    price: 3.5,
    role: 'support',
    playerOnly: true,
    runsOnly: true,
  }),
  invoke: effect({
    apply(battle, _amount, _source, _effect, steps) {
      const row = board.nearestReady(battle.state);
      if (row) steps.playEtching(battle, row);
    },
    text: () => 'Invoke',
    term: ['rune-stone', 'The ready Etching nearest the roll plays now, and is spent.'],
    price: 12,
    role: 'support',
    takes: 'nothing',
    playerOnly: true,
    runsOnly: true,
  }),
  lock: effect({
    apply: (battle, amount) => board.lockHigherDie(battle, amount),
    text: ({ amount }) => `Lock ${amount}`,
    term: ['locked-chest', 'The higher die keeps its face for this many rolls.'],
    price: 1.5,
    role: 'support',
    playerOnly: true,
    runsOnly: true,
  }),
  load: effect({
    apply: (battle) =>
      board.turnDice(battle, ([first, second]) => (first >= second ? [6, second] : [first, 6])),
    text: () => 'turn the higher die to 6',
    price: 2.5,
    role: 'support',
    takes: 'nothing',
    playerOnly: true,
    runsOnly: true,
  }),
  match: effect({
    apply: (battle) => board.turnDice(battle, (dice) => [Math.max(...dice), Math.max(...dice)]),
    text: () => 'Match the dice',
    term: ['two-coins', 'Turns the lower die to the face of the higher one, which makes doubles.'],
    price: 3.5,
    role: 'support',
    takes: 'nothing',
    playerOnly: true,
    runsOnly: true,
  }),
  strike: effect({
    apply(battle, _amount, _source, _effect, steps) {
      const row = board.strikeRolledRow(battle);
      if (row) steps.playEtching(battle, row);
    },
    text: () => 'Strike out the row',
    term: [
      'cross-mark',
      'The row’s ready Etching plays now. For this battle, rolls slide past the row, away from 7 (down from 7 itself). Rows 2 and 12 stay.',
    ],
    price: 7.5,
    role: 'support',
    takes: 'nothing',
    playerOnly: true,
    runsOnly: true,
  }),
  smudge: effect({
    apply: (battle, amount) => board.smudge(battle, amount),
    text: ({ amount }) => `Smudge ${amount}`,
    term: ['spill', 'This many of your ready Etchings, the likeliest first, are spent without playing.'],
    price: -4,
    role: 'support',
    moveKind: 'debuff',
    runsOnly: true,
  }),
  jostle: effect({
    apply: (battle) => board.jostle(battle),
    text: () => 'Jostle your column',
    term: [
      'earth-crack',
      'Each Etching moves to the next higher row, and the one on 12 to row 2, for this battle.',
    ],
    price: 0,
    role: 'support',
    takes: 'nothing',
    moveKind: 'debuff',
    runsOnly: true,
  }),
};

function statusEffect(id: StatusId): EffectRule {
  const { harmful = false, price, role, max, scaling } = STATUSES[id];
  return {
    apply(battle, amount, { side }, { reversed = false }) {
      const target = harmful === reversed ? side : foeOf(side);
      if (harmful && !reversed && spendStack(battle, target, 'stop-status')) return;
      changeStatus(battle, target, id, amount);
    },
    text({ amount, effect: { reversed }, say }) {
      const verb = harmful
        ? reversed
          ? 'suffer'
          : 'inflict'
        : reversed
          ? say('it gains', 'you gain')
          : 'gain';
      return `${verb} ${amount} ${capitalised(id)}`;
    },
    price,
    role,
    max,
    scaling,
    moveKind: harmful ? 'debuff' : 'buff',
  };
}

export type Op = keyof typeof PLAIN_EFFECTS | StatusId;

export const EFFECTS: Record<Op, EffectRule> = {
  ...PLAIN_EFFECTS,
  ...(Object.fromEntries(STATUS_IDS.map((id) => [id, statusEffect(id)])) as Record<StatusId, EffectRule>),
};

export const OPS = Object.keys(EFFECTS) as Op[];

interface KeywordRule {
  term: Term;
  /** Multiplies the price of the card's effects. */
  factor: number;
  pierces?: true;
  /** `through` is the HP that the hit took. */
  afterHit?: (battle: Battle, side: Side, through: number) => void;
}

const keyword = (rule: KeywordRule): KeywordRule => rule;

/** The generator hashes a keyword's place here, so a new one goes last. */
export const KEYWORDS = {
  opener: keyword({ term: ['sunrise', 'Starts the battle in your hand.'], factor: 1.03 }),
  fleeting: keyword({
    term: ['feather', 'Is discarded if it is still in your hand when your turn ends.'],
    factor: 0.82,
  }),
  rebound: keyword({
    term: ['return-arrow', 'Goes to the bottom of your deck when played, not to the discard pile.'],
    factor: 1.12,
  }),
  pierce: keyword({
    term: ['piercing-sword', 'Its hits ignore Block and Hide.'],
    factor: 1.18,
    pierces: true,
  }),
  leech: keyword({
    term: ['fangs', 'Heals you for half the HP that each of its hits takes.'],
    factor: 1.45,
    afterHit: (battle, side, through) => heal(battle, side, Math.floor(through / 2)),
  }),
};

export type KeywordId = keyof typeof KEYWORDS;

export const KEYWORD_IDS = Object.keys(KEYWORDS) as KeywordId[];
