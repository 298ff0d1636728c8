/** A deck built from a sealed pool. Cards are named by id, so that a deck can be stored apart from its list. */
import type { Problem } from '../../core/errors.ts';
import type { Card } from '../card.ts';
import { sameName } from '../card.ts';
import { fullName } from '../finder.ts';

export interface SealedDeck {
  name: string;
  author: string;
  leader?: string | undefined;
  base?: string | undefined;
  /** An id for each copy. */
  cards: string[];
}

/** A card for each copy that was opened. */
export type Pool = readonly Card[];

export interface Copies {
  card: Card;
  count: number;
}

export type Role = 'leader' | 'base';

export const ROLES: readonly Role[] = ['leader', 'base'];
export const FEWEST_CARDS = 30;
export const LONGEST_NAME = 80;

export const roleOf = (card: Card): Role | undefined => ROLES.find((role) => sameName(card.type ?? '', role));

/** Only a pool with both leaders and bases is played with them. */
export const isLed = (pool: Pool): boolean =>
  ROLES.every((role) => pool.some((card) => roleOf(card) === role));

/** The number in a card's cost column, or what its mana symbols add up to. */
export function costOf({ extra }: Card): number | undefined {
  const written = ['cost', 'mana value', 'cmc', 'mana cost', 'mana_cost']
    .map((key) => extra[key])
    .find(Boolean);
  if (written === undefined) return undefined;
  const symbols = written.match(/(?<=\{)[^{}]+(?=\})/g);
  const cost = symbols
    ? symbols.reduce(
        (total, symbol) =>
          total + (/^\d/.test(symbol) ? Number.parseInt(symbol, 10) : Number(symbol !== 'X')),
        0,
      )
    : Number(written);
  return Number.isFinite(cost) && cost >= 0 ? cost : undefined;
}

/** Each card once, in order of id. */
export function copiesIn(cards: readonly Card[]): Copies[] {
  const counted = new Map<string, Copies>();
  for (const card of cards) counted.set(card.id, { card, count: (counted.get(card.id)?.count ?? 0) + 1 });
  return [...counted.values()].sort((one, other) => (one.card.id < other.card.id ? -1 : 1));
}

export interface DeckParts {
  leader: Card | undefined;
  base: Card | undefined;
  main: Copies[];
  /** The rest of the pool, without its spare leaders and bases. */
  sideboard: Copies[];
}

/** Leaves out whatever the pool doesn't hold; `checkDeck` names that. */
export function partsOf(deck: SealedDeck, pool: Pool): DeckParts {
  const led = isLed(pool);
  const wanted = countIds(deck.cards);
  const playable = copiesIn(pool.filter((card) => !(led && roleOf(card))));
  const share = (countOf: (held: number, wanted: number) => number) =>
    playable
      .map(({ card, count }) => ({ card, count: countOf(count, wanted.get(card.id) ?? 0) }))
      .filter(({ count }) => count > 0);
  const chosen = (role: Role) => pool.find((card) => led && card.id === deck[role] && roleOf(card) === role);
  return {
    leader: chosen('leader'),
    base: chosen('base'),
    main: share(Math.min),
    sideboard: share((held, used) => held - used),
  };
}

function countIds(ids: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

/** Everything that keeps a deck from being played: one leader, one base, and enough cards, all from the pool. */
export function checkDeck(deck: SealedDeck, pool: Pool, fewest = FEWEST_CARDS): Problem[] {
  const problems: Problem[] = [];
  const fault = (code: string, message: string, cure: string) => problems.push({ code, message, cure });
  const led = isLed(pool);
  const parts = partsOf(deck, pool);
  for (const role of led ? ROLES : []) {
    if (!parts[role]) fault(`no-${role}`, `the deck has no ${role}`, 'Choose one from the pool');
  }
  const held = new Map(copiesIn(pool).map((copies) => [copies.card.id, copies]));
  for (const [id, used] of countIds(deck.cards)) {
    const { card, count = 0 } = held.get(id) ?? {};
    if (card && led && roleOf(card)) {
      fault('misplaced-card', `${fullName(card)} is a ${roleOf(card)}`, "Take it out of the deck's cards");
    } else if (used > count) {
      fault(
        'not-in-pool',
        `the deck has ${used} of ${card ? fullName(card) : id}, and the pool ${count}`,
        `Take out ${used - count}`,
      );
    }
  }
  const size = deck.cards.length;
  if (size < fewest)
    fault(
      'deck-too-small',
      `the deck has ${size} of the ${fewest} cards that it needs`,
      `Add ${fewest - size}`,
    );
  if (deck.name.trim().length > LONGEST_NAME) {
    fault('name-too-long', `the name is longer than ${LONGEST_NAME} characters`, 'Shorten it');
  }
  return problems;
}

/** The aspects of a card that neither the leader nor the base gives. */
export function missingAspects(card: Card, givers: readonly (Card | undefined)[]): string[] {
  const given = givers.flatMap((giver) => giver?.aspects ?? []);
  return card.aspects.filter((aspect) => !given.some((other) => sameName(aspect, other)));
}
