import type { Random } from '../../core/random.ts';
import type { Card } from '../card.ts';
import type { Dealer } from '../deal/dealer.ts';
import type { SheetSource } from '../plan/types.ts';
import { balanceFor } from './balance.ts';
import { sampleDistinct, sampleSystematically, shuffleRange, weightsAvoiding } from './sampling.ts';
import { FixedUrn } from './urns.ts';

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
