/** Builds a deck from a collection: few colours, a sound curve, and cards that feed one another. */

import { totalCost } from './cards.ts';
import { CONDITIONS, COUNTS, MOMENTS, type Moment } from './conditions.ts';
import { EFFECTS, type Effect } from './effects.ts';
import type { CardCounts, CardNumber, DeckRules, GameCard } from './model.ts';
import { cardRating, cardWorth, effectWorth, keywordFactor } from './power.ts';

export interface DeckWish {
  /** Colours that the deck is built around. With one, a second may be added to it. */
  colours?: readonly string[] | undefined;
  /** The least allowed, by default. */
  size?: number | undefined;
  /** The share of the deck's worth to spend on staying alive, from 0 to 1. */
  defence?: number | undefined;
  /** Added to a card's merit, where 1 is that of an ordinary card. */
  bonus?: ((card: GameCard) => number) | undefined;
}

const ROLES = ['offence', 'defence', 'support'] as const;
type Role = (typeof ROLES)[number];

interface Candidate {
  card: GameCard;
  copies: number;
  cost: number;
  /** Worth for its cost, and each role's share of that. */
  rating: number;
  shares: Record<Role, number>;
  /** What it gives that others need, and how much of its own worth waits on what. */
  gives: string[];
  needs: [need: string, share: number][];
}

/** The share of the deck at each total cost, from 0 to 5 and over, that spends a turn's energy on a turn's draw. */
const CURVE = [0.06, 0.26, 0.3, 0.22, 0.11, 0.05];
/** Cards that give an effect, as a share of the deck, at which those that need it are worth their price. */
const ENOUGH_SUPPORT = 0.2;
const SHORTLIST = 500;
const CONTENDERS = 40;
const CARDS_A_STEP = 2000;

function describe(card: GameCard, copies: number): Candidate {
  const cost = totalCost(card.cost);
  const shares = { offence: 0, defence: 0, support: 0 };
  const needs: Candidate['needs'] = [];
  const gives: string[] = [];
  const worth = Math.max(1, cardWorth(card));
  const weigh = (effect: Effect, times: number, when?: Moment) => {
    const share = (effectWorth(effect) * times * keywordFactor(card.keywords)) / worth;
    if (share <= 0) return;
    const { role, gives: gift = effect.op } = EFFECTS[effect.op];
    shares[role] += share;
    const need =
      (effect.if && CONDITIONS[effect.if].needs) ??
      (effect.per && COUNTS[effect.per].needs) ??
      (when && MOMENTS[when].needs);
    if (need) needs.push([need, share]);
    else gives.push(gift);
  };
  for (const effect of card.effects) weigh(effect, 1);
  for (const effect of card.trigger?.effects ?? [])
    weigh(effect, MOMENTS[card.trigger!.when].firings, card.trigger!.when);

  return {
    card,
    copies,
    cost: Math.min(cost, CURVE.length - 1),
    rating: cardRating(card),
    shares,
    gives,
    needs,
  };
}

/** The best cards of each colour or pair at each cost, so that a vast collection costs little more than a large one. */
function* contenders(
  owned: CardCounts,
  cardOf: (card: CardNumber) => GameCard | undefined,
  most: number,
): Generator<void, GameCard[]> {
  const groups = new Map<string, { card: GameCard; rating: number }[]>();
  for (const [at, number] of Object.keys(owned).sort().entries()) {
    if (at % CARDS_A_STEP === 0) yield;
    const card = cardOf(number);
    if (!card || !(owned[number]! > 0)) continue;
    const key = `${card.colours.join()} ${Math.min(totalCost(card.cost), 3)}`;
    if (!groups.has(key)) groups.set(key, []);
    // Each further coloured cost flatters a card's rating, and makes it harder to play.
    groups.get(key)!.push({ card, rating: cardRating(card) - 0.08 * card.cost.pips.length });
  }
  return [...groups.values()].flatMap((group) =>
    group
      .sort((a, b) => b.rating - a.rating)
      .slice(0, most)
      .map(({ card }) => card),
  );
}

