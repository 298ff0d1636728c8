import { Random } from '../../core/random.ts';
import type { Condition, Effect, Moment, Op } from '../effects.ts';
import { effectWorth, firings } from '../power.ts';

/** A template at one amount. Cards share these, which makes a catalogue quick to build and small to hold. */
export interface Part {
  effect: Effect;
  worth: number;
  /** A hash: parts that do the same have the same key. */
  key: number;
}

/** Past these, more of an effect is wasted or degenerate. */
// biome-ignore format: a table
const MOST: Partial<Record<Op, number>> = {
  draw: 3, energy: 3, grow: 2, cleanse: 1, shatter: 1, restore: 6, nudge: 3, shift: 2, reroll: 2,
  chill: 3, exposed: 2, veil: 2, ward: 2, hide: 3, fury: 1,
};

/** An effect whose amount is yet to be chosen; with `when`, the trigger of a rite. */
export class Template {
  readonly op: Op;
  readonly if: Condition | undefined;
  readonly scales: boolean;
  readonly when: Moment | undefined;
  private readonly effect: Effect;
  private readonly least: number;
  private readonly most: number;
  private readonly base: number;
  private readonly step: number;
  private readonly parts: (Part | undefined)[] = [];
  private readonly conditional = new Map<Condition, Template>();

  /** The effect's own amount is the least that it may have. */
  constructor(effect: Effect, when?: Moment) {
    const times = when ? firings(when) : 1;
    const most = MOST[effect.op];
    this.op = effect.op;
    this.if = effect.if;
    this.scales = Boolean(effect.per);
    this.when = when;
    this.effect = effect;
    this.least = effect.amount;
    this.most = most && effect.per ? 1 : (most ?? 99);
    this.base = effectWorth(effect, 0) * times;
    this.step = effectWorth(effect, 1) * times - this.base;
  }

  under(condition: Condition): Template {
    if (!this.conditional.has(condition)) {
      this.conditional.set(condition, new Template({ ...this.effect, if: condition }, this.when));
    }
    return this.conditional.get(condition)!;
  }

  /** At the amount that comes nearest to this worth. */
  sized(worth: number): Part {
    return this.at(Math.max(this.least, Math.min(this.most, Math.round((worth - this.base) / this.step))));
  }

  at(amount = this.least): Part {
    this.parts[amount] ??= this.makePart(amount);
    return this.parts[amount];
  }

  private makePart(amount: number): Part {
    const { op, times = 1, per = '', every = 1, reversed } = this.effect;
    const fields = [op, amount, times, per, every, this.if ?? '', reversed ? 1 : 0, this.when ?? ''];
    const key = Random.fromSeed(fields.join()).below(2 ** 40);
    return { effect: { ...this.effect, amount }, worth: this.base + this.step * amount, key };
  }
}
