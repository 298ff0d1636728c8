/**
 * Reads packs against a plan: which layout a pack has, and for each card, which sources, upgrades and choices of mixes
 * can have put it in its position. Every check of an audit starts from these readings.
 */
import { groupBy } from '../../core/groups.ts';
import type { Card } from '../card.ts';
import type { CardSource, MixSource, Plan, PlannedSlot, PlannedUpgrade } from '../plan/types.ts';
import type { SeenCard, SeenPack } from './tally.ts';

/** One way for a card to reach a position. All the paths through mixes from `first` to `source` are one route. */
interface Route {
  slot: PlannedSlot;
  upgrade: PlannedUpgrade | undefined;
  /** How many of the position's upgrades did not come up first. */
  rank: number;
  /** The source that the slot or upgrade names. */
  first: number;
  /** The source that holds the card. */
  source: number;
}

/** A position in a pack. Positions that promise the same are one object. */
export interface Position {
  routes: Route[];
  upgrades: PlannedUpgrade[];
  /** Whether a mix that promises more than chance can lead here. */
  hasMixRules: boolean;
  readings: Map<SeenCard, CardReading>;
}

interface Choice {
  mix: number;
  option: number;
}

/** What a card in a position can be. An index is -1 where there is no answer, or more than one. */
export interface CardReading {
  card: number;
  variant: string | undefined;
  /** Each way it can have come; none if it doesn't belong here. */
  matches: { route: Route; entry: number }[];
  source: number;
  entry: number;
  /** The `rank` of its route. */
  rank: number;
  /** For each mix with rules that it may have passed, the option chosen. */
  choices: Choice[];
  /** The column that its variant is counted in; `watchCounts` fills this in. */
  column: number;
}

export interface LayoutPositions {
  name: string;
  positions: Position[];
  /** Each slot, with where it starts in the pack. */
  slots: { slot: PlannedSlot; start: number }[];
}

/** A pack, read against the plan. */
export interface ReadPack {
  seen: SeenPack;
  readings: CardReading[];
  /** The layouts that it fits; none if its contents are wrong. */
  layouts: number[];
  /** Whether the readings stand in the order of the first of those layouts. */
  ordered: boolean;
}

/** Watches the packs of a run for one kind of promise. */
export interface Watcher {
  see(pack: ReadPack): void;
  /** A new run starts, or packs are missing from this one. */
  restart?(newRun: boolean): void;
}

/** Memory is bounded even if every card comes as a new object. */
const MAX_CACHED_READINGS = 250_000;

export function label({ id, name }: Card): string {
  return `${id} ${name}`;
}

export function hasAspect({ aspects }: Card, aspect: string): boolean {
  const wanted = aspect.toLowerCase();
  return aspects.length === 0 ? wanted === 'neutral' : aspects.some((own) => own.toLowerCase() === wanted);
}

/** Counted from 0. */
export function roundOf(plan: Plan, pack: number): number {
  return Math.floor((Math.max(1, pack) - 1) / plan.seats) % plan.rounds.length;
}

/** Whether a mix promises anything of its choices beyond their rates. */
export function hasRules({ by, per }: MixSource): boolean {
  return by !== 'chance' || per === 'slot';
}

const readers = new WeakMap<Plan, PackReader>();

export function readerOf(plan: Plan): PackReader {
  if (!readers.has(plan)) readers.set(plan, new PackReader(plan));
  return readers.get(plan)!;
}

