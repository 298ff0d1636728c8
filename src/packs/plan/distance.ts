import { sum } from '../../core/stats.ts';
import { numberOf } from '../recipe/filter.ts';
import { counted, type Planning } from './planning.ts';
import type { DistanceSource } from './types.ts';

/** Half of the area under 1 ÷ (1 + x²)³ lies within this of zero. */
const MEDIAN_OF_CURVE = 0.325;
/** Weights are whole numbers out of this, so the rarest card keeps a ticket that a 53-bit draw can hit. */
const TICKETS = 2 ** 52;

/**
 * Gives each entry its weight. Within the radius the curve is a bell with thick tails. Beyond it, it falls
 * with the square of the distance, and is scaled down until the tail takes no more than half of what it may.
 * Only plain arithmetic is used, which gives the same result on every machine.
 */
export function weighByDistance(planning: Planning, source: DistanceSource, cardsAPack: number): void {
  const path = ['sources', source.name];
  const { spread, tail } = planning.recipe.sources[source.name] as { spread: number; tail: number };
  const { start, radius, entries } = source;
  const distances = entries.map(({ card }) => Math.abs(numberOf(planning.cards[card]!) - start));
  const unnumbered = entries.filter((_, at) => Number.isNaN(distances[at]));
  if (unnumbered.length > 0) {
    const { name } = planning.cards[unnumbered[0]!.card]!;
    const message = `a distance pack needs card numbers, and finds none on ${counted(unnumbered.length, 'card')}, such as ${name}`;
    throw planning.error(path, { code: 'no-number', message, cure: 'Give every card a number' });
  }

  const nearest = distances.reduce((least, distance) => Math.min(least, distance));
  const shift = nearest > radius ? nearest : 0;
  if (shift > 0) {
    source.tail = null;
    planning.warn(path, {
      code: 'nothing-near',
      message: `no available card is within ${radius} of ${start}, so the promise that packs stay that near can't hold`,
      cure: `Packs are dealt from the nearest cards, ${nearest} away; move the start, or make nearer cards available`,
    });
  }

  const bell = (distance: number) => {
    const x = (distance * MEDIAN_OF_CURVE) / spread;
    return 1 / ((1 + x * x) * (1 + x * x) * (1 + x * x));
  };
  const isFar = distances.map((distance) => distance - shift > radius);
  const curve = distances.map((distance, at) => {
    const falloff = (radius + 1) / (distance - shift);
    return isFar[at] ? bell(radius + 1) * falloff * falloff : bell(distance - shift);
  });
  const near = sum(curve.filter((_, at) => !isFar[at]));
  const far = sum(curve.filter((_, at) => isFar[at]));
  const allowed = tail / 2 / cardsAPack;
  const farScale = far > 0 ? Math.min(1, (near * allowed) / (1 - allowed) / far) : 0;
  const scale = TICKETS / (near + far * farScale);
  for (const [at, entry] of entries.entries()) {
    entry.copies = Math.max(1, Math.floor(curve[at]! * (isFar[at] ? farScale : 1) * scale));
  }
}
