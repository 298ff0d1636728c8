import type { Random } from '../../core/random.ts';
import type { DealtCard, Pack } from '../pack.ts';
import type { CardSource, MixSource, Plan } from '../plan/types.ts';
import type { Chooser, Dealer, Resumable } from './dealer.ts';
import { createChooser } from './mixes.ts';
import type { Route } from './routes.ts';
import { type SlotTooling, type Tooling, toolingOf } from './tooling.ts';

const FILLED = -1;

/** The production line of one run: its own belts, each started when it is first drawn from. */
export class Line {
  readonly random: Random;
  /** By source; only those that have started. */
  readonly started: (Resumable | undefined)[];
  private readonly plan: Plan;
  private readonly tooling: Tooling;
  private readonly mixes: (MixSource | undefined)[];
  private readonly picks: Int32Array;
  private readonly sourceAt: Int32Array;
  private readonly routeAt: Route[];
  /** What each once-a-slot mix chose for the slot being filled. */
  private readonly slotChoices = new Map<number, number>();

  constructor(plan: Plan, random: Random) {
    this.plan = plan;
    this.random = random;
    this.tooling = toolingOf(plan);
    this.started = plan.sources.map(() => undefined);
    this.mixes = plan.sources.map((source) => (source.kind === 'mix' ? source : undefined));
    this.routeAt = new Array<Route>(this.tooling.largestSlot);
    this.picks = new Int32Array(this.tooling.largestSlot);
    this.sourceAt = new Int32Array(this.tooling.largestSlot);
  }

  start(source: number): Resumable {
    const mix = this.mixes[source];
    this.started[source] = mix
      ? createChooser(mix, this.random)
      : this.tooling.createDealer(source, this.random);
    return this.started[source];
  }

  deal(run: number, pack: number): Pack {
    const { layouts, rounds } = this.tooling;
    const several = layouts.length > 1;
    const { name, size, slots } =
      layouts[several ? rounds[(pack - 1) % rounds.length]!.pick(this.random) : 0]!;
    const cards = new Array<DealtCard>(size);
    for (let index = 0, at = 0; index < slots.length; index++) {
      const slot = slots[index]!;
      if (slot.count === 1) this.fillSingle(slot, cards, at);
      else this.fill(slot, cards, at);
      at += slot.count;
    }
    return several ? { run, pack, layout: name, cards } : { run, pack, cards };
  }

  private fillSingle(slot: SlotTooling, cards: DealtCard[], at: number): void {
    const route = this.routeFor(slot, 0);
    const source = this.resolve(route.source, false);
    this.draw(source, 1, slot, cards);
    cards[at] = route.card(source, this.picks[0]!);
  }

  /** Every position learns its upgrade first, so that no card is drawn only to be replaced. */
  private fill(slot: SlotTooling, cards: DealtCard[], at: number): void {
    const { routeAt, picks } = this;
    const { count, route, upgradable } = slot;
    const { source } = route;
    let oneSource = this.mixes[source] === undefined;
    for (let index = 0; index < upgradable.length; index++) {
      const chosen = this.routeFor(slot, upgradable[index]!);
      routeAt[upgradable[index]!] = chosen;
      oneSource &&= chosen.source === source;
    }
    if (!oneSource) {
      this.fillFromSeveral(slot, cards, at);
      return;
    }
    this.draw(source, count, slot, cards);
    route.cards(source, picks, count, cards, at);
    for (let index = 0; index < upgradable.length; index++) {
      const position = upgradable[index]!;
      if (routeAt[position] !== route)
        cards[at + position] = routeAt[position]!.card(source, picks[position]!);
    }
  }

  /** Each source gives all its cards in one draw, since a sheet keeps them different only within a draw. */
  private fillFromSeveral(slot: SlotTooling, cards: DealtCard[], at: number): void {
    const { sourceAt, routeAt, picks } = this;
    const { count } = slot;
    if (this.slotChoices.size > 0) this.slotChoices.clear();
    for (let position = 0; position < count; position++) {
      if (slot.upgrades[position]!.length === 0) routeAt[position] = slot.route;
      sourceAt[position] = this.resolve(routeAt[position]!.source, true);
    }
    for (let first = 0; first < count; first++) {
      const source = sourceAt[first]!;
      if (source === FILLED) continue;
      let wanted = 0;
      for (let position = first; position < count; position++) if (sourceAt[position] === source) wanted++;
      this.draw(source, wanted, slot, cards);
      for (let position = first, pick = 0; pick < wanted; position++) {
        if (sourceAt[position] !== source) continue;
        cards[at + position] = routeAt[position]!.card(source, picks[pick++]!);
        sourceAt[position] = FILLED;
      }
    }
  }

  private routeFor(slot: SlotTooling, position: number): Route {
    const upgrades = slot.upgrades[position]!;
    for (let index = 0; index < upgrades.length; index++) {
      if (this.random.chance(upgrades[index]!.chance)) return upgrades[index]!;
    }
    return slot.route;
  }

  /** Follows mixes down to a source that holds cards. */
  private resolve(first: number, sharesSlot: boolean): number {
    let source = first;
    for (let mix = this.mixes[source]; mix; mix = this.mixes[source]) {
      const once = sharesSlot && mix.per === 'slot';
      let option = once ? this.slotChoices.get(source) : undefined;
      option ??= ((this.started[source] ?? this.start(source)) as Chooser).choose();
      if (once) this.slotChoices.set(source, option);
      source = mix.options[option]!.source;
    }
    return source;
  }

  private draw(source: number, count: number, slot: SlotTooling, cards: DealtCard[]): void {
    const dealer = (this.started[source] ?? this.start(source)) as Dealer;
    dealer.deal(count, this.picks, slot.avoids && this.alreadyHeld(source, slot, cards));
  }

  private alreadyHeld(source: number, slot: SlotTooling, cards: DealtCard[]): (entry: number) => boolean {
    const rivals = cards.filter((card) => slot.avoids === 'pack' || card.slot === slot.route.slot.name);
    const held = new Set(rivals.map((dealt) => dealt.card));
    const { entries } = this.plan.sources[source] as CardSource;
    return (entry) => held.has(this.plan.cards[entries[entry]!.card]!);
  }
}
