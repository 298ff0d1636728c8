/**
 * Sources that draw at random. A sheet starts from all its cards for every slot, and a cube is a pile that runs down.
 * Both can balance colours, and keep twins (printings of one card, or namesakes) out of one slot.
 */
import { CardmillError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import { type Balance, balanceFor, colourGroups } from '../plan/balance.ts';
import { weightsOf } from '../plan/distance.ts';
import { mergeTwins } from '../plan/draws.ts';
import type { DistanceSource, SheetSource } from '../plan/types.ts';
import type { Dealer, DealerFactory } from './dealers.ts';
import {
  FixedUrn,
  ShrinkingUrn,
  sampleDistinct,
  sampleEveryGroup,
  sampleSystematically,
  shuffleRange,
  type Urn,
  weightsAvoiding,
} from './sampling.ts';

const TRIES_TO_MISS_AVOIDED = 8;

/** Nearly all of a distance source's weight is on a few hundred cards, so its urn needs only a small guide. */
const CARDS_PER_GUIDE_PART = 16;
const MIN_GUIDE_SIZE = 512;

type Draw = (random: Random, picks: Int32Array) => void;

/** A sheet or cube as its dealer sees it: entries are indexes into `weights`, and twins are one entry. */
interface Rules extends Pick<SheetSource, 'name' | 'unique' | 'refill'> {
  weights: Float64Array;
  /** For a slot of some size, where balance keeps every rate. */
  balanceFor?: (count: number) => Balance;
  /** Where the colours come first: the entries of each, then all the others. */
  forcedGroups?: number[][];
}

export function sheetFactory(source: SheetSource, cards: readonly Card[]): DealerFactory {
  const { name, unique, refill, forcesBalance, balance } = source;
  const merged = source.uniqueBy && mergeTwins(source, cards);
  const rules: Rules = { name, unique, refill, weights: weightsOf(merged ?? source) };
  const balances: Balance[] = [];
  if (forcesBalance) rules.forcedGroups = colourGroups(source, cards);
  else if (balance.length > 0) {
    rules.balanceFor = (count) => {
      balances[count] ??= balanceFor(source, cards, count);
      return balances[count];
    };
  }

  const sheet = source.kind === 'sheet' ? new Sheet(rules) : undefined;
  const dealer: DealerFactory = (random) => sheet?.dealer(random) ?? new Cube(rules, random);
  if (!merged) return dealer;
  const twins = merged.entries.map((entry) => entry.twins);
  const urns = twins.map((set) => new FixedUrn(set.map((entry) => source.entries[entry]!.copies)));
  return (random) =>
    sheet
      ? sheetOfTwins(dealer(random), twins, urns, random)
      : cubeOfTwins(dealer(random), twins, urns, random);
}

export function distanceFactory(source: DistanceSource): DealerFactory {
  const weights = weightsOf(source);
  const guideSize = Math.max(MIN_GUIDE_SIZE, weights.length / CARDS_PER_GUIDE_PART);
  const sheet = new Sheet({ name: source.name, unique: false, refill: false, weights }, guideSize);
  return (random) => sheet.dealer(random);
}

/** Deals different sets of twins, then one entry of each by its weight, so every entry keeps its rate. */
function sheetOfTwins(sets: Dealer, twins: number[][], urns: Pick<Urn, 'pick'>[], random: Random): Dealer {
  return {
    deal(count, picks, avoid) {
      sets.deal(count, picks, avoid && ((set) => twins[set]!.some(avoid)));
      for (let at = 0; at < count; at++) {
        const set = twins[picks[at]!]!;
        picks[at] = set[set.length > 1 ? urns[picks[at]!]!.pick(random) : 0]!;
      }
    },
  };
}

/** The same, where each set of twins is a small pile of its own. */
function cubeOfTwins(sets: Dealer, twins: number[][], full: Urn[], random: Random): Dealer {
  const piles = full.map(({ weights }) => new ShrinkingUrn(weights));
  const takers = piles.map((pile) => ({
    pick() {
      if (pile.total === 0) pile.refill();
      return pile.remove(pile.pick(random));
    },
  }));
  return {
    ...sheetOfTwins(sets, twins, takers, random),
    save: () => [...sets.save!(), ...piles.map(({ weights }) => Array.from(weights))],
    restore: ([left = [], ...inSets]) =>
      sets.restore!([left]) && piles.every((pile, set) => pile.refill(inSets[set] ?? [])),
  };
}

/** The groups that a slot of this size must take a card from, if it has room for them. */
function groupsToForce({ forcedGroups }: Rules, count: number): number[][] | undefined {
  return forcedGroups && count >= forcedGroups.length - 1 ? forcedGroups : undefined;
}

/** Weighted draws that remember nothing, so runs share one sheet and bring their own randomness. */
class Sheet {
  private readonly rules: Rules;
  private readonly urn: FixedUrn;
  private readonly drawsByCount: Draw[] = [];

  constructor(rules: Rules, guideSize?: number) {
    this.rules = rules;
    this.urn = new FixedUrn(rules.weights, guideSize);
  }

  dealer(random: Random): Dealer {
    return { deal: (count, picks, avoid) => this.deal(count, random, picks, avoid) };
  }

  private deal(count: number, random: Random, picks: Int32Array, avoid?: (entry: number) => boolean): void {
    const { rules } = this;
    const groups = groupsToForce(rules, count);
    if (groups) {
      const weights = avoid ? weightsAvoiding(rules.weights, avoid) : rules.weights;
      picks.set(sampleEveryGroup(weights, { count, unique: rules.unique, groups }, random));
      return;
    }
    this.drawsByCount[count] ??= rules.balanceFor
      ? this.balanced(count, rules.balanceFor(count))
      : this.plain(count);
    for (let tries = 0; tries < TRIES_TO_MISS_AVOIDED; tries++) {
      this.drawsByCount[count](random, picks);
      if (!avoid || !picks.subarray(0, count).some(avoid)) return;
    }
    picks.set(
      sampleSystematically(weightsAvoiding(this.urn.weights, avoid!), { count, unique: true }, random),
    );
  }

  private sample(urn: FixedUrn, count: number, random: Random, picks: Int32Array, from: number): void {
    if (this.rules.unique) sampleDistinct(urn, count, random, picks, from);
    else for (let at = from; at < from + count; at++) picks[at] = urn.pick(random);
  }

  private plain(count: number): Draw {
    return (random, picks) => this.sample(this.urn, count, random, picks, 0);
  }

  /**
   * Each promised colour gets one card. The spare places go to the groups by what each is still owed of its
   * rate, so colourless and multicolour cards get back what the promised places took from them.
   */
  private balanced(count: number, { promised, groups }: Balance): Draw {
    const { weights, total } = this.urn;
    const urns = groups.map((members) => new FixedUrn(members.map((entry) => weights[entry]!)));
    const assured = Int32Array.from(groups, (_, group) => (group < promised.length ? 1 : 0));
    const owed = new FixedUrn(urns.map((urn, group) => count * urn.total - assured[group]! * total));
    const spare = count - promised.length;

    const unique = this.rules.unique;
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
class Cube implements Dealer {
  private readonly rules: Rules;
  private readonly random: Random;
  private readonly pile: ShrinkingUrn;
  private readonly size: number;
  private kindsLeft: number;

  constructor(rules: Rules, random: Random) {
    this.rules = rules;
    this.random = random;
    this.pile = new ShrinkingUrn(rules.weights);
    this.size = this.pile.total;
    this.kindsLeft = rules.weights.length;
  }

  deal(count: number, picks: Int32Array, avoid?: (entry: number) => boolean): void {
    const { pile, random } = this;
    const { unique, balanceFor, forcedGroups } = this.rules;
    if (avoid || balanceFor || forcedGroups || (unique ? this.kindsLeft : pile.total) < count) {
      picks.set(this.dealByScan(count, avoid));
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

  /** The general case, which reads the whole pile. */
  private dealByScan(count: number, avoid?: (entry: number) => boolean): number[] {
    const { unique, refill } = this.rules;
    const balance = this.balance(count);
    // Cards that would be left over are set aside first, in proportion, so that each colour lasts to the end.
    if (balance) this.take(this.pile.weights, this.pile.total % count, false, balance);
    const weights = avoid ? weightsAvoiding(this.pile.weights, avoid) : this.pile.weights;
    const left = unique ? weights.filter((copies) => copies > 0).length : sum(weights);
    const scarce = balance?.promised.find(
      (_, group) => count * sum(balance.groups[group]!.map((entry) => weights[entry]!)) < this.pile.total,
    );
    const groups = groupsToForce(this.rules, count);
    if (groups) {
      const isGone = (group: number[]) => group.every((entry) => weights[entry] === 0);
      if (refill && this.pile.total < this.size && (left < count || groups.slice(0, -1).some(isGone))) {
        this.refill();
        return this.dealByScan(count, avoid);
      }
      if (left >= count)
        return sampleEveryGroup(weights, { count, unique, groups }, this.random).map((entry) =>
          this.remove(entry),
        );
    }
    if (left >= count && scarce === undefined) return this.take(weights, count, unique, balance);
    if (!refill)
      throw this.ranOut(left < count ? `${left} of the ${count} that a slot needs` : undefined, scarce);

    // The last cards go out before the first come back, unless they would upset the colour balance.
    const last = balance ? [] : this.take(weights, left, unique);
    this.refill();
    const avoidToo =
      unique && last.length > 0 ? (entry: number) => last.includes(entry) || !!avoid?.(entry) : avoid;
    return this.random.shuffle([...last, ...this.dealByScan(count - last.length, avoidToo)]);
  }

  private take(weights: Float64Array, count: number, unique: boolean, balance?: Balance): number[] {
    if (count === 0) return [];
    const rules = { count, unique, groups: balance?.groups };
    return sampleSystematically(weights, rules, this.random).map((entry) => this.remove(entry));
  }

  private refill(): void {
    this.pile.refill();
    this.kindsLeft = this.rules.weights.length;
  }

  private balance(count: number): Balance | undefined {
    const balance = this.rules.balanceFor?.(count);
    return balance?.promised.length ? balance : undefined;
  }

  private ranOut(shortfall: string | undefined, colour: string | undefined): CardmillError {
    const cards = this.rules.unique && this.pile.heaviest > 1 ? 'different cards' : 'cards';
    const cause = shortfall
      ? `its ${cards} left are ${shortfall}`
      : `too few ${colour} cards are left to balance`;
    return new CardmillError({
      code: 'ran-out',
      message: `"${this.rules.name}" has run out: ${cause}`,
      cure: 'Open fewer packs, add cards, start a new run, or let it refill',
    });
  }
}
