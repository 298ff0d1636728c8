/** What a source carries from one pack to the next; sheets carry nothing. */
export interface Resumable {
  save?(): number[][];
  /** False when the numbers can't have come from `save`. */
  restore?(saved: number[][]): boolean;
}

/** One source of cards during one run. */
export interface Dealer extends Resumable {
  /** Writes `count` indexes of its entries. Only sheets and cubes are ever asked to avoid some. */
  deal(count: number, picks: Int32Array, avoid?: (entry: number) => boolean): void;
}

/** One mix during one run. */
export interface Chooser extends Resumable {
  /** An index into its options. */
  choose(): number;
}
