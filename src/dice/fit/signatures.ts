/**
 * A play's best row should show that play even where another would fill it more cheaply: HOMERUN on 7 is what
 * makes a slugger's card look like one. Sets of rows are kept as bits.
 */
import { D20 } from '../card.ts';
import type { Dealer } from './dealer.ts';
import {
  addCell,
  CELLS,
  type Cell,
  type FitProblem,
  firstOf,
  type Layout,
  makeCell,
  NONE,
  ROWS,
  rowOf,
  secondOf,
  WEIGHTS,
} from './layout.ts';
import type { Noise } from './noise.ts';
import type { Taste } from './taste.ts';

/** A bit for each row that lacks its signature result, once `patch` has replaced the layout's first cells. */
export function missingSignatures({ signers, signedRows }: Taste, layout: Layout, patch: Layout): number {
  let missing = signedRows;
  for (let at = 0; at < CELLS && missing !== 0; at++) {
    const cell = at < patch.length ? patch[at]! : layout[at]!;
    const row = rowOf(cell);
    if (((missing >> row) & 1) === 0) continue;
    if (signers[row]!.includes(firstOf(cell)) || signers[row]!.includes(secondOf(cell))) missing ^= 1 << row;
  }
  return missing;
}

/** Takes a cell of the row for the outcome out of the dealer's hands, if the patch has enough of it. */
export function sign(
  { whole }: FitProblem,
  dealer: Dealer,
  row: number,
  outcome: number,
  random: Noise,
): Cell | undefined {
  const { need } = dealer;
  const weight = WEIGHTS[row]!;
  let cut = Math.min(D20, Math.floor(need[outcome]! / weight));
  if (cut > 1 && random.below(2) === 0) cut = 1 + random.below(cut);
  const partners =
    cut === D20
      ? [NONE]
      : [...need.keys()].filter(
          (other) => other !== outcome && !whole[other] && need[other]! >= (D20 - cut) * weight,
        );
  if (cut === 0 || partners.length === 0 || (cut < D20 && whole[outcome])) return undefined;
  const cell = makeCell(row, outcome, cut, partners[random.below(partners.length)]);
  addCell(need, cell, -1);
  dealer.free[row]!--;
  return cell;
}

export function anyBit(bits: number, random: Noise): number {
  let row = random.below(ROWS);
  while (((bits >> row) & 1) === 0) row = (row + 1) % ROWS;
  return row;
}

export function bitCount(bits: number): number {
  return bits === 0 ? 0 : 1 + bitCount(bits & (bits - 1));
}
