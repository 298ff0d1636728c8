/**
 * A limited deck: one built from the cards that a player opened or drafted. It names cards by id, so that it can
 * be stored apart from its list.
 *
 *     const deck = suggestDeck(format, pool);
 *     checkDeck(format, deck, pool); // [] if it is legal
 */
import type { Problem } from '../core/errors.ts';
import { sum } from '../core/stats.ts';
import { compareText } from '../core/words.ts';
import { type Card, pipsOf, sameName } from '../packs/card.ts';
import { fullName } from '../packs/finder.ts';
import type { DraftFormat } from './rules.ts';
import {
  countPips,
  DeckShape,
  type FormatTraits,
  type Identity,
  identitiesOf,
  ROLES,
  type Role,
  roleOptions,
  type Traits,
  traitsOf,
  traitsOfPool,
} from './traits.ts';

export interface LimitedDeck {
  name?: string | undefined;
  author?: string | undefined;
  leader?: string | undefined;
  base?: string | undefined;
  /** An id for each copy from the pool, without the leader and the base. */
  cards: string[];
  /** Free basic lands, by name. */
  lands?: Record<string, number> | undefined;
}

/** An entry for each copy that the player has. */
export type Pool = readonly { id: string }[];

export interface Copies {
  card: Card;
  count: number;
}

export const MAX_DECK_NAME_LENGTH = 80;

/** What a deck of this format has beside its cards: a leader, a base, both or neither. */
export const rolesIn = (format: DraftFormat): Role[] => ROLES.filter((role) => traitsOf(format).roles[role]);

/** The leaders or bases to choose from: the pool's own, then those that the rules give for free. */
export function roleChoices(format: DraftFormat, pool: Pool, role: Role): Card[] {
  const traits = traitsOf(format);
  return roleOptions(traits, traitsOfPool(traits, pool), role).map(({ card }) => card);
}

/** The names of the free basic lands; none in a game without them. */
export const basicLands = ({ rules }: DraftFormat): string[] => Object.keys(rules.deck.lands?.basics ?? {});

/** Its cards and lands, without the leader and the base. */
export const deckSize = ({ cards, lands = {} }: LimitedDeck): number =>
  cards.length + sum(Object.values(lands));

/** The pips of a card that neither the leader nor the base gives. */
export function missingAspects(card: Card, givers: readonly (Card | undefined)[]): string[] {
  const spare = givers.flatMap((giver) => (giver ? pipsOf(giver) : []));
  return pipsOf(card).filter((pip) => {
    const at = spare.findIndex((given) => sameName(pip, given));
    if (at >= 0) spare.splice(at, 1);
    return at < 0;
  });
}

