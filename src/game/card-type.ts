import { HARMFUL, type Op } from './effects.ts';
import type { CardType, GameCard } from './model.ts';

const GUARDING: readonly Op[] = [
  'block',
  'heal',
  'cleanse',
  'thorns',
  'regrowth',
  'plating',
  'hide',
  'veil',
  'ward',
];

/** A card that deals damage at all is an attack; otherwise its first effect decides. */
export function cardTypeOf({ effects, trigger }: Pick<GameCard, 'effects' | 'trigger'>): CardType {
  if (trigger) return 'rite';
  if (effects.some(({ op }) => op === 'damage')) return 'attack';
  const { op, reversed } = effects[0]!;
  if (GUARDING.includes(op)) return 'guard';
  return !reversed && (HARMFUL as readonly Op[]).includes(op) ? 'hex' : 'trick';
}
