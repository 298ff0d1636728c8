/**
 * Fills packs, slot by slot. A `PackRun` holds what one run changes as it deals: its random state, belts and cubes.
 * A `CompiledPlan` holds what all runs of a plan can share.
 */
import type { Random } from '../../core/random.ts';
import { type Card, sameName } from '../card.ts';
import type { DealtCard, Pack } from '../pack.ts';
import { entryAt, entryCount } from '../plan/distance.ts';
import { type ShuffledChoice, shuffledChoicesOf, variantOf } from '../plan/draws.ts';
import type { CardSource, MixSource, Plan, PlannedSlot, PlannedUpgrade } from '../plan/types.ts';
import { Belt, BootFactory } from './belt.ts';
import { beltRules } from './belt-rules.ts';
import {
  type Chooser,
  createChooser,
  type Dealer,
  type DealerFactory,
  PrintRun,
  type Resumable,
  ShuffledChooser,
} from './dealers.ts';
import { FixedUrn } from './sampling.ts';
import { distanceFactory, sheetFactory } from './sheet.ts';

const FILLED = -1;

/** One run of packs. Each of its sources starts when it is first drawn from. */
export class PackRun {
  readonly random: Random;
  /** By source; only those that have started. */
  readonly started: (Resumable | undefined)[];
  /** By shuffled choice, likewise. */
  readonly choosers: (Chooser | undefined)[];
  private readonly plan: Plan;
  private readonly compiled: CompiledPlan;
  private readonly mixes: (MixSource | undefined)[];
  private readonly picks: Int32Array;
  private readonly sourceAt: Int32Array;
  private readonly routeAt: Route[];
  /** What each once-a-slot mix chose for the slot being filled. */
  private readonly slotChoices = new Map<number, number>();

  constructor(plan: Plan, random: Random) {
    this.plan = plan;
    this.random = random;
    this.compiled = compiledPlanOf(plan);
    this.started = plan.sources.map(() => undefined);
    this.choosers = this.compiled.choices.map(() => undefined);
    this.mixes = plan.sources.map((source) => (source.kind === 'mix' ? source : undefined));
    this.routeAt = new Array<Route>(this.compiled.largestSlot);
    this.picks = new Int32Array(this.compiled.largestSlot);
    this.sourceAt = new Int32Array(this.compiled.largestSlot);
  }

  start(source: number): Resumable {
    const mix = this.mixes[source];
    this.started[source] = mix
      ? createChooser(mix, this.random)
      : this.compiled.createDealer(source, this.random);
    return this.started[source];
  }

  get choices(): ShuffledChoice[] {
    return this.compiled.choices;
  }

  chooser(choice: number): Chooser {
    const { weights, startsAnywhere } = this.compiled.choices[choice]!;
    this.choosers[choice] ??= new ShuffledChooser(weights, startsAnywhere, this.random);
    return this.choosers[choice];
  }

  /** `round` counts from 0. */
  deal(run: number, pack: number, round: number): Pack {
    const { layouts, showsRound } = this.compiled;
    const several = layouts.length > 1;
    const { name, size, slots } = layouts[several ? this.chooseLayout(round) : 0]!;
    const cards = new Array<DealtCard>(size);
    for (let index = 0, at = 0; index < slots.length; index++) {
      const slot = slots[index]!;
      if (slot.count === 1) this.fillSingle(slot, cards, at);
      else this.fill(slot, cards, at);
      at += slot.count;
    }
    if (!several) return { run, pack, cards };
    return showsRound
      ? { run, pack, round: round + 1, layout: name, cards }
      : { run, pack, layout: name, cards };
  }

  private chooseLayout(round: number): number {
    return this.plan.layoutsBy === 'bag'
      ? this.chooser(round).choose()
      : this.compiled.rounds[round]!.pick(this.random);
  }

  private fillSingle(slot: CompiledSlot, cards: DealtCard[], at: number): void {
    const route = this.routeFor(slot, 0);
    const source = this.resolve(route.source, false);
    this.draw(source, 1, slot, cards);
    cards[at] = route.card(source, this.picks[0]!);
  }