function countIds(ids: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

const hasRole = ({ kind }: Traits) => kind === 'leader' || kind === 'base';

export interface DeckParts {
  leader: Card | undefined;
  base: Card | undefined;
  /** Each card once, in order of id. */
  main: Copies[];
  lands: [name: string, count: number][];
  /** The rest of the pool, without its spare leaders and bases. */
  sideboard: Copies[];
}

/** Leaves out whatever the pool doesn't hold; `checkDeck` names that. */
export function deckParts(format: DraftFormat, deck: LimitedDeck, pool: Pool): DeckParts {
  const traits = traitsOf(format);
  const playable = traitsOfPool(traits, pool).filter((card) => !hasRole(card));
  const held = [...countIds(playable.map(({ card }) => card.id))].sort(([one], [other]) =>
    compareText(one, other),
  );
  const wanted = countIds(deck.cards);
  const part = (countOf: (held: number, wanted: number) => number) =>
    held
      .map(([id, count]) => ({ card: traits.byId.get(id)!.card, count: countOf(count, wanted.get(id) ?? 0) }))
      .filter(({ count }) => count > 0);
  const chosen = (role: Role) => roleChoices(format, pool, role).find(({ id }) => id === deck[role]);
  return {
    leader: chosen('leader'),
    base: chosen('base'),
    main: part(Math.min),
    lands: Object.entries(deck.lands ?? {}).filter(
      ([name, count]) => count > 0 && basicLands(format).includes(name),
    ),
    sideboard: part((count, used) => count - used),
  };
}

/** Everything that keeps a deck from being played. */
export function checkDeck(format: DraftFormat, deck: LimitedDeck, pool: Pool): Problem[] {
  const problems: Problem[] = [];
  const fault = (code: string, message: string, cure: string) => problems.push({ code, message, cure });
  const parts = deckParts(format, deck, pool);
  for (const role of rolesIn(format)) {
    if (!parts[role]) fault(`no-${role}`, `the deck has no ${role}`, 'Choose one of those on offer');
  }
  const held = countIds(pool.map(({ id }) => id));
  for (const [id, used] of countIds(deck.cards)) {
    const traits = traitsOf(format).byId.get(id);
    const count = held.get(id) ?? 0;
    const name = traits ? fullName(traits.card) : id;
    if (traits && hasRole(traits)) {
      fault('misplaced-card', `${name} is a ${traits.kind}`, "Take it out of the deck's cards");
    } else if (used > count) {
      fault(
        'not-in-pool',
        `the deck has ${used} of ${name}, and the pool ${count}`,
        `Take out ${used - count}`,
      );
    }
  }
  for (const [name, count] of Object.entries(deck.lands ?? {})) {
    if (!basicLands(format).includes(name))
      fault('unknown-land', `${name} is not a free land`, 'Take it out');
    else if (!Number.isInteger(count) || count < 0) {
      fault('bad-land-count', `a deck can't have ${count} of ${name}`, 'Give a whole number');
    }
  }
  const [size, least] = [deckSize(deck), format.rules.deck.size];
  if (size < least) {
    fault(
      'deck-too-small',
      `the deck has ${size} of the ${least} cards that it needs`,
      `Add ${least - size}`,
    );
  }
  if ((deck.name ?? '').trim().length > MAX_DECK_NAME_LENGTH) {
    fault('name-too-long', `the name is longer than ${MAX_DECK_NAME_LENGTH} characters`, 'Shorten it');
  }
  return problems;
}

/** More than any difference in power, so that a deck leaves its colours only to reach its size. */
const OFF_COLOUR = 2;
const MAY_BE_LAND = 0.6;

function worthIn({ pips }: Identity, card: Traits): number {
  return card.power - OFF_COLOUR * countPips(card.pips & ~pips) - (card.mayBeLand ? MAY_BE_LAND : 0);
}

/** A deck to start from: the colours that the pool is best in, its best cards along a curve, and lands to match. */
export function suggestDeck(format: DraftFormat, pool: Pool): LimitedDeck {
  const traits = traitsOf(format);
  const { size, lands } = format.rules.deck;
  const cards = traitsOfPool(traits, pool);
  const spells = cards.filter(({ kind }) => kind === 'spell');
  const wanted = Math.max(0, size - (lands?.count ?? 0));
  const identity = identitiesOf(traits, cards)
    .map((each) => {
      const worths = spells.map((card) => worthIn(each, card)).sort((one, other) => other - one);
      return { ...each, strength: 2 * each.power + sum(worths.slice(0, wanted)) };
    })
    .reduce((best, next) => (next.strength > best.strength ? next : best));

  // One more land is better than one card that the deck can't cast.
  const castable = spells.filter((card) => worthIn(identity, card) >= 0).length;
  const chosen = chooseSpells(traits, identity, spells, lands && castable === wanted - 1 ? castable : wanted);
  const colours = chosen.reduce((all, { pips }) => all | pips, 0);
  const duals = cards
    .filter(({ kind, pips }) => kind === 'land' && countPips(pips & colours) >= 2)
    .slice(0, Math.floor((size - chosen.length) / 2));
  const deck = [...chosen, ...duals];
  return {
    ...(identity.leader && { leader: identity.leader.card.id }),
    ...(identity.base && { base: identity.base.card.id }),
    cards: deck.map(({ card }) => card.id),
    lands: shareLands(traits, chosen, size - deck.length),
  };
}

function chooseSpells(format: FormatTraits, identity: Identity, spells: readonly Traits[], count: number) {
  const shape = new DeckShape(format);
  const left = spells.map((card) => ({ card, worth: worthIn(identity, card) }));
  const chosen: Traits[] = [];
  while (chosen.length < count && left.length > 0) {
    let [best, bestScore] = [0, -Infinity];
    for (let at = 0; at < left.length; at++) {
      const score = left[at]!.worth + shape.need(left[at]!.card);
      if (score > bestScore) [best, bestScore] = [at, score];
    }
    const { card } = left.splice(best, 1)[0]!;
    shape.add(card);
    chosen.push(card);
  }
  return chosen;
}

/** Each land goes to the colour that has the most cards for the lands it has so far. */
function shareLands(
  { basics }: FormatTraits,
  spells: readonly Traits[],
  count: number,
): Record<string, number> {
  const needs = basics.map(([name, colour]) => ({
    name,
    cards: spells.filter(({ pips }) => pips & colour).length,
    lands: 0,
  }));
  const used = needs.some(({ cards }) => cards > 0) ? needs.filter(({ cards }) => cards > 0) : needs;
  // The extra two cards and the half land keep a small colour from going without.
  const claim = ({ cards, lands }: (typeof needs)[number]) => (cards + 2) / (lands + 0.5);
  for (let given = 0; given < count && used.length > 0; given++) {
    used.reduce((best, next) => (claim(next) > claim(best) ? next : best)).lands++;
  }
  return Object.fromEntries(used.filter(({ lands }) => lands > 0).map(({ name, lands }) => [name, lands]));
}
