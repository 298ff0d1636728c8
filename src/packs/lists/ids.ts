/** Ids for cards that have none, which never depend on the order of the rows. */
import { groupBy } from '../../core/groups.ts';
import { compareText, slug } from '../../core/words.ts';
import type { Card } from '../card.ts';

export function inIdOrder(cards: Card[]): Card[] {
  return cards.sort((a, b) => compareText(a.id, b.id));
}

/** The id of a card that has none, from its name and whatever else the list gives. */
export function madeUpId(...parts: (string | undefined)[]): string {
  return slug(parts.join(' ')) || 'card';
}

/** Cards whose made-up ids collide each get a suffix made from what sets them apart, whatever order they came in. */
export function separateIds(cards: Iterable<[card: { id: string }, identity: string]>): void {
  for (const twins of groupBy(cards, ([card]) => card.id).values()) {
    if (twins.length > 1) for (const [card, identity] of twins) card.id = suffixed(card.id, identity);
  }
}

export function suffixed(id: string, identity: string): string {
  return `${id}~${hash(identity)}`;
}

function hash(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low, 0x85ebca6b) ^ (high >>> 15);
  }
  return ((high >>> 20) * 2 ** 32 + (low >>> 0)).toString(36);
}
