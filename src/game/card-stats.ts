import type { GameCard } from './model.ts';

export interface CardStats {
  damage: number;
  block: number;
}

/** The figures on a card's face: what it deals and blocks whatever the state of the battle. */
export function cardStats({ effects }: Pick<GameCard, 'effects'>): CardStats {
  const stats = { damage: 0, block: 0 };
  for (const { op, amount, times = 1, per, if: condition } of effects) {
    if ((op === 'damage' || op === 'block') && !per && !condition) stats[op] += amount * times;
  }
  return stats;
}
