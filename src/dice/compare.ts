import { type BuiltCard, type Chances, chanceOf, D20 } from './card.ts';
import { fitGreedily } from './fit/greedy.ts';
import { unitsOf } from './fit/layout.ts';
import { poseProblem } from './fit/problem.ts';
import type { Vocabulary } from './vocabulary.ts';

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
  const units = unitsOf(fitGreedily(poseProblem(outcomes, chances, whole, 0)), outcomes.length);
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
