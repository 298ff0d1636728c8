import type { Plan } from '../plan/types.ts';
import { label, type Places, type Reading, type Shape } from './places.ts';
import type { SeenCard, SeenPack } from './tally.ts';

/** A pack, read against the plan. */
export interface ReadPack {
  seen: SeenPack;
  readings: Reading[];
  /** The layouts that it fits; none if its contents are wrong. */
  layouts: number[];
  /** Whether the readings stand in the order of the first of those layouts. */
  ordered: boolean;
}

/** `allowed` are the layouts that this pack may have. */
export function readPack(places: Places, seen: SeenPack, allowed: number[], ordered: boolean): ReadPack {
  const { cards } = seen;
  const layouts: number[] = [];
  let readings: Reading[] | undefined;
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

function readInOrder(places: Places, shape: Shape, cards: readonly SeenCard[]): Reading[] | undefined {
  const readings: Reading[] = [];
  for (let at = 0; at < cards.length; at++) {
    const reading = places.read(shape.places[at]!, cards[at]!);
    if (reading.matches.length === 0) return undefined;
    readings.push(reading);
  }
  return readings;
}

function readAlike(
  places: Places,
  layouts: number[],
  cards: readonly SeenCard[],
  readings: Reading[],
): boolean {
  return layouts.every((layout) =>
    places.shapes[layout]!.places.every((place, at) => places.read(place, cards[at]!) === readings[at]),
  );
}

/** Whether each card can be given a place of its own, moving earlier cards aside where it must. */
function fitsInSomeOrder(places: Places, shape: Shape, cards: readonly SeenCard[]): boolean {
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
  places: Places,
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
  const firstMisfit = (shape: Shape) =>
    shape.places.findIndex((place, at) => places.read(place, seen.cards[at]!).matches.length === 0);
  const at = Math.max(...sized.map(firstMisfit));
  return `${describe(at)} cannot be card ${at + 1} of a pack`;
}
