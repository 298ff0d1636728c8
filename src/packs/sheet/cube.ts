import { CardmillError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import type { Dealer } from '../deal/dealer.ts';
import type { SheetSource } from '../plan/types.ts';
import { type Balance, balanceFor } from './balance.ts';
import { sampleDistinct, sampleSystematically, weightsAvoiding } from './sampling.ts';
import { ShrinkingUrn } from './urns.ts';

/** A finite pile. Drawing by the copies left keeps every card's rate the same from first pack to last. */
export class Cube implements Dealer {
  private readonly source: SheetSource;
  private readonly cards: readonly Card[];
  private readonly random: Random;
  private readonly pile: ShrinkingUrn;
  private readonly balanceByCount: Balance[] = [];
  private kindsLeft: number;

  constructor(source: SheetSource, cards: readonly Card[], random: Random) {
    this.source = source;
    this.cards = cards;
    this.random = random;
    this.pile = new ShrinkingUrn(Float64Array.from(source.entries, (entry) => entry.copies));
    this.kindsLeft = source.entries.length;
  }

  deal(count: number, picks: Int32Array, avoid?: (entry: number) => boolean): void {
    const { pile, random } = this;
    const { unique, balance } = this.source;
    if (avoid || balance.length > 0 || (unique ? this.kindsLeft : pile.total) < count) {
      picks.set(this.dealCarefully(count, avoid));
    } else if (unique && pile.heaviest > 1) {
      sampleDistinct(pile, count, random, picks, 0);
      for (let at = 0; at < count; at++) this.remove(picks[at]!);
    } else {
      for (let at = 0; at < count; at++) picks[at] = this.remove(pile.pick(random));
    }
  }

  save(): number[][] {
    return [Array.from(this.pile.weights)];
  }

  restore([left = []]: number[][]): boolean {
    this.kindsLeft = left.filter((copies) => copies > 0).length;
    return this.pile.refill(left);
  }

  private remove(entry: number): number {
    if (this.pile.weights[entry] === 1) this.kindsLeft--;
    return this.pile.remove(entry);
  }

  private dealCarefully(count: number, avoid?: (entry: number) => boolean): number[] {
    const { unique, refill } = this.source;
    const balance = this.balance(count);
    // Cards that would be left over are set aside first, in proportion, so that each colour lasts to the end.
    if (balance) this.take(this.pile.weights, this.pile.total % count, false, balance);
    const weights = avoid ? weightsAvoiding(this.pile.weights, avoid) : this.pile.weights;
    const left = unique ? weights.filter((copies) => copies > 0).length : sum(weights);
    const scarce = balance?.promised.find(
      (_, group) => count * sum(balance.groups[group]!.map((entry) => weights[entry]!)) < this.pile.total,
    );
    if (left >= count && scarce === undefined) return this.take(weights, count, unique, balance);
    if (!refill)
      throw this.ranOut(left < count ? `${left} of the ${count} that a slot needs` : undefined, scarce);

    // The last cards go out before the first come back, unless they would upset the colour balance.
    const last = balance ? [] : this.take(weights, left, unique);
    this.pile.refill();
    this.kindsLeft = this.source.entries.length;
    const avoidToo =
      unique && last.length > 0 ? (entry: number) => last.includes(entry) || !!avoid?.(entry) : avoid;
    return this.random.shuffle([...last, ...this.dealCarefully(count - last.length, avoidToo)]);
  }

  private take(weights: Float64Array, count: number, unique: boolean, balance?: Balance): number[] {
    if (count === 0) return [];
    const rules = { count, unique, groups: balance?.groups };
    return sampleSystematically(weights, rules, this.random).map((entry) => this.remove(entry));
  }

  private balance(count: number): Balance | undefined {
    if (this.source.balance.length === 0) return undefined;
    this.balanceByCount[count] ??= balanceFor(this.source, this.cards, count);
    return this.balanceByCount[count].promised.length > 0 ? this.balanceByCount[count] : undefined;
  }

  private ranOut(shortfall: string | undefined, colour: string | undefined): CardmillError {
    const cards = this.source.unique && this.pile.heaviest > 1 ? 'different cards' : 'cards';
    const cause = shortfall
      ? `its ${cards} left are ${shortfall}`
      : `too few ${colour} cards are left to balance`;
    return new CardmillError({
      code: 'ran-out',
      message: `"${this.source.name}" has run out: ${cause}`,
      cure: 'Open fewer packs, add cards, start a new run, or let it refill',
    });
  }
}
