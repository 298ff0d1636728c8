/** Each entry's share of the cards that a source gives, and which sources have no closed form for it. */
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { type Draw, drawsOf } from '../plan/draws.ts';
import type { Plan, PlannedSlot, SheetSource } from '../plan/types.ts';
import { withoutCertain } from '../sheet/sampling.ts';

/** A smaller error in a card's rate than any simulation of it would have. */
const NEGLIGIBLE = 0.001;

type SlotDraw = Draw & { slot: PlannedSlot };

/** `byPosition` is how likely each position of the slot is to be one of the cards in question. */
export function sharesOf({ source, most }: Draw, byPosition: readonly number[]): Float64Array {
  const { length } = source.entries;
  if (source.kind === 'fixed') return steppedShares(length, length, byPosition);
  if (source.kind === 'run' && source.step > 1) return steppedShares(length, source.step, byPosition);
  const weights = Float64Array.from(source.entries, (entry) => entry.copies);
  const total = sum(weights);
  if (source.kind !== 'sheet' || !source.unique || weights.every((weight) => weight * most <= total)) {
    return weights.map((weight) => weight / total);
  }
  const rest = withoutCertain(weights, most);
  return weights.map(
    (weight) => (weight >= rest.certainFrom ? 1 : (weight * rest.count) / rest.total) / most,
  );
}

/** A slot that starts only at every so many cards has different cards at each of its positions. */
function steppedShares(length: number, step: number, byPosition: readonly number[]): Float64Array {
  const hits = new Float64Array(length);
  for (const [position, chance] of byPosition.entries()) {
    for (let start = 0; start < length && chance > 0; start += step)
      hits[(start + position) % length]! += chance;
  }
  const total = Math.ceil(length / step) * sum(byPosition);
  return hits.map((share) => share / total);
}

/** By name. Their rates have to be simulated. */
export function sourcesWithoutClosedForm(plan: Plan): Set<string> {
  const slots = plan.layouts.flatMap((layout) => layout.slots);
  const draws = slots.flatMap((slot) => drawsOf(plan, slot).map((draw) => ({ ...draw, slot })));
  const open = new Set<string>();
  for (const [source, own] of groupBy(draws, (draw) => draw.source)) {
    if ((source.kind === 'sheet' || source.kind === 'cube') && !keepsRates(source, own))
      open.add(source.name);
  }
  return open;
}

function keepsRates({ kind, unique, entries }: SheetSource, draws: SlotDraw[]): boolean {
  if (draws.some(({ slot }) => slot.avoids)) return false;
  if (!unique) return true;
  const total = sum(entries.map((entry) => entry.copies));
  const heaviest = entries.reduce((most, entry) => Math.max(most, entry.copies), 0);
  if (kind === 'sheet') return draws.every(({ most, fillsSlot }) => fillsSlot || heaviest * most <= total);

  const size = draws.reduce((largest, { most }) => Math.max(largest, most), 0);
  if (heaviest * size > total) return false;
  // Unless the pile comes out even, its last cards may hold more copies of one card than the last slots can take.
  const comesOutEven = draws.every(
    ({ most, fillsSlot, slot }) =>
      fillsSlot && most === size && (total % size === 0 || slot.balance.length > 0),
  );
  const allAlike = heaviest * entries.length === total;
  return size === 1 || comesOutEven || allAlike || (heaviest - 1) * (size / total) ** 2 < NEGLIGIBLE;
}
