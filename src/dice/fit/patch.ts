import type { Dealer } from './dealer.ts';
import { addCell, CELLS, firstOf, isSplit, type Layout, NONE, rowOf, secondOf } from './layout.ts';
import type { Noise } from './noise.ts';

const RELATED = 0.65;

/**
 * Picks a few cells to deal again, moves them to the front of the layout and hands them to the dealer.
 * After the `first` comes a cell of the outcome `including`, if one is named. Most of the others share
 * an outcome with one already picked, since unrelated cells can seldom be dealt any other way.
 */
export function liftPatch(
  layout: Layout,
  first: number,
  size: number,
  dealer: Dealer,
  random: Noise,
  including = NONE,
): Layout {
  const { need, free } = dealer;
  for (let outcome = 0; outcome < need.length; outcome++) need[outcome] = 0;
  for (let row = 0; row < free.length; row++) free[row] = 0;
  const patch: Layout = [];
  for (let lifted = 0; lifted < size; lifted++) {
    let at = lifted === 0 ? first : lifted + random.below(CELLS - lifted);
    const seeking = including !== NONE && need[including] === 0;
    if (lifted > 0 && (seeking || random.float() < RELATED)) {
      for (let tries = CELLS - lifted; tries > 0; tries--) {
        const cell = layout[at]!;
        const fits = seeking
          ? firstOf(cell) === including || secondOf(cell) === including
          : need[firstOf(cell)]! > 0 || (isSplit(cell) && need[secondOf(cell)]! > 0);
        if (fits) break;
        at = at + 1 === CELLS ? lifted : at + 1;
      }
    }
    const cell = layout[at]!;
    layout[at] = layout[lifted]!;
    layout[lifted] = cell;
    patch.push(cell);
    addCell(need, cell);
    free[rowOf(cell)]!++;
  }
  return patch;
}

export function layPatch(layout: Layout, patch: Layout): void {
  for (let at = 0; at < patch.length; at++) layout[at] = patch[at]!;
}