/** Picks cards one at a time, each the best given those before. `score` compares choices of colours. */
function fill(
  all: Candidate[],
  colours: readonly string[],
  size: number,
  caution: number,
  bonus: DeckWish['bonus'],
) {
  const merit = ({ card, rating }: Candidate) => {
    const strangers = card.cost.pips.filter((pip) => !colours.includes(pip)).length;
    const heavy = colours.length > 1 ? Math.max(0, card.cost.pips.length - 1) : 0;
    const isMain = card.colours.includes(colours[0]!);
    return (
      Math.min(rating, 1.6) - 0.45 * strangers - 0.07 * heavy + (isMain ? 0.04 : 0) + (bonus?.(card) ?? 0)
    );
  };
  const pool = all
    .map((candidate) => ({ candidate, merit: merit(candidate), taken: 0 }))
    .sort((a, b) => b.merit - a.merit)
    .slice(0, Math.max(SHORTLIST, size));
  const wanted = { offence: 0.9 - caution, defence: caution, support: 0.1 };
  const roles = { offence: 0, defence: 0, support: 0 };
  const costs = CURVE.map(() => 0);
  const given = new Map<string, number>();
  const deck: CardCounts = {};
  let score = 0;
  for (let count = 0; count < size; count++) {
    let best: (typeof pool)[number] | undefined;
    let most = -Infinity;
    const crowding = (role: Role) => (3 * (roles[role] - wanted[role] * count)) / size;
    const [offence, defence, support] = [crowding('offence'), crowding('defence'), crowding('support')];
    for (const entry of pool) {
      const { candidate } = entry;
      if (entry.taken === candidate.copies) continue;
      const { shares } = candidate;
      let value = entry.merit - 0.015 * entry.taken;
      value -= (3 * (costs[candidate.cost]! - CURVE[candidate.cost]! * count)) / size;
      value -= shares.offence * offence + shares.defence * defence + shares.support * support;
      for (const [need, share] of candidate.needs) {
        value += share * 0.7 * (Math.min(1.2, (given.get(need) ?? 0) / (ENOUGH_SUPPORT * size)) - 1);
      }
      if (value <= most) continue;
      best = entry;
      most = value;
    }
    if (!best) break;
    best.taken++;
    const { candidate } = best;
    costs[candidate.cost]!++;
    for (const role of ROLES) roles[role] += candidate.shares[role];
    for (const gift of candidate.gives) given.set(gift, (given.get(gift) ?? 0) + 1);
    deck[candidate.card.number] = best.taken;
    score += most;
  }
  return { deck, score };
}

/** It is smaller than asked only if the collection is. The same collection always gives the same deck. */
export function suggestDeck(
  owned: CardCounts,
  cardOf: (card: CardNumber) => GameCard | undefined,
  rules: DeckRules,
  wish: DeckWish = {},
): CardCounts {
  const steps = suggestDeckInSteps(owned, cardOf, rules, wish);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same, pausing after each short stretch of work, so that a server can see to others meanwhile. */
export function* suggestDeckInSteps(
  owned: CardCounts,
  cardOf: (card: CardNumber) => GameCard | undefined,
  rules: DeckRules,
  { colours = [], size = rules.least, defence = 0.22, bonus }: DeckWish,
): Generator<void, CardCounts> {
  const count = Math.max(rules.least, Math.min(rules.most, size));
  const cards = yield* contenders(owned, cardOf, Math.max(CONTENDERS, count));
  const all = cards.map((card) => describe(card, owned[card.number]!));
  const known = [...new Set(all.flatMap(({ card }) => card.colours))];
  const mains = colours.length > 0 ? colours.slice(0, 1) : known;
  const choices =
    colours.length > 1
      ? [colours]
      : mains.flatMap((main, at) => [
          [main],
          ...known
            .filter((other, index) => other !== main && (colours.length > 0 || index > at))
            .map((other) => [main, other]),
        ]);
  let best = { deck: {}, score: -Infinity };
  for (const choice of choices) {
    yield;
    const next = fill(all, choice, count, defence, bonus);
    if (next.score > best.score) best = next;
  }
  return best.deck;
}
