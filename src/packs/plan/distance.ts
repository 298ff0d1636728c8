/**
 * Distance sources: the further a card's number is from the start, the rarer the card.
 *
 * A server plans a hundred of these over one catalogue of thousands of cards, so a source that holds the whole list
 * keeps only an array of weights, and makes its `entries` if they are read. Dealing and `cardRates` use `weightsOf`
 * and `entryAt`, which leave them unmade.
 */
import { counted } from '../../core/words.ts';
import type { Planning } from './planning.ts';
import type { CardSource, DistanceSource, Entry } from './types.ts';

/** Half of the area under 1 ÷ (1 + x²)³ lies within this of zero. */
const MEDIAN_OF_CURVE = 0.325;
/** Weights are whole numbers out of this, so the rarest card keeps a ticket that a 53-bit draw can hit. */
const TICKETS = 2 ** 52;

/**
 * A whole weight for each card number. Within the radius the curve is a bell with thick tails. Beyond it, it
 * falls with the square of the distance, and is scaled down until the tail takes no more than half of what it
 * may. Only plain arithmetic is used, which gives the same result on every machine.
 */
function distanceWeights(
  numbers: ArrayLike<number>,
  { start, radius, spread, tail }: { start: number; radius: number; spread: number; tail: number },
  cardsPerPack: number,
): { weights: Float64Array; nearest: number } {
  let nearest = Number.POSITIVE_INFINITY;
  for (let at = 0; at < numbers.length; at++) nearest = Math.min(nearest, Math.abs(numbers[at]! - start));
  const shift = nearest > radius ? nearest : 0;
  const distanceAt = (at: number) => Math.abs(numbers[at]! - start) - shift;
  const bell = (distance: number) => {
    const x = (distance * MEDIAN_OF_CURVE) / spread;
    return 1 / ((1 + x * x) * (1 + x * x) * (1 + x * x));
  };

  const weights = new Float64Array(numbers.length);
  const edge = bell(radius + 1);
  let near = 0;
  let far = 0;
  for (let at = 0; at < weights.length; at++) {
    const distance = distanceAt(at);
    const falloff = (radius + 1) / distance;
    weights[at] = distance > radius ? edge * falloff * falloff : bell(distance);
    if (distance > radius) far += weights[at]!;
    else near += weights[at]!;
  }

  const allowed = tail / 2 / cardsPerPack;
  const farScale = far > 0 ? Math.min(1, (near * allowed) / (1 - allowed) / far) : 0;
  const scale = TICKETS / (near + far * farScale);
  for (let at = 0; at < weights.length; at++) {
    weights[at] = Math.max(1, Math.floor(weights[at]! * (distanceAt(at) > radius ? farScale : 1) * scale));
  }
  return { weights, nearest };
}

/** Sets the weights of a source's entries. One that has no entries yet holds the whole list. */
export function weighByDistance(planning: Planning, source: DistanceSource, cardsPerPack: number): void {
  const path = ['sources', source.name];
  const { spread, tail } = planning.recipe.sources[source.name] as { spread: number; tail: number };
  const { start, radius, entries } = source;
  const all = planning.index.numbers;
  const numbers = entries.length === 0 ? all : Float64Array.from(entries, ({ card }) => all[card]!);
  const { weights, nearest } = distanceWeights(numbers, { start, radius, spread, tail }, cardsPerPack);
  if (Number.isNaN(nearest)) {
    const first = numbers.findIndex(Number.isNaN);
    const { name } = planning.cards[entries[first]?.card ?? first]!;
    const message = `a distance pack needs card numbers, and finds none on ${counted(numbers.filter(Number.isNaN).length, 'card')}, such as ${name}`;
    throw planning.error(path, { code: 'no-number', message, cure: 'Give every card a number' });
  }

  if (entries.length === 0) makeEntriesLazy(source, weights);
  for (const [at, entry] of entries.entries()) entry.copies = weights[at]!;
  if (nearest <= radius) return;
  source.tail = null;
  planning.warn(path, {
    code: 'nothing-near',
    message: `no available card is within ${radius} of ${start}, so the promise that packs stay that near can't hold`,
    cure: `Packs are dealt from the nearest cards, ${nearest} away; move the start, or make nearer cards available`,
  });
}

/** By card, for each source that holds the whole list and whose entries have not been read. */
const listWeights = new WeakMap<CardSource, Float64Array>();

/** The property is enumerable, so that a plan still survives JSON and `structuredClone`. */
function makeEntriesLazy(source: DistanceSource, weights: Float64Array): void {
  let entries: Entry[] | undefined;
  const set = (given: Entry[]) => {
    listWeights.delete(source);
    entries = given;
    return given;
  };
  const get = () => entries ?? set(Array.from(weights, (copies, card) => ({ card, copies })));
  listWeights.set(source, weights);
  Object.defineProperty(source, 'entries', { enumerable: true, get, set });
}

/** Whether the source holds every available card, with no variant of its own, and its entries are unmade. */
export function hasLazyEntries(source: CardSource): boolean {
  return listWeights.has(source);
}

/** Each entry's copies. Don't write to the result. */
export function weightsOf(source: CardSource): Float64Array {
  return listWeights.get(source) ?? Float64Array.from(source.entries, (entry) => entry.copies);
}

export function entryCount(source: CardSource): number {
  return (listWeights.get(source) ?? source.entries).length;
}

export function entryAt(source: CardSource, at: number): Entry {
  const weights = listWeights.get(source);
  return weights ? { card: at, copies: weights[at]! } : source.entries[at]!;
}
