/**
 * Gathers items and hands them over together: those of one turn of the event loop, or all that came while the
 * last batch was in hand. That is what makes one flush to disk serve many players, with no timer to wait for.
 */
export class Batcher<Item, Outcome> {
  private waiting: Waiting<Item, Outcome>[] = [];
  private running: Promise<void> | undefined;
  private readonly handle: (items: Item[]) => Promise<Outcome[]>;

  constructor(handle: (items: Item[]) => Promise<Outcome[]>) {
    this.handle = handle;
  }

  add(item: Item): Promise<Outcome> {
    this.running ??= this.drain();
    return new Promise((resolve, reject) => this.waiting.push({ item, resolve, reject }));
  }

  async idle(): Promise<void> {
    while (this.running) await this.running;
  }

  private async drain(): Promise<void> {
    do {
      await new Promise(setImmediate);
      const batch = this.waiting;
      this.waiting = [];
      try {
        const outcomes = await this.handle(batch.map(({ item }) => item));
        for (let at = 0; at < batch.length; at++) batch[at]!.resolve(outcomes[at]!);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    } while (this.waiting.length > 0);
    this.running = undefined;
  }
}

interface Waiting<Item, Outcome> {
  item: Item;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}
