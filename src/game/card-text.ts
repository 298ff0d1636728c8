import { capitalised } from '../core/words.ts';
import {
  type Condition,
  type Count,
  type Effect,
  HARMFUL,
  type KeywordId,
  type Moment,
  type Op,
  PROTECTIVE,
  type Trigger,
} from './effects.ts';
import type { CardType, Colour, GameCard } from './model.ts';

/** Rules text, generated from effects so that the two can't drift apart. */

export interface Wording {
  /** Whose effects they are. Either way "you" is the player and "it" is the monster. */
  voice: 'player' | 'monster';
  colours?: readonly Colour[];
  /** The ids of the card's own colours. */
  own?: readonly string[];
}

/** One phrase for both voices, or the player's and then the monster's. */
type Phrase = string | [string, string];

const CONDITION_TEXT: Record<Condition, Phrase> = {
  high: 'On 8 or more',
  low: 'On 6 or less',
  seven: 'On a 7',
  even: 'On an even roll',
  odd: 'On an odd roll',
  bent: 'If the roll is Bent',
  attacking: 'If it will attack',
  calm: 'If it won’t attack',
  first: ['As your first card', 'If you played no card'],
  combo: 'Combo',
  devoted: 'Devoted',
  guarded: ['If you have Block', 'If it has Block'],
  wounded: ['If you are Wounded', 'If it is Wounded'],
  finishing: ['If it is Wounded', 'If you are Wounded'],
  deep: 'Deep',
  burning: ['If it has Burn', 'If you have Burn'],
  poisoned: ['If it has Poison', 'If you have Poison'],
  bleeding: ['If it has Bleed', 'If you have Bleed'],
};

const COUNT_TEXT: Record<Exclude<Count, 'devotion'>, Phrase> = {
  roll: 'pip~ rolled',
  round: 'round~ so far',
  played: ['earlier card~ this turn', 'card~ you played this turn'],
  hand: 'card~ in your hand',
  discard: 'discarded card~',
  bends: 'Bend~ this battle',
  colours: 'colour~ you generate',
  block: ['Block you have', 'Block it has'],
  wounds: ['HP you are missing', 'HP it is missing'],
  thorns: ['Thorns you have', 'Thorns it has'],
  burn: ['Burn it has', 'Burn you have'],
  poison: ['Poison it has', 'Poison you have'],
  bleed: ['Bleed it has', 'Bleed you have'],
  doom: ['Doom it has', 'Doom you have'],
};

const MOMENT_TEXT: Record<Moment, Phrase> = {
  battle: 'As a battle starts',
  round: 'Each round',
  attack: 'After you play an attack',
  spell: 'After you play a non-attack',
  bend: 'After you Bend the roll',
  hurt: ['When a hit hurts you', 'When a hit hurts it'],
  half: ['When you are first Wounded', 'When it is first Wounded'],
};

function say(phrase: Phrase, { voice }: Wording): string {
  return typeof phrase === 'string' ? phrase : phrase[voice === 'player' ? 0 : 1];
}

function colourName(id: string | undefined, { colours, own = [] }: Wording): string | undefined {
  const wanted = id ?? (own.length === 1 ? own[0] : undefined);
  return colours?.find((colour) => colour.id === wanted)?.name;
}

