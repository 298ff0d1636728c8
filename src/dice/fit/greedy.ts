import { COLUMNS, D20 } from '../card.ts';
import { type FitProblem, type Layout, makeCell, NONE, ROWS, WEIGHTS } from './layout.ts';

/**
 * The baseline, as older fitters work. Each outcome in turn takes the largest exact value that a free cell offers
 * and that it still needs, and the rest of the cell goes to the neediest other outcome. It never goes back,
 * and it has no limit on splits.
 */
export function fitGreedily({ ideal, whole }: FitProblem): Layout {
  const need = ideal.map((units) => Math.round(units) | 0);
  const free = new Array<number>(ROWS).fill(COLUMNS);
  const layout: Layout = [];
  const neediestBut = (excluded: number) => {
    let found = NONE;
    for (let other = 0; other < need.length; other++) {
      if (other !== excluded && !whole[other] && (found === NONE || need[other]! > need[found]!))
        found = other;
    }
    return found;
  };
  const put = (row: number, outcome: number, cut: number) => {
    const partner = cut < D20 ? neediestBut(outcome) : NONE;
    const taken = partner === NONE ? D20 : cut;
    free[row]!--;
    need[outcome]! -= taken * WEIGHTS[row]!;
    if (partner !== NONE) need[partner]! -= (D20 - taken) * WEIGHTS[row]!;
    layout.push(makeCell(row, outcome, taken, partner));
  };

  // Whole cells are claimed first, while there are some left.
  for (let turn = 0; turn < 2 * need.length; turn++) {
    const outcome = turn % need.length;
    if (whole[outcome] !== turn < need.length) continue;
    while (need[outcome]! > 0) {
      let bestRow = NONE;
      let bestCut = 0;
      let most = 0;
      for (let row = 0; row < ROWS; row++) {
        const cut = Math.min(D20, (need[outcome]! / WEIGHTS[row]!) | 0);
        if (free[row] === 0 || cut * WEIGHTS[row]! <= most || (whole[outcome] && cut < D20)) continue;
        bestRow = row;
        bestCut = cut;
        most = cut * WEIGHTS[row]!;
      }
      if (bestRow === NONE) break;
      put(bestRow, outcome, bestCut);
    }
  }
  for (let row = 0; row < ROWS; row++) {
    while (free[row]! > 0) put(row, Math.max(0, neediestBut(NONE)), D20);
  }
  return layout;
}
