import type { Card } from '../card.ts';
import type { CardSource, Plan, PlannedSlot, PlannedUpgrade } from '../plan/types.ts';
import type { SeenCard } from './tally.ts';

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
export interface Place {
  routes: Route[];
  upgrades: PlannedUpgrade[];
  readings: Map<SeenCard, Reading>;
}

/** What a card in a place can be. An index is -1 where there is no answer, or more than one. */
export interface Reading {
  card: number;
  variant: string | undefined;
  /** Each way it can have come; none if it doesn't belong here. */
  matches: { route: Route; entry: number }[];
  source: number;
  entry: number;
  /** For each mix that it may have passed, the option chosen. */
  choices: [mix: number, option: number][];
}

export interface Shape {
  name: string;
  places: Place[];
  /** Each slot, with where it starts in the pack. */
  slots: { slot: PlannedSlot; start: number }[];
}

/** A reader's memory is bounded even if every card comes as a new object. */
const MOST_READINGS = 250_000;

export function label({ id, name }: Card): string {
  return `${id} ${name}`;
}

/** Works out from the plan alone where cards may stand, and what a card that stands there must have been. */
export class Places {
  readonly shapes: Shape[];
  /** Stands for any place, where the order of a pack is unknown. */
  readonly anywhere: Place;
  private readonly plan: Plan;
  private readonly cardById: Map<string, number>;
  private readonly entriesByCard = new Map<number, Map<number, number[]>>();

  constructor(plan: Plan) {
    this.plan = plan;
    this.cardById = new Map(plan.cards.map(({ id }, at) => [id, at]));
    const known = new Map<string, Place>();
    this.shapes = plan.layouts.map(({ name, slots }) => {
      const shape: Shape = { name, places: [], slots: [] };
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

  read(place: Place, seen: SeenCard): Reading {
    let reading = place.readings.get(seen);
    if (!reading) {
      if (place.readings.size >= MOST_READINGS) place.readings.clear();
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

  private interpret({ routes }: Place, { id, slot, source, variant }: SeenCard): Reading {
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
