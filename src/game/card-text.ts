import { capitalised } from '../core/words.ts';
import { CONDITIONS, COUNTS, MOMENTS, type Phrase } from './conditions.ts';
import { EFFECTS, type Effect, type KeywordId, type Trigger } from './effects.ts';
import type { CardType, Colour, GameCard } from './model.ts';
import { isHarmful } from './statuses.ts';

/** Rules text, generated from effects so that the two can't drift apart. */

export interface Wording {
  /** Whose effects they are. Either way "you" is the player and "it" is the monster. */
  voice: 'player' | 'monster';
  colours?: readonly Colour[];
  /** The ids of the card's own colours. */
  own?: readonly string[];
}

function say(phrase: Phrase, { voice }: Wording): string {
  return typeof phrase === 'string' ? phrase : phrase[voice === 'player' ? 0 : 1];
}

function colourName(id: string | undefined, { colours, own = [] }: Wording): string | undefined {
  const wanted = id ?? (own.length === 1 ? own[0] : undefined);
  return colours?.find((colour) => colour.id === wanted)?.name;
}

function action(effect: Effect, wording: Wording, again: boolean): string {
  return EFFECTS[effect.op].text({
    amount: again ? `${effect.amount} more` : String(effect.amount),
    s: effect.amount === 1 ? '' : 's',
    effect,
    colour: colourName(effect.colour, wording) ?? 'energy',
    say: (...phrase) => say(phrase, wording),
  });
}

function clause(effect: Effect, wording: Wording, again: boolean): string {
  const { per, every = 1 } = effect;
  if (!per) return action(effect, wording, again);
  const colour = per === 'devotion' && colourName(undefined, wording);
  const unit = colour
    ? `${colour} you generate`
    : say(COUNTS[per].text, wording).replace('~', every === 1 ? '' : 's');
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
    else made.push(`${say(CONDITIONS[effect.if].text, wording)}: ${text}`);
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
    const lowered = isLabel ? `if ${text}` : text.replace(/^(On|If|As|From)\b/, (word) => word.toLowerCase());
    if (at === 0) return lowered;
    return effects.some((effect) => effect.if) ? `; ${lowered}` : ` and ${lowered}`;
  });
  return `${say(MOMENTS[when].text, wording)}, ${parts.join('')}.`;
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
  if (isHarmful(op)) return reversed ? 'trick' : 'hex';
  return EFFECTS[op].role === 'defence' ? 'guard' : 'trick';
}
