/**
 * Builds a dice card from chances: checks them, fits the totals, then arranges the cells under a contract.
 *
 *     const card = new CardBuilder(vocabulary).build({ name, kind, chances }, contract);
 */
import { CardmillError, type Problem } from '../core/errors.ts';
import { sum } from '../core/stats.ts';
import { suggest } from '../core/suggest.ts';
import {
  type BuiltCard,
  CARD_VERSION,
  type CardRecord,
  CHANCES,
  chanceOf,
  D20,
  DEFAULT_MAX_SPLITS,
  ROLLS,
} from './card.ts';
import type { CardContract } from './contract.ts';
import { fitForAccuracy } from './fit/accuracy.ts';
import { arrange } from './fit/arrange.ts';
import { placementCosts } from './fit/costs.ts';
import { MAX_OUTCOMES, toColumns, unitsOf } from './fit/layout.ts';
import { makeFitProblem } from './fit/problem.ts';
import { type CardKind, categoriesOf, hasName, matchesName, type Vocabulary } from './vocabulary.ts';

/** How far from 108 the chances may sum and still be scaled; the sliver is for binary fractions. */
const ROUNDING_ALLOWED = 0.5 + 1e-9;

export interface BuildOptions {
  /** The most split cells in a column, in place of the contract's. */
  maxSplits?: number | undefined;
  onWarning?: ((warning: Problem) => void) | undefined;
}

/** Fits chances to 2d6 × d20. The same chances and contract give the same card on every machine. */
export class CardBuilder {
  readonly vocabulary: Vocabulary;

  constructor(vocabulary: Vocabulary) {
    for (const { name, outcomes } of vocabulary.kinds) {
      if (outcomes.length > MAX_OUTCOMES || new Set(outcomes.map(({ id }) => id)).size < outcomes.length) {
        const message = `the kind "${name}" must have at most ${MAX_OUTCOMES} outcomes, each with its own id`;
        throw new CardmillError({ code: 'bad-vocabulary', message });
      }
    }
    this.vocabulary = vocabulary;
  }

  /** Everything that would make `build` refuse this record, found without fitting it. */
  check(record: CardRecord): Problem[] {
    const fault = (code: string, cause: string, cure: string) => ({
      code,
      message: `${record.name}: ${cause}`,
      cure,
    });
    const kind = this.kindOf(record);
    if (!kind) {
      const kinds = this.vocabulary.kinds.map(({ name }) => name);
      return [
        fault(
          'unknown-kind',
          `there is no kind of card "${record.kind}"`,
          suggest(String(record.kind), kinds),
        ),
      ];
    }
    const ids = kind.outcomes.map(({ id }) => id);
    const problems = Object.entries(record.chances).flatMap(([id, chance]) => {
      if (!ids.includes(id)) {
        return fault(
          'unknown-outcome',
          `"${id}" is not an outcome on a ${kind.name}'s card`,
          suggest(id, ids),
        );
      }
      if (Number.isFinite(chance) && chance >= 0) return [];
      const what = Number.isFinite(chance) ? 'negative chances' : 'chances that are not a number';
      const cause = `"${id}" has ${what} (${typeof chance === 'object' ? JSON.stringify(chance) : chance})`;
      return fault('bad-chance', cause, 'Give a number of 0 or more');
    });
    if (problems.length > 0) return problems;
    const total = sum(Object.values(record.chances));
    if (Math.abs(total - CHANCES) <= ROUNDING_ALLOWED) return [];
    const cause = `the chances sum to ${Number(total.toFixed(4))}, not ${CHANCES}`;
    return [fault('bad-total', cause, `Make them sum to ${CHANCES}, give or take 0.5`)];
  }

  /** Without a contract the card is fitted for accuracy alone, and its results lie where they fell. */
  build(record: CardRecord, contract?: CardContract, options: BuildOptions = {}): BuiltCard {
    const maxSplits = options.maxSplits ?? contract?.maxSplits ?? DEFAULT_MAX_SPLITS;
    const problems = [...this.check(record), ...this.checkRules(contract, maxSplits)];
    if (problems.length > 0) throw new CardmillError(problems);

    const kind = this.kindOf(record)!;
    const outcomes = kind.outcomes.filter(({ id }) => chanceOf(record.chances, id) > 0);
    const chances = outcomes.map(({ id }) => record.chances[id]!);
    const whole = outcomes.map(
      (outcome) =>
        outcome.redirect === true ||
        contract?.plays.find((play) => matchesName(outcome, play.category))?.split === false,
    );
    const problem = makeFitProblem(outcomes, chances, whole, maxSplits);
    let layout = fitForAccuracy(problem);
    if (contract)
      layout = arrange(problem, layout, placementCosts(outcomes, contract, this.vocabulary.pairs));

    const fitted = unitsOf(layout, outcomes.length).map((units) => units / D20);
    for (const [at, { id }] of outcomes.entries()) {
      if (!whole[at] || Math.abs(fitted[at]! - chances[at]!) < 1e-9) continue;
      const cause = Number.isInteger(chances[at]) ? 'whole cells, and none that fit are left' : 'whole cells';
      const message = `${record.name}: "${id}" takes ${cause}, so ${chances[at]} was rounded to ${fitted[at]}`;
      options.onWarning?.({ code: 'rounded-to-whole-cells', message });
    }
    return {
      version: CARD_VERSION,
      name: record.name,
      kind: kind.name,
      contract: contract?.name ?? 'none',
      raw: Object.fromEntries(
        kind.outcomes.flatMap(({ id }) =>
          Object.hasOwn(record.chances, id) ? [[id, record.chances[id]!]] : [],
        ),
      ),
      fitted: Object.fromEntries(outcomes.flatMap(({ id }, at) => (fitted[at] ? [[id, fitted[at]]] : []))),
      columns: toColumns(layout, outcomes, kind.firstColumn ?? 1),
    };
  }

  private kindOf(record: CardRecord): CardKind | undefined {
    return this.vocabulary.kinds.find(({ name }) => name === record.kind);
  }

  private checkRules(contract: CardContract | undefined, maxSplits: number): Problem[] {
    const problems: Problem[] = [];
    const fault = (message: string, cure: string) => problems.push({ code: 'bad-contract', message, cure });
    if (!Number.isInteger(maxSplits) || maxSplits < 0 || maxSplits > ROLLS.length) {
      fault(`a column can't have ${maxSplits} splits`, `Give a whole number from 0 to ${ROLLS.length}`);
    }
    for (const { category, rows = [] } of contract?.plays ?? []) {
      const place = `the contract "${contract?.name}"`;
      if (!hasName(this.vocabulary, category)) {
        fault(
          `${place} names an unknown category, "${category}"`,
          suggest(category, categoriesOf(this.vocabulary)),
        );
      }
      if (!rows.every((roll) => ROLLS.includes(roll))) {
        fault(`${place} puts "${category}" in a row that 2d6 can't roll`, 'Use rows from 2 to 12');
      }
    }
    return problems;
  }
}
