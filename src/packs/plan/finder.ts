import type { Card } from '../card.ts';
import { groupBy } from '../lists/ids.ts';

export function fullName({ name, subtitle }: Card): string {
  return subtitle ? `${name}, ${subtitle}` : name;
}

const plain = (text: string) => text.trim().toLowerCase().replace(/\s+/g, ' ');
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
