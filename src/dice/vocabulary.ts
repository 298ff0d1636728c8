/** What can happen on a card. The builder knows nothing of any game but what a vocabulary tells it. */
export interface Outcome {
  id: string;
  /** What contracts and pairs call this outcome and its like. */
  category: string;
  /** Printed in the cell. */
  text: string;
  bold?: boolean | undefined;
  /** Settled by a further roll, so it takes whole cells only. */
  redirect?: boolean | undefined;
  /** Where the dice can't hold the chances asked for, these outcomes take the error first. */
  absorbsError?: boolean | undefined;
}

export interface CardKind {
  name: string;
  /** The number over the first of the three columns; 1 if absent. */
  firstColumn?: number | undefined;
  /** Of two results in a cell, the one listed earlier takes the low d20 numbers. */
  outcomes: readonly Outcome[];
}

export interface Vocabulary {
  kinds: readonly CardKind[];
  /** What reads well together in a split cell, by category or outcome id. A category pairs with itself. */
  pairs?: readonly (readonly [string, string])[] | undefined;
}

/** Every category, in order of first use. */
export function categoriesOf(vocabulary: Vocabulary): string[] {
  return [...new Set(vocabulary.kinds.flatMap((kind) => kind.outcomes.map((outcome) => outcome.category)))];
}

/** Contracts and pairs may name an outcome by its category or by its own id. */
export function matchesName(outcome: Outcome, name: string): boolean {
  return outcome.category === name || outcome.id === name;
}

export function hasName(vocabulary: Vocabulary, name: string): boolean {
  return vocabulary.kinds.some(({ outcomes }) => outcomes.some((outcome) => matchesName(outcome, name)));
}
