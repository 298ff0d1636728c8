/** Compares a card with what an older fitter made of the same chances, and has a greedy fitter to stand in for one. */

import { type BuiltCard, type Chances, COLUMNS, chanceOf, D20 } from './card.ts';
import { type FitProblem, type Layout, makeCell, NONE, ROWS, unitsOf, WEIGHTS } from './fit/layout.ts';
import { makeFitProblem } from './fit/problem.ts';
import type { Vocabulary } from './vocabulary.ts';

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

export interface OutcomeComparison {
  outcome: string;
  raw: number;
  old: number;
  new: number;
}

export interface Comparison {
  name: string;
  kind: string;
  outcomes: OutcomeComparison[];
  /** The furthest that any outcome lies from its raw chances. */
  worstOld: number;
  worstNew: number;
}

/** What the greedy baseline makes of a card's raw chances. */
export function greedyChances(
  { kind, raw }: Pick<BuiltCard, 'kind' | 'raw'>,
  vocabulary: Vocabulary,
): Chances {
  const all = vocabulary.kinds.find(({ name }) => name === kind)!.outcomes;
  const outcomes = all.filter(({ id }) => chanceOf(raw, id) > 0);
  const whole = outcomes.map(({ redirect }) => redirect === true);
  const chances = outcomes.map(({ id }) => raw[id]!);
  const units = unitsOf(fitGreedily(makeFitProblem(outcomes, chances, whole, 0)), outcomes.length);
  return Object.fromEntries(outcomes.map(({ id }, at) => [id, units[at]! / D20]));
}

/** A card's raw and fitted chances beside what an older fitter made of them. */
export function compareCard({ name, kind, raw, fitted }: BuiltCard, old: Chances): Comparison {
  const ids = new Set([fitted, raw, old].flatMap(Object.keys));
  const outcomes = [...ids].map((outcome) => ({
    outcome,
    raw: chanceOf(raw, outcome),
    old: chanceOf(old, outcome),
    new: chanceOf(fitted, outcome),
  }));
  const worst = (fitter: 'old' | 'new') =>
    Number(Math.max(...outcomes.map((each) => Math.abs(each[fitter] - each.raw))).toFixed(6));
  return { name, kind, outcomes, worstOld: worst('old'), worstNew: worst('new') };
}
