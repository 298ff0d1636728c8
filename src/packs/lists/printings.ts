import { groupBy } from '../../core/groups.ts';
import { compareText } from '../../core/words.ts';
import { fold, NORMAL } from './cells.ts';
import type { Columns, Entry } from './entries.ts';

/** Columns that differ between cards, never between printings of one card. */
const STATS = ['cost', 'mana cost', 'mana_cost', 'power', 'hp', 'toughness', 'kind', 'year', 'side', 'team'];
const FIRST_CATALOGUE_NUMBER = 2000;

/** Sorts rows into cards: each group holds one card's rows, those of its Normal printing first. */
export function groupPrintings(entries: Entry[], columns: Columns, fiveDigits: boolean): Entry[][] {
  const namesakes = [...groupBy(entries, nameKey).values()];
  for (const group of namesakes) if (group.length > 1) group.sort(byPrinting);
  if (columns.variant !== undefined) return namesakes.flatMap(splitByNormals);
  const cards = namesakes.flatMap((group) => splitBy(group, traits));
  if (isCatalogue(entries, columns, fiveDigits)) return cards.flatMap((group) => splitBy(group, ownKey));
  return splitInsideMainRun(cards);
}

export function nameKey({ set, name, subtitle, type, number, id }: Entry): string {
  return `${set}\n${name ? fold(name) : `\n${number.plain}\n${id}`}\n${fold(subtitle)}\n${type}`;
}

/** What tells namesakes apart. A subtitle names a card beyond doubt, whatever rarity a reprint has. */
export function traits({ subtitle, rarity, aspects, extra, number, id }: Entry): string {
  // Real lists have slips in these columns, so they decide only where there are no numbers to go by.
  const stats = number.plain ? [] : [id, ...STATS.map((stat) => extra[stat]?.toLowerCase())];
  return (subtitle ? stats : [...stats, rarity, aspects.toSorted()]).join('\n');
}

function ownKey(entry: Entry): string {
  return entry.number.plain || traits(entry);
}

function splitBy(group: Entry[], keyOf: (entry: Entry) => string): Entry[][] {
  return group.length === 1 ? [group] : [...groupBy(group, keyOf).values()];
}

function isNormal({ variant, number }: Entry): boolean {
  return variant === NORMAL && !number.foil;
}

function byPrinting(a: Entry, b: Entry): number {
  return (
    Number(isNormal(b)) - Number(isNormal(a)) ||
    a.number.value - b.number.value ||
    compareText(a.number.plain, b.number.plain) ||
    Number(a.number.foil) - Number(b.number.foil) ||
    compareText(a.variant, b.variant) ||
    compareText(contents(a), contents(b))
  );
}

/** Decides between rows that are otherwise level, so that their order in the file never does. */
function contents({ name, subtitle, rarity, aspects, available, count, extra }: Entry): string {
  return JSON.stringify([name, subtitle, rarity, aspects, available, count, Object.entries(extra).sort()]);
}

/** A card has one Normal printing, so each starts a card, and every other row joins the one it is most like. */
function splitByNormals(group: Entry[]): Entry[][] {
  const cards = splitBy(group.filter(isNormal), ownKey);
  if (cards.length === 0) return splitBy(group, traits);
  if (cards.length === 1) return [group];
  const byNumber = new Map(cards.map((card) => [ownKey(card[0]!), card]));
  const byTraits = groupBy(cards, (card) => traits(card[0]!));
  const others = group.filter((entry) => !isNormal(entry));
  for (const run of groupBy(others, (entry) => `${entry.variant}\n${traits(entry)}`).values()) {
    const alike = byTraits.get(traits(run[0]!)) ?? cards;
    // A variant's numbers run in the same order as the Normal ones.
    for (const [rank, entry] of run.entries())
      (byNumber.get(ownKey(entry)) ?? alike[rank % alike.length]!).push(entry);
  }
  return cards;
}

/** In a catalogue the number is the card, and a name may come many times. */
function isCatalogue(entries: Entry[], columns: Columns, fiveDigits: boolean): boolean {
  if (entries.some(({ set }) => set)) return false;
  if (fiveDigits || columns.available !== undefined || (columns.type ?? columns.subtitle) === undefined)
    return true;
  return entries.some(({ number }) => number.value >= FIRST_CATALOGUE_NUMBER && number.value < Infinity);
}

/**
 * A set numbers its cards first and their reprints after them. So where no subtitle tells namesakes apart,
 * one that stands among the first numbers is a card of its own.
 */
function splitInsideMainRun(cards: Entry[][]): Entry[][] {
  return [...groupBy(cards, (card) => card[0]!.set).values()].flatMap((ofSet) => {
    const firsts = ofSet.map((card) => card[0]!.number.value).filter((value) => value <= ofSet.length);
    const last = firsts.reduce((highest, value) => Math.max(highest, value), 0);
    const isInside = (entry: Entry) => !entry.subtitle && entry.number.value <= last;
    const hasMainRun = firsts.length >= 0.9 * ofSet.length;
    if (!hasMainRun) return ofSet;
    return ofSet.flatMap((card) => splitBy(card, (entry) => ownKey(isInside(entry) ? entry : card[0]!)));
  });
}