/** Works out from the plan alone where cards may stand, and what a card that stands there must have been. */
export class PackReader {
  readonly layouts: LayoutPositions[];
  /** Stands for any position, where the order of a pack is unknown. */
  readonly anywhere: Position;
  private readonly plan: Plan;
  private readonly cardById: Map<string, number>;
  /** These three are by source, and filled as needed. */
  private readonly entriesByCard: Map<number, number[]>[] = [];
  private readonly reachable: Set<number>[] = [];
  private readonly choicesBySource: Choice[][][] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    this.cardById = new Map(plan.cards.map(({ id }, at) => [id, at]));
    const known = new Map<string, Position>();
    this.layouts = plan.layouts.map(({ name, slots }) => {
      const layout: LayoutPositions = { name, positions: [], slots: [] };
      for (const slot of slots) {
        layout.slots.push({ slot, start: layout.positions.length });
        for (let at = 0; at < slot.count; at++) {
          const upgrades = slot.upgrades[at] ?? [];
          const key = JSON.stringify([slot.name, slot.source, slot.variant, upgrades]);
          if (!known.has(key)) known.set(key, this.positionOf(slot, upgrades));
          layout.positions.push(known.get(key)!);
        }
      }
      return layout;
    });
    const routes = [...known.values()].flatMap((position) => position.routes);
    this.anywhere = { routes, upgrades: [], hasMixRules: false, readings: new Map() };
  }

  read(position: Position, seen: SeenCard): CardReading {
    let reading = position.readings.get(seen);
    if (!reading) {
      if (position.readings.size >= MAX_CACHED_READINGS) position.readings.clear();
      reading = this.interpret(position, seen);
      position.readings.set(seen, reading);
    }
    return reading;
  }

  private positionOf(slot: PlannedSlot, upgrades: PlannedUpgrade[]): Position {
    const certain = upgrades.findIndex(({ chance }) => chance >= 1);
    const ways = certain < 0 ? [...upgrades, undefined] : upgrades.slice(0, certain + 1);
    const position: Position = { routes: [], upgrades, hasMixRules: false, readings: new Map() };
    for (const [rank, upgrade] of ways.entries()) {
      const first = upgrade?.source ?? slot.source;
      for (const source of this.reachableFrom(first)) {
        const planned = this.plan.sources[source]!;
        if (planned.kind !== 'mix') position.routes.push({ slot, upgrade, rank, first, source });
        else position.hasMixRules ||= hasRules(planned);
      }
    }
    return position;
  }

  /** The sources that a draw from this one can pass through or end in, itself included. */
  private reachableFrom(first: number): Set<number> {
    const source = this.plan.sources[first]!;
    const options = source.kind === 'mix' ? source.options : [];
    this.reachable[first] ??= new Set([
      first,
      ...options.flatMap((option) => [...this.reachableFrom(option.source)]),
    ]);
    return this.reachable[first];
  }

  /**
   * For each mix with rules on some path of a route: the option that all its paths take there, or -1. A mix stands after
   * its options in the plan, so a path can miss it only by a step from a later source to an earlier one. Paths may be
   * too many to list.
   */
  private choicesOn({ first, source }: Route): Choice[] {
    this.choicesBySource[first] ??= [];
    const known = this.choicesBySource[first][source];
    if (known) return known;
    const choices: Choice[] = [];
    let furthestStep = first;
    for (const index of [...this.reachableFrom(first)].sort((one, other) => other - one)) {
      const mix = this.plan.sources[index]!;
      if (mix.kind !== 'mix') continue;
      const onward = [...mix.options.keys()].filter((at) =>
        this.reachableFrom(mix.options[at]!.source).has(source),
      );
      if (onward.length > 0 && hasRules(mix))
        choices.push({ mix: index, option: furthestStep === index && onward.length === 1 ? onward[0]! : -1 });
      for (const at of onward) furthestStep = Math.min(furthestStep, mix.options[at]!.source);
    }
    this.choicesBySource[first][source] = choices;
    return choices;
  }

  private interpret({ routes, hasMixRules }: Position, { id, slot, source, variant }: SeenCard): CardReading {
    const card = this.cardById.get(id) ?? -1;
    const matches: CardReading['matches'] = [];
    for (const route of routes) {
      const held = this.plan.sources[route.source] as CardSource;
      if (!fits(slot, route.slot.name) || !fits(source, held.name)) continue;
      for (const entry of this.entriesOf(route.source).get(card) ?? []) {
        if (fits(variant, route.upgrade?.variant ?? held.entries[entry]!.variant ?? route.slot.variant))
          matches.push({ route, entry });
      }
    }
    const from = agreed(matches.map(({ route }) => route.source));
    const entry = from < 0 ? -1 : agreed(matches.map((match) => match.entry));
    const choices = agreedChoices(hasMixRules ? matches.map(({ route }) => this.choicesOn(route)) : []);
    const rank = agreed(matches.map(({ route }) => route.rank));
    return { card, variant, matches, source: from, entry, rank, choices, column: -1 };
  }

  private entriesOf(source: number): Map<number, number[]> {
    let byCard = this.entriesByCard[source];
    if (!byCard) {
      byCard = new Map();
      for (const [at, { card }] of (this.plan.sources[source] as CardSource).entries.entries()) {
        if (byCard.get(card)?.push(at) === undefined) byCard.set(card, [at]);
      }
      this.entriesByCard[source] = byCard;
    }
    return byCard;
  }
}

function fits(given: string | undefined, planned: string): boolean {
  return given === undefined || given === planned || given.toLowerCase() === planned.toLowerCase();
}

/** The value that all of them have, or -1. */
function agreed(values: number[]): number {
  return values.every((value) => value === values[0]) ? (values[0] ?? -1) : -1;
}

