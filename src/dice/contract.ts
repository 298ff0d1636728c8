export const DEFAULT_MAX_SPLITS = 6;

export interface PlayRule {
  /** A category of the vocabulary, or one outcome's id. An outcome follows the first rule that names it. */
  category: string;
  /** The rolls of 2d6 that it would like, best first. A wish only: accuracy always comes before it. */
  rows?: readonly number[] | undefined;
  /** With `false` it takes whole cells only, and its chances are rounded to suit. */
  split?: boolean | undefined;
}

/** A card's personality: where its results sit. Only `maxSplits` and `split` can change what it rolls. */
export interface CardContract {
  name: string;
  description?: string | undefined;
  /** The most split cells in a column, from 0 to 11; 6 if absent. */
  maxSplits?: number | undefined;
  /** In order of placing: where two want the same row, the earlier has it. The rest fill what is left. */
  plays: readonly PlayRule[];
}
