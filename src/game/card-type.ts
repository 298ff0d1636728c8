import { HARMFUL, type Op, PROTECTIVE } from './effects.ts';
import type { CardType, GameCard } from './model.ts';

/** A card that deals damage at all is an attack; otherwise its first effect decides. */
export function cardTypeOf({ effects, trigger }: Pick<GameCard, 'effects' | 'trigger'>): CardType {
  if (trigger) return 'rite';
  if (effects.some(({ op }) => op === 'damage')) return 'attack';
  const { op, reversed } = effects[0]!;
  if ((HARMFUL as readonly Op[]).includes(op)) return reversed ? 'trick' : 'hex';
  return PROTECTIVE.includes(op) ? 'guard' : 'trick';
}