  /** Every position learns its upgrade first, so that no card is drawn only to be replaced. */
  private fill(slot: CompiledSlot, cards: DealtCard[], at: number): void {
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
  private fillFromSeveral(slot: CompiledSlot, cards: DealtCard[], at: number): void {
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

  private routeFor(slot: CompiledSlot, position: number): Route {
    const upgrades = slot.upgrades[position]!;
    for (let index = 0; index < upgrades.length; index++) {
      const upgrade = upgrades[index]!;
      const { choice } = upgrade;
      if (choice < 0 ? this.random.chance(upgrade.chance) : this.chooser(choice).choose() === 0)
        return upgrade;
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

  private draw(source: number, count: number, slot: CompiledSlot, cards: DealtCard[]): void {
    const dealer = (this.started[source] ?? this.start(source)) as Dealer;
    dealer.deal(count, this.picks, slot.avoids && this.alreadyHeld(source, slot, cards));
  }

  private alreadyHeld(source: number, slot: CompiledSlot, cards: DealtCard[]): (entry: number) => boolean {
    const rivals = cards.filter((card) => slot.avoids === 'pack' || card.slot === slot.route.slot.name);
    const held = new Set(rivals.map((dealt) => dealt.card));
    const { entries } = this.plan.sources[source] as CardSource;
    return (entry) => held.has(this.plan.cards[entries[entry]!.card]!);
  }
}

interface CompiledSlot {
  count: number;
  route: Route;
  upgrades: Route[][];
  /** The positions that have any. */
  upgradable: number[];
  /** Which of the pack's cards its sheets must not repeat: those of every slot, or of slots named like it. */
  avoids: 'pack' | 'slot' | undefined;
}

interface CompiledPlan {
  layouts: { name: string; size: number; slots: CompiledSlot[] }[];
  rounds: FixedUrn[];
  showsRound: boolean;
  choices: ShuffledChoice[];
  largestSlot: number;
  createDealer(source: number, random: Random): Dealer;
}

const compiledPlans = new WeakMap<Plan, CompiledPlan>();

function compiledPlanOf(plan: Plan): CompiledPlan {
  if (!compiledPlans.has(plan)) compiledPlans.set(plan, compilePlan(plan));
  return compiledPlans.get(plan)!;
}

function compilePlan(plan: Plan): CompiledPlan {
  const factories: DealerFactory[] = [];
  const choices = shuffledChoicesOf(plan);
  const choiceOf = ({ name, boot }: PlannedUpgrade) =>
    boot ? choices.findIndex((choice) => choice.name === `upgrade ${name}`) : -1;
  const layouts = plan.layouts.map(({ name, slots }) => ({
    name,
    size: slots.reduce((size, slot) => size + slot.count, 0),
    slots: slots.map((slot): CompiledSlot => {
      const upgrades = slot.upgrades.map((tried) =>
        tried.map((upgrade) => new Route(plan, slot, upgrade, choiceOf(upgrade))),
      );
      return {
        count: slot.count,
        route: new Route(plan, slot),
        upgrades,
        upgradable: [...upgrades.keys()].filter((position) => upgrades[position]!.length > 0),
        avoids: slot.avoids ? (plan.uniqueSlots.length > 0 ? 'slot' : 'pack') : undefined,
      };
    }),
  }));
  return {
    layouts,
    rounds: plan.rounds.map((weights) => new FixedUrn(weights)),
    showsRound: plan.rounds.length > 1 && plan.seats > 1,
    choices,
    largestSlot: Math.max(...layouts.map((layout) => Math.max(...layout.slots.map((slot) => slot.count)))),
    createDealer(source, random) {
      factories[source] ??= dealerFactory(plan.sources[source] as CardSource, plan.cards);
      return factories[source](random);
    },
  };
}

function dealerFactory(source: CardSource, cards: readonly Card[]): DealerFactory {
  switch (source.kind) {
    case 'belt': {
      const boots = new BootFactory(beltRules(source, cards));
      return (random) => new Belt(source, boots, random);
    }
    case 'sheet':
    case 'cube':
      return sheetFactory(source, cards);
    case 'distance':
      return distanceFactory(source);
    case 'run':
      return (random) => new PrintRun(source, random);
    case 'fixed': {
      const all = [...source.entries.keys()];
      return () => ({ deal: (_, picks) => picks.set(all) });
    }
  }
}

const UNUSED = new Array<DealtCard>(0);

/** One way that a position gets its card: as its slot says, or through an upgrade. */
class Route {
  readonly source: number;
  readonly chance: number;
  /** The shuffled choice that says when an upgrade on a belt comes up; otherwise -1. */
  readonly choice: number;
  readonly slot: PlannedSlot;
  private readonly plan: Plan;
  private readonly upgrade: PlannedUpgrade | undefined;
  /** By source, then entry. Packs share these objects, which is most of why dealing is fast. */
  private readonly made: DealtCard[][];

  constructor(plan: Plan, slot: PlannedSlot, upgrade?: PlannedUpgrade, choice = -1) {
    this.source = upgrade?.source ?? slot.source;
    this.chance = upgrade?.chance ?? 1;
    this.choice = choice;
    this.slot = slot;
    this.plan = plan;
    this.upgrade = upgrade;
    this.made = plan.sources.map(() => UNUSED);
  }

  card(source: number, entry: number): DealtCard {
    return this.made[source]![entry] ?? this.make(source, entry);
  }

  /** Writes the cards for `count` picks into a pack, from position `at` on. */
  cards(source: number, picks: Int32Array, count: number, pack: DealtCard[], at: number): void {
    const made = this.made[source]!;
    for (let index = 0; index < count; index++)
      pack[at + index] = made[picks[index]!] ?? this.card(source, picks[index]!);
  }

  private make(index: number, entry: number): DealtCard {
    const source = this.plan.sources[index] as CardSource;
    const card = this.plan.cards[entryAt(source, entry).card]!;
    const variant = variantOf(this.slot, entryAt(source, entry), this.upgrade);
    const printing = card.printings.find((row) => sameName(row.variant ?? '', variant)) ?? card.printings[0];
    const dealt = { id: card.id, name: card.name, slot: this.slot.name, source: source.name, variant };
    Object.defineProperty(dealt, 'card', { value: card });
    Object.defineProperty(dealt, 'printing', { value: printing ?? { extra: card.extra } });
    if (this.made[index] === UNUSED) this.made[index] = new Array<DealtCard>(entryCount(source));
    this.made[index]![entry] = Object.freeze(dealt) as DealtCard;
    return dealt as DealtCard;
  }
}