function action(
  { op, amount: count, times = 1, reversed, colour }: Effect,
  wording: Wording,
  again: boolean,
): string {
  const plural = count === 1 ? '' : 's';
  const amount = again ? `${count} more` : count;
  switch (op) {
    case 'damage':
      return `deal ${amount} damage${times === 1 ? '' : times === 2 ? ' twice' : ` ${times} times`}`;
    case 'heal':
      return `heal ${amount}`;
    case 'lose':
      return `lose ${amount} HP`;
    case 'draw':
      return `draw ${amount} card${plural}`;
    case 'cleanse':
      return 'Cleanse';
    case 'shatter':
      return say(['break its Block', 'break your Block'], wording);
    case 'mill':
      return say([`Mill ${amount}`, `Mill ${amount} from your deck`], wording);
    case 'discard':
      return `${say(['', 'you '], wording)}discard ${amount} card${plural} at random`;
    case 'restore':
      return `Restore ${amount}`;
    case 'energy':
      return `gain ${amount} ${colourName(colour, wording) ?? 'energy'}`;
    case 'grow':
      return `Grow ${amount} ${colourName(colour, wording) ?? 'energy'}`;
    case 'nudge':
    case 'shift':
    case 'reroll':
      return `gain ${amount} ${capitalised(op)}${plural}`;
    case 'block':
      return `gain ${amount} Block`;
    default: {
      const stacks = `${amount} ${capitalised(op)}`;
      if (HARMFUL.includes(op)) return `${reversed ? 'suffer' : 'inflict'} ${stacks}`;
      return `${reversed ? say(['it gains', 'you gain'], wording) : 'gain'} ${stacks}`;
    }
  }
}

function clause(effect: Effect, wording: Wording, again: boolean): string {
  const { per, every = 1 } = effect;
  if (!per) return action(effect, wording, again);
  const colour = per === 'devotion' && colourName(undefined, wording);
  const unit =
    per === 'devotion'
      ? colour
        ? `${colour} you generate`
        : 'Devotion'
      : say(COUNT_TEXT[per], wording).replace('~', every === 1 ? '' : 's');
  return `${action(effect, wording, again)} per ${every === 1 ? '' : `${every} `}${unit}`;
}

/** Effects that always happen stand alone; neighbours with one condition share a sentence. */
function sentences(effects: readonly Effect[], wording: Wording): string[] {
  const made: string[] = [];
  effects.forEach((effect, at) => {
    // Without "more", a second amount would read as taking the place of the first.
    const again =
      at > 0 &&
      effects.findIndex(({ op, reversed }) => op === effect.op && reversed === effect.reversed) < at;
    const text = clause(effect, wording, again);
    if (!effect.if) made.push(text);
    else if (effects[at - 1]?.if === effect.if) made.push(`${made.pop()} and ${text}`);
    else made.push(`${say(CONDITION_TEXT[effect.if], wording)}: ${text}`);
  });
  return made;
}

export function effectsText(effects: readonly Effect[], wording: Wording): string {
  if (effects.length === 0) return 'Nothing happens.';
  return `${sentences(effects, wording).map(capitalised).join('. ')}.`;
}

export function triggerText({ when, effects }: Trigger, wording: Wording): string {
  const parts = sentences(effects, wording).map((text, at) => {
    const isLabel = /^(Combo|Devoted|Deep):/.test(text);
    const lowered = isLabel ? `if ${text}` : text.replace(/^(On|If|As)\b/, (word) => word.toLowerCase());
    if (at === 0) return lowered;
    return effects.some((effect) => effect.if) ? `; ${lowered}` : ` and ${lowered}`;
  });
  return `${say(MOMENT_TEXT[when], wording)}, ${parts.join('')}.`;
}

export function cardText(
  card: Pick<GameCard, 'colours' | 'effects' | 'trigger'> & { keywords: readonly KeywordId[] },
  colours: readonly Colour[],
): string {
  const wording: Wording = { voice: 'player', colours, own: card.colours };
  const parts = card.keywords.map((keyword) => `${capitalised(keyword)}.`);
  if (card.effects.length > 0) parts.push(effectsText(card.effects, wording));
  if (card.trigger) parts.push(triggerText(card.trigger, wording));
  return parts.join(' ');
}

/** A card that deals damage at all is an attack; otherwise its first effect decides. */
export function cardTypeOf({ effects, trigger }: Pick<GameCard, 'effects' | 'trigger'>): CardType {
  if (trigger) return 'rite';
  if (effects.some(({ op }) => op === 'damage')) return 'attack';
  const { op, reversed } = effects[0]!;
  if ((HARMFUL as readonly Op[]).includes(op)) return reversed ? 'trick' : 'hex';
  return PROTECTIVE.includes(op) ? 'guard' : 'trick';
}
