type Key = number | string;

const byValue = (one: Key, other: Key) => (one < other ? -1 : Number(one > other));

/** Works out each item's key once. Ties keep the order given. */
export function sortedBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
  compare = byValue,
): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((one, other) => compare(one.key, other.key))
    .map(({ item }) => item);
}

const collator = new Intl.Collator('en', { numeric: true });

/** As a reader would order them: “Card 9” before “card 10”. */
export const naturally = (one: Key, other: Key) =>
  typeof one === 'string' ? collator.compare(one, String(other)) : byValue(one, other);
