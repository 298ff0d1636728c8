import type { Card } from './card.ts';

/** How recipes name the lack of any aspect. */
export const NEUTRAL = 'neutral';

export function sameName(one: string, other: string): boolean {
  return one === other || one.toLowerCase() === other.toLowerCase();
}

export function hasAspect(card: Card, aspect: string): boolean {
  if (card.aspects.length === 0) return sameName(aspect, NEUTRAL);
  return card.aspects.some((held) => sameName(held, aspect));
}
