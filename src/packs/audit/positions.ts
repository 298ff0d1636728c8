import type { Card } from '../card.ts';
import type { CardSource, Plan, PlannedSlot, PlannedUpgrade } from '../plan/types.ts';
import type { SeenCard, SeenPack } from './tally.ts';

/** One way for a card to reach a place in a pack. */
export interface Route {
  slot: PlannedSlot;
  upgrade: PlannedUpgrade | undefined;
  /** The mixes passed on the way, each with the option that it chose. */
  choices: [mix: number, option: number][];
  /** The source that holds the card. */
  source: number;
}

/** A place in a pack. Places that promise the same are one object. */
export interface Position {
  routes: Route[];
  upgrades: PlannedUpgrade[];
  readings: Map<SeenCard, CardReading>;
}

/** What a card in a place can be. An index is -1 where there is no answer, or more than one. */
export interface CardReading {
  card: number;
  variant: string | undefined;
  /** Each way it can have come; none if it doesn't belong here. */
  matches: { route: Route; entry: number }[];
  source: number;
  entry: number;
  /** For each mix that it may have passed, the option chosen. */
  choices: [mix: number, option: number][];
}

export interface LayoutPositions {
  name: string;
  places: Position[];
  /** Each slot, with where it starts in the pack. */
  slots: { slot: PlannedSlot; start: number }[];
}

/** A reader's memory is bounded even if every card comes as a new object. */
const MAX_CACHED_READINGS = 250_000;

export function label({ id, name }: Card): string {
  return `${id} ${name}`;
}

/** Works out from the plan alone where cards may stand, and what a card that stands there must have been. */
export class PackReader {
  readonly shapes: LayoutPositions[];
  /** Stands for any place, where the order of a pack is unknown. */
  readonly anywhere: Position;
  private readonly plan: Plan;
  private readonly cardById: Map<string, number>;
  private readonly entriesByCard = new Map<number, Map<number, number[]>>();

  constructor(plan: Plan) {
    this.plan = plan;
    this.cardById = new Map(plan.cards.map(({ id }, at) => [id, at]));
    const known = new Map<string, Position>();
    this.shapes = plan.layouts.map(({ name, slots }) => {
      const shape: LayoutPositions = { name, places: [], slots: [] };
      for (const slot of slots) {
        shape.slots.push({ slot, start: shape.places.length });
        for (let at = 0; at < slot.count; at++) {
          const upgrades = slot.upgrades[at] ?? [];
          const key = JSON.stringify([slot.name, slot.source, slot.variant, upgrades]);
          if (!known.has(key))
            known.set(key, { routes: this.routesTo(slot, upgrades), upgrades, readings: new Map() });
          shape.places.push(known.get(key)!);
        }
      }
      return shape;
    });
    this.anywhere = {
      routes: [...known.values()].flatMap(({ routes }) => routes),
      upgrades: [],
      readings: new Map(),
    };
  }

  read(place: Position, seen: SeenCard): CardReading {
    let reading = place.readings.get(seen);
    if (!reading) {
      if (place.readings.size >= MAX_CACHED_READINGS) place.readings.clear();
      reading = this.interpret(place, seen);
      place.readings.set(seen, reading);
    }
    return reading;
  }

  private routesTo(slot: PlannedSlot, upgrades: PlannedUpgrade[]): Route[] {
    const descend = (
      source: number,
      upgrade: PlannedUpgrade | undefined,
      choices: Route['choices'],
    ): Route[] => {
      const planned = this.plan.sources[source]!;
      if (planned.kind !== 'mix') return [{ slot, upgrade, choices, source }];
      return planned.options.flatMap((option, at) =>
        descend(option.source, upgrade, [...choices, [source, at]]),
      );
    };
    const certain = upgrades.findIndex(({ chance }) => chance >= 1);
    const ways = certain < 0 ? [...upgrades, undefined] : upgrades.slice(0, certain + 1);
    return ways
      .filter((way) => way?.chance !== 0)
      .flatMap((way) => descend(way?.source ?? slot.source, way, []));
  }

  private interpret({ routes }: Position, { id, slot, source, variant }: SeenCard): CardReading {
    const card = this.cardById.get(id) ?? -1;
    const fits = (given: string | undefined, planned: string) =>
      given === undefined || given.toLowerCase() === planned.toLowerCase();
    const matches = routes.flatMap((route) => {
      const { name, entries } = this.plan.sources[route.source] as CardSource;
      if (!fits(slot, route.slot.name) || !fits(source, name)) return [];
      return (this.entriesOf(route.source).get(card) ?? [])
        .filter((entry) =>
          fits(variant, route.upgrade?.variant ?? entries[entry]!.variant ?? route.slot.variant),
        )
        .map((entry) => ({ route, entry }));
    });
    const agreed = (values: number[]) => (new Set(values).size === 1 ? values[0]! : -1);
    const from = agreed(matches.map(({ route }) => route.source));
    const mixes = new Set(matches.flatMap(({ route }) => route.choices.map(([mix]) => mix)));
    const optionOf = (mix: number) =>
      agreed(matches.map(({ route }) => route.choices.find((choice) => choice[0] === mix)?.[1] ?? -1));
    return {
      card,
      variant,
      matches,
      source: from,
      entry: from < 0 ? -1 : agreed(matches.map(({ entry }) => entry)),
      choices: [...mixes].map((mix) => [mix, optionOf(mix)]),
    };
  }

