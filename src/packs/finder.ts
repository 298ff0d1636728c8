/** How people refer to cards: short ids and full names to show, and `CardFinder` to look up what they type. */
import { groupBy } from '../core/groups.ts';
import type { Card } from './card.ts';

const MAX_READABLE_ID = 16;

/** The id where a person could read it, and for a uuid or the like, the set and number. */
export function shortId({ id, set, number }: Pick<Card, 'id' | 'set' | 'number'>): string {
  return id.length <= MAX_READABLE_ID ? id : [set, number].filter(Boolean).join(' ');
}

export function fullName({ name, subtitle }: Pick<Card, 'name' | 'subtitle'>): string {
  return subtitle ? `${name}, ${subtitle}` : name;
}

const plain = (text: string) =>
  text.trim().toLowerCase().normalize().replace(/[‘’]/g, "'").replace(/\s+/g, ' ');
const unpadded = (text: string) => plain(text).replace(/^0+(?=\d)/, '');

/** Finds cards as people refer to them. Each index is built when it is first needed. */
export class CardFinder {
  private readonly cards: readonly Card[];
  private readonly indexes = new Map<string, Map<string, Card[]>>();

  constructor(cards: readonly Card[]) {
    this.cards = cards;
  }

  /** By id, else number, else name. More than one result means that the reference is ambiguous. */
  find(reference: string): Card[] {
    return (
      this.lookUp('exact', reference, (card) => card.id) ??
      this.lookUp('id', plain(reference), (card) => plain(card.id)) ??
      this.lookUp('number', unpadded(reference), (card) => unpadded(card.number ?? '')) ??
      this.lookUp('full', plain(reference), (card) => plain(fullName(card))) ??
      this.lookUp('name', plain(reference), (card) => plain(card.name)) ??
      []
    );
  }

  private lookUp(index: string, key: string, keyOf: (card: Card) => string): Card[] | undefined {
    if (!this.indexes.has(index)) this.indexes.set(index, groupBy(this.cards, keyOf));
    return key ? this.indexes.get(index)!.get(key) : undefined;
  }
}
