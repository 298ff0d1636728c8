import type { Colour, Cost } from './model.ts';

export function totalCost(cost: Cost): number {
  return cost.any + cost.pips.length;
}

/** `2CC`: two of any colour and two of the colour whose letter is C. */
export function costText(cost: Cost, colours: readonly Colour[]): string {
  const pips = cost.pips.map((pip) => colours.find(({ id }) => id === pip)?.letter).join('');
  return cost.any > 0 || !pips ? `${cost.any}${pips}` : pips;
}