  private entriesOf(source: number): Map<number, number[]> {
    let byCard = this.entriesByCard.get(source);
    if (!byCard) {
      byCard = new Map();
      for (const [at, { card }] of (this.plan.sources[source] as CardSource).entries.entries()) {
        if (byCard.get(card)?.push(at) === undefined) byCard.set(card, [at]);
      }
      this.entriesByCard.set(source, byCard);
    }
    return byCard;
  }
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

/** `allowed` are the layouts that this pack may have. */
export function readPack(places: PackReader, seen: SeenPack, allowed: number[], ordered: boolean): ReadPack {
  const { cards } = seen;
  const layouts: number[] = [];
  let readings: CardReading[] | undefined;
  for (const layout of allowed) {
    const shape = places.shapes[layout]!;
    if (shape.places.length !== cards.length || (seen.layout !== undefined && seen.layout !== shape.name))
      continue;
    const inOrder = ordered ? readInOrder(places, shape, cards) : undefined;
    if (ordered ? !inOrder : !fitsInSomeOrder(places, shape, cards)) continue;
    readings ??= inOrder;
    layouts.push(layout);
  }
  // Two layouts may give one card to different sources, so neither reading can be trusted.
  const isPlaced =
    readings !== undefined && (layouts.length === 1 || readAlike(places, layouts, cards, readings));
  if (!readings || !isPlaced) readings = cards.map((card) => places.read(places.anywhere, card));
  return { seen, readings, layouts, ordered: isPlaced };
}

function readInOrder(
  places: PackReader,
  shape: LayoutPositions,
  cards: readonly SeenCard[],
): CardReading[] | undefined {
  const readings: CardReading[] = [];
  for (let at = 0; at < cards.length; at++) {
    const reading = places.read(shape.places[at]!, cards[at]!);
    if (reading.matches.length === 0) return undefined;
    readings.push(reading);
  }
  return readings;
}

function readAlike(
  places: PackReader,
  layouts: number[],
  cards: readonly SeenCard[],
  readings: CardReading[],
): boolean {
  return layouts.every((layout) =>
    places.shapes[layout]!.places.every((place, at) => places.read(place, cards[at]!) === readings[at]),
  );
}

/** Whether each card can be given a place of its own, moving earlier cards aside where it must. */
function fitsInSomeOrder(places: PackReader, shape: LayoutPositions, cards: readonly SeenCard[]): boolean {
  const holders = shape.places.map(() => -1);
  const seat = (card: number, tried: Set<number>): boolean => {
    const fits = (at: number) =>
      !tried.has(at) && places.read(shape.places[at]!, cards[card]!).matches.length > 0;
    let place = holders.findIndex((holder, at) => holder < 0 && fits(at));
    if (place < 0) place = holders.findIndex((holder, at) => fits(at) && seat(holder, tried.add(at)));
    if (place >= 0) holders[place] = card;
    return place >= 0;
  };
  return cards.every((_, card) => seat(card, new Set()));
}

/** Why a pack fits no layout. */
export function explainMisfit(
  plan: Plan,
  places: PackReader,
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
  const shapes = allowed
    .map((layout) => places.shapes[layout]!)
    .filter(({ name }) => (seen.layout ?? name) === name);
  if (shapes.length === 0) return `the layout "${seen.layout}" cannot come here`;
  const sized = shapes.filter((shape) => shape.places.length === seen.cards.length);
  if (sized.length === 0) {
    return `it has ${seen.cards.length} cards, not ${[...new Set(shapes.map((shape) => shape.places.length))].join(' or ')}`;
  }
  if (!ordered) return 'its cards cannot fill the slots in any order';
  const firstMisfit = (shape: LayoutPositions) =>
    shape.places.findIndex((place, at) => places.read(place, seen.cards[at]!).matches.length === 0);
  const at = Math.max(...sized.map(firstMisfit));
  return `${describe(at)} cannot be card ${at + 1} of a pack`;
}

/** Watches the packs of a run for one kind of promise. */
export interface Watcher {
  see(pack: ReadPack): void;
  /** A new run starts, or packs are missing from this one. */
  restart?(newRun: boolean): void;
}
