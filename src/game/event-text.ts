/** A battle's events and ending in plain words, for a log. */

import { capitalised } from '../core/words.ts';
import { GLOSSARY } from './glossary.ts';
import type { CardNumber } from './model.ts';
import {
  allMoves,
  type BattleEvent,
  type BattleSetup,
  type BoardChange,
  type Outcome,
  type Roll,
  type Side,
} from './view.ts';

/** When won and when lost. A status has its own in its table. */
const ENDINGS: Partial<Record<Outcome['cause'], [won: string, lost: string]>> = {
  hit: ['You struck {name} down.', '{name} struck you down.'],
  effect: ['Your relics and rites wore {name} down.', 'You fell to a trait of {name}.'],
  self: ['{name} was its own undoing.', 'Your own card or relic cost you your last HP.'],
  scorch: ['{name} stepped on a Scorched cell.', ''],
  deck: ['', 'You had to draw from an empty deck. A bigger deck lasts longer; a sharper one wins sooner.'],
  rounds: ['', '{name} outlasted the limit of {rounds} rounds.'],
  conceded: ['', 'You gave up.'],
};

export function outcomeText({ winner, cause }: Outcome, { monster, rules }: BattleSetup): string {
  const [won, lost] = ENDINGS[cause] ?? GLOSSARY.find(({ id }) => id === cause)!.endings!;
  return (winner === 'player' ? won : lost)
    .replace('{rounds}', String(rules.roundLimit))
    .replace('{name}', () => monster.name);
}

const BOARD_CHANGES: Record<BoardChange, string> = {
  turn: 'The monster turns its card over. The roll is {roll}.',
  scorch: 'You Scorch each cell of {move}.',
  swap: 'You Swap cells on {rows}. The roll is {roll}.',
  dice: 'The dice turn to {roll}.',
  lock: 'You Lock the higher die.',
  strike: 'You Strike out {rows}. The roll slides to {roll}.',
  spread: 'An Etching Spreads to {rows}.',
  renew: 'You Renew {rows}.',
  smudge: 'Your column is Smudged on {rows}.',
  jostle: 'Your column is Jostled by a row.',
};

const DISCARD_REASONS = {
  mill: 'Milled from your deck',
  forced: 'Discarded from your hand',
  overflow: 'Discarded, as your hand is full',
  fleeting: 'Fleeting, and so discarded',
};

/** A line for the log, or nothing for an event that needs none. */
export function eventText(event: BattleEvent, setup: BattleSetup): string | undefined {
  const { monster } = setup;
  const does = (side: Side, verb: string) => (side === 'player' ? `You ${verb}` : `${monster.name} ${verb}s`);
  const names = (cards: CardNumber[]) => cards.map((card) => setup.cards[card]?.name).join(', ');
  const colour = (id: string) => setup.colours.find((entry) => entry.id === id)?.name;
  const move = (id: string) => allMoves(monster).find((entry) => entry.id === id)?.name;
  const cell = (roll: Roll) => `${roll.dice[0] + roll.dice[1]} in column ${roll.column}: ${move(roll.move)}`;
  switch (event.type) {
    case 'round':
      return `Round ${event.round}.`;
    case 'phase':
      return undefined;
    case 'roll':
      return `${monster.name} rolls ${cell(event)}.`;
    case 'bend':
      return `You ${event.how} to ${cell(event)}.`;
    case 'draw':
      return `You draw ${names(event.cards)}.`;
    case 'channel':
      return `You channel ${colour(event.colour)}.`;
    case 'energy':
      return `You gain ${event.amount} ${colour(event.colour)}.`;
    case 'grow':
      return `You will generate ${event.amount} more ${colour(event.colour)}.`;
    case 'play':
      return `You play ${names([event.card])}.`;
    case 'trigger':
      if (event.source === 'trait')
        return `${monster.name} ${event.when === 'half' ? 'is roused' : 'reacts'}.`;
      if (event.source === 'rite') return `${names([event.id])} takes effect.`;
      return `${setup.relics.find(({ id }) => id === event.id)?.name} takes effect.`;
    case 'move':
      return `${monster.name} uses ${move(event.move)}.`;
    case 'damage': {
      const cause = ['hit', 'effect', 'self'].includes(event.cause) ? '' : ` to ${capitalised(event.cause)}`;
      if (event.amount === 0) return `${does(event.target, 'block')} all ${event.blocked} damage.`;
      const blocked = event.blocked > 0 ? ` (${event.blocked} blocked)` : '';
      return `${does(event.target, 'lose')} ${event.amount} HP${cause}${blocked}.`;
    }
    case 'heal':
      return `${does(event.target, 'heal')} ${event.amount} HP.`;
    case 'block':
      return event.amount > 0 ? `${does(event.target, 'gain')} ${event.amount} Block.` : undefined;
    case 'status':
      if (event.amount < 0) return undefined;
      return `${does(event.target, 'gain')} ${event.amount} ${capitalised(event.status)}.`;
    case 'negated':
      return event.by === 'veil' ? 'Veil turns the hit aside.' : 'Ward stops a status.';
    case 'token':
      return `You gain ${event.amount} ${capitalised(event.token)}${event.amount === 1 ? '' : 's'}.`;
    case 'discard':
      return `${DISCARD_REASONS[event.cause]}: ${names(event.cards)}.`;
    case 'restore':
      return `Restored to your deck: ${names(event.cards)}.`;
    case 'etching':
      return `Your Etching on row ${event.row} plays ${names([event.card])}.`;
    case 'board':
      return BOARD_CHANGES[event.how]
        .replace('{rows}', `row${event.rows.length > 1 ? 's' : ''} ${event.rows.join(', ')}`)
        .replace('{roll}', () => cell(event.roll))
        .replace('{move}', () => move(event.roll.move)!);
    case 'end':
      return outcomeText(event, setup);
  }
}
