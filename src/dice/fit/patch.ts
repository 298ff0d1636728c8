import type { Random } from '../../core/random.ts';
import type { Dealer } from './dealer.ts';
import { addCell, CELLS, firstOf, isSplit, type Layout, rowOf, secondOf } from './layout.ts';

/**
 * Picks a few cells to deal again, moves them to the front of the layout and hands them to the dealer.
 * Most share an outcome with one already picked, since unrelated cells can seldom be dealt any other way.
 */
export function liftPatch(layout: Layout, size: number, dealer: Dealer, random: Random): Layout {
  const { need, free } = dealer;
  need.fill(0);
  free.fill(0);
  for (let lifted = 0; lifted < size; lifted++) {
    const left = CELLS - lifted;
    let at = lifted + random.below(left);
    if (lifted > 0 && random.below(4) > 0) {
      for (let tries = left; tries > 0; tries--) {
        const cell = layout[at]!;
        if (need[firstOf(cell)]! > 0 || (isSplit(cell) && need[secondOf(cell)]! > 0)) break;
        at = at + 1 === CELLS ? lifted : at + 1;
      }
    }
    const cell = layout[at]!;
    layout[at] = layout[lifted]!;
    layout[lifted] = cell;
    addCell(need, cell);
    free[rowOf(cell)]!++;
  }
  return layout.slice(0, size);
}

export function layPatch(layout: Layout, patch: Layout): void {
  for (let at = 0; at < patch.length; at++) layout[at] = patch[at]!;
}