/** Each mix on any of some routes, with the option that all of them take there, or -1. */
function agreedChoices(routes: Choice[][]): Choice[] {
  if (routes.length === 1) return routes[0]!;
  return [...groupBy(routes.flat(), (choice) => choice.mix)].map(([mix, taken]) => ({
    mix,
    option: taken.length === routes.length ? agreed(taken.map((choice) => choice.option)) : -1,
  }));
}

/** `allowed` are the layouts that this pack may have. */
export function readPack(reader: PackReader, seen: SeenPack, allowed: number[], ordered: boolean): ReadPack {
  const { cards } = seen;
  const layouts: number[] = [];
  let readings: CardReading[] | undefined;
  for (const index of allowed) {
    const layout = reader.layouts[index]!;
    if (
      layout.positions.length !== cards.length ||
      (seen.layout !== undefined && seen.layout !== layout.name)
    )
      continue;
    const inOrder = ordered ? readInOrder(reader, layout, cards) : undefined;
    if (ordered ? !inOrder : !fitsInSomeOrder(reader, layout, cards)) continue;
    readings ??= inOrder;
    layouts.push(index);
  }
  // Two layouts may give one card to different sources, so neither reading can be trusted.
  const isPlaced =
    readings !== undefined && (layouts.length === 1 || readAlike(reader, layouts, cards, readings));
  if (!readings || !isPlaced) readings = cards.map((card) => reader.read(reader.anywhere, card));
  return { seen, readings, layouts, ordered: isPlaced };
}

function readInOrder(
  reader: PackReader,
  layout: LayoutPositions,
  cards: readonly SeenCard[],
): CardReading[] | undefined {
  const readings = new Array<CardReading>(cards.length);
  for (let at = 0; at < cards.length; at++) {
    const reading = reader.read(layout.positions[at]!, cards[at]!);
    if (reading.source < 0 && reading.matches.length === 0) return undefined;
    readings[at] = reading;
  }
  return readings;
}

function readAlike(
  reader: PackReader,
  layouts: number[],
  cards: readonly SeenCard[],
  readings: CardReading[],
): boolean {
  return layouts.every((layout) =>
    reader.layouts[layout]!.positions.every(
      (position, at) => reader.read(position, cards[at]!) === readings[at],
    ),
  );
}

/** Whether each card can be given a position of its own, moving earlier cards aside where it must. */
function fitsInSomeOrder(reader: PackReader, layout: LayoutPositions, cards: readonly SeenCard[]): boolean {
  const holders = layout.positions.map(() => -1);
  const seat = (card: number, tried: Set<number>): boolean => {
    const fits = (at: number) =>
      !tried.has(at) && reader.read(layout.positions[at]!, cards[card]!).matches.length > 0;
    let position = holders.findIndex((holder, at) => holder < 0 && fits(at));
    if (position < 0) position = holders.findIndex((holder, at) => fits(at) && seat(holder, tried.add(at)));
    if (position >= 0) holders[position] = card;
    return position >= 0;
  };
  return cards.every((_, card) => seat(card, new Set()));
}

/** Why a pack fits no layout. */
export function explainMisfit(
  plan: Plan,
  reader: PackReader,
  { seen, readings }: ReadPack,
  allowed: number[],
  ordered: boolean,
): string {
  const describe = (at: number) => {
    const { id, variant, source } = seen.cards[at]!;
    const card = plan.cards[readings[at]!.card];
    return `${card ? label(card) : id}${variant ? ` (${variant})` : ''}${source ? ` from ${source}` : ''}`;
  };
  const stranger = readings.findIndex(({ matches }) => matches.length === 0);
  if (stranger >= 0) {
    return `${describe(stranger)} ${readings[stranger]!.card < 0 ? 'is not an available card of the list' : 'cannot come in this recipe'}`;
  }
  const named = allowed
    .map((layout) => reader.layouts[layout]!)
    .filter(({ name }) => (seen.layout ?? name) === name);
  if (named.length === 0) return `the layout "${seen.layout}" cannot come here`;
  const sized = named.filter((layout) => layout.positions.length === seen.cards.length);
  if (sized.length === 0) {
    return `it has ${seen.cards.length} cards, not ${[...new Set(named.map((layout) => layout.positions.length))].join(' or ')}`;
  }
  if (!ordered) return 'its cards cannot fill the slots in any order';
  const firstMisfit = (layout: LayoutPositions) =>
    layout.positions.findIndex((position, at) => reader.read(position, seen.cards[at]!).matches.length === 0);
  const at = Math.max(...sized.map(firstMisfit));
  return `${describe(at)} cannot be card ${at + 1} of a pack`;
}
