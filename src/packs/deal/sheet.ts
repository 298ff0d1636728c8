import { CardmillError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import { type Card, hasAspect } from '../card.ts';
import type { SheetSource } from '../plan/types.ts';
import type { Dealer } from './dealers.ts';
import {
  FixedUrn,
  ShrinkingUrn,
  sampleDistinct,
  sampleSystematically,
  shuffleRange,
  weightsAvoiding,
} from './sampling.ts';

const TRIES_TO_MISS_AVOIDED = 8;

type Draw = (random: Random, picks: Int32Array) => void;

/** Weighted draws that remember nothing, so runs share one sheet and bring their own randomness. */
export class Sheet {
  private readonly source: SheetSource;
  private readonly cards: readonly Card[];
  private readonly urn: FixedUrn;
  private readonly drawsByCount: Draw[] = [];

  constructor(source: SheetSource, cards: readonly Card[]) {
    this.source = source;
    this.cards = cards;
    this.urn = new FixedUrn(source.entries.map((entry) => entry.copies));
  }

  dealer(random: Random): Dealer {
    return { deal: (count, picks, avoid) => this.deal(count, random, picks, avoid) };
  }

  private deal(count: number, random: Random, picks: Int32Array, avoid?: (entry: number) => boolean): void {
    this.drawsByCount[count] ??= this.source.balance.length > 0 ? this.balanced(count) : this.plain(count);
    for (let tries = 0; tries < TRIES_TO_MISS_AVOIDED; tries++) {
      this.drawsByCount[count](random, picks);
      if (!avoid || !picks.subarray(0, count).some(avoid)) return;
    }
    picks.set(
      sampleSystematically(weightsAvoiding(this.urn.weights, avoid!), { count, unique: true }, random),
    );
  }

  private sample(urn: FixedUrn, count: number, random: Random, picks: Int32Array, from: number): void {
    if (this.source.unique) sampleDistinct(urn, count, random, picks, from);
    else for (let at = from; at < from + count; at++) picks[at] = urn.pick(random);
  }

  private plain(count: number): Draw {
    return (random, picks) => this.sample(this.urn, count, random, picks, 0);
  }

  /**
   * Each promised colour gets one card. The spare places go to the groups by what each is still owed of its
   * rate, so colourless and multicolour cards get back what the promised places took from them.
   */
  private balanced(count: number): Draw {
    const { promised, groups } = balanceFor(this.source, this.cards, count);
    const { weights, total } = this.urn;
    const urns = groups.map((members) => new FixedUrn(members.map((entry) => weights[entry]!)));
    const assured = Int32Array.from(groups, (_, group) => (group < promised.length ? 1 : 0));
    const owed = new FixedUrn(urns.map((urn, group) => count * urn.total - assured[group]! * total));
    const spare = count - promised.length;

    const unique = this.source.unique;
    if (unique && urns.some((urn, group) => (assured[group]! + spare) * urn.heaviest > urn.total)) {
      // Some group is too small to take every spare place and still keep its cards' rates.
      return (random, picks) => picks.set(sampleSystematically(weights, { count, unique, groups }, random));
    }

    const places = new Int32Array(groups.length);
    return (random, picks) => {
      for (let group = 0; group < places.length; group++) places[group] = assured[group]!;
      for (let place = 0; place < spare; place++) places[owed.pick(random)]!++;
      for (let group = 0, at = 0; group < places.length; group++) {
        const members = groups[group]!;
        this.sample(urns[group]!, places[group]!, random, picks, at);
        for (const end = at + places[group]!; at < end; at++) picks[at] = members[picks[at]!]!;
      }
      shuffleRange(picks, 0, count, random);
    };
  }
}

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

export interface Balance {
  /** The colours that a slot of this size can always hold while every card keeps its rate. */
  promised: string[];
  /** The entries that stand for each promised colour, then all the others. */
  groups: number[][];
  /** The other colours, with the weight that could stand for them. */
  short: { aspect: string; weight: number }[];
}

/** A colour can be promised when its cards come once a slot on average anyway. */
export function balanceFor(source: SheetSource, cards: readonly Card[], count: number): Balance {
  const { entries } = source;
  const total = sum(entries.map((entry) => entry.copies));
  const colours = entries.map(({ card }) =>
    source.balance.filter((aspect) => hasAspect(cards[card]!, aspect)),
  );
  const free = new Set(entries.keys());
  const balance: Balance = { promised: [], groups: [], short: [] };

  const singles = source.balance.map((aspect) => {
    const members = [...free].filter(
      (entry) => colours[entry]!.length === 1 && colours[entry]![0] === aspect,
    );
    return { aspect, members, weight: sum(members.map((entry) => entries[entry]!.copies)) };
  });
  for (const colour of singles.sort((one, other) => one.weight - other.weight)) {
    // Cards of several colours are called on only where single-colour cards are too few.
    for (const entry of free) {
      if (colour.weight * count >= total) break;
      if (colours[entry]!.length < 2 || !colours[entry]!.includes(colour.aspect)) continue;
      colour.members.push(entry);
      colour.weight += entries[entry]!.copies;
    }
    if (colour.weight * count < total) {
      balance.short.push({ aspect: colour.aspect, weight: colour.weight });
      continue;
    }
    balance.promised.push(colour.aspect);
    balance.groups.push(colour.members);
    for (const entry of colour.members) free.delete(entry);
  }
  balance.groups.push([...free]);
  return balance;
}
