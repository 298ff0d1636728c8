/** A battle's events and ending in plain words, for a log. */
import { capitalised } from '../core/words.ts';
import type { CardNumber } from './model.ts';
import type { BattleEvent, BattleSetup, Outcome, Roll, Side } from './view.ts';

export function outcomeText({ winner, cause }: Outcome, { monster, rules }: BattleSetup): string {
  const { name } = monster;
  const [won, lost] = {
    hit: [`You struck ${name} down.`, `${name} struck you down.`],
    effect: [`Your relics and rites wore ${name} down.`, `You fell to a trait of ${name}.`],
    self: [`${name} was its own undoing.`, 'Your own card or relic cost you your last HP.'],
    thorns: [`${name} fell on your Thorns.`, `You fell on the Thorns of ${name}.`],
    burn: [`${name} fell to Burn.`, 'Burn took your last HP.'],
    poison: [`${name} fell to Poison.`, 'Poison took your last HP.'],
    bleed: [`${name} fell to Bleed.`, 'Bleed took your last HP.'],
    doom: [`${name} met its Doom.`, 'Your HP was no more than your Doom when the round began.'],
    deck: ['', 'You had to draw from an empty deck. A bigger deck lasts longer; a sharper one wins sooner.'],
    rounds: ['', `${name} outlasted the limit of ${rules.roundLimit} rounds.`],
    conceded: ['', 'You gave up.'],
  }[cause];
  return winner === 'player' ? won! : lost!;
}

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
  const move = (id: string) => monster.moves.find((entry) => entry.id === id)?.name;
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
    case 'end':
      return outcomeText(event, setup);
  }
}
