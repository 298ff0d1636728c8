/** Counts that are cleared in the time it took to make them, however many items there are. */
export class Counter {
  readonly of: Float64Array;
  readonly touched: Int32Array;
  /** How many of `touched` are in use. */
  size = 0;

  constructor(items: number) {
    this.of = new Float64Array(items);
    this.touched = new Int32Array(items);
  }

  add(item: number, amount = 1): number {
    const before = this.of[item]!;
    if (before === 0) this.touched[this.size++] = item;
    this.of[item] = before + amount;
    return before + amount;
  }

  clear(): void {
    while (this.size > 0) this.of[this.touched[--this.size]!] = 0;
  }
}
