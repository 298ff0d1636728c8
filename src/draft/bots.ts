/**
 * Draft bots. A bot is given a seat's view and nothing else, so it knows only what a person there would. It takes
 * the strongest card at first, settles into the colours that its pool is best in, and minds its curve.
 *
 *     state = applyPick(state, seat, botPick(format, viewDraft(state, seat), random));
 */
import { CardmillError } from '../core/errors.ts';
import type { Random } from '../core/random.ts';
import { sum } from '../core/stats.ts';
import { applyPick, type DraftState, type SeatView, viewDraft } from './draft.ts';
import type { DraftPick } from './procedure.ts';
import type { DraftFormat } from './rules.ts';
import { DeckShape, type FormatTraits, identitiesOf, type Traits, traitsOf, traitsOfPool } from './traits.ts';

/** A bot is fully committed to its colours once its pool has this many cards. */
const CARDS_TO_COMMIT = 14;
/** What being in its colours then adds to a card's power. */
const ON_COLOUR = 1;
/** Any card in a colour makes it a little stronger, since a deck needs numbers too. */
const PLAYABLE = 0.3;
/** Bots differ by up to this much on cards that no one has rated, so that they don't all want the same one. */
const OPINION = 0.1;
const TIE_BREAK = 1e-6;
/** How many cards of the list a Winston bot weighs to learn what an unseen one is worth. */
const SAMPLE = 40;

/** How much a seat with this pool wants each card. */
function valuer(format: FormatTraits, pool: readonly Traits[]): (card: Traits) => number {
  const spells = pool.filter(({ kind }) => kind === 'spell');
  const identities = identitiesOf(format, pool);
  const strengths = identities.map(({ pips, power }) => {
    let strength = 2 * power;
    for (const card of spells) if ((card.pips & ~pips) === 0) strength += card.power + PLAYABLE;
    return strength;
  });
  const best = Math.max(...strengths);
  // The further an identity is behind the best, the less likely the deck is to end in it.
  const chances = strengths.map((strength) => {
    const behind = 1 + (best - strength) / 2;
    return 1 / (behind * behind * behind * behind);
  });
  const total = sum(chances);
  const likeliest = identities[strengths.indexOf(best)]!.pips;
  const shape = new DeckShape(format);
  for (const card of spells) if ((card.pips & ~likeliest) === 0) shape.add(card);
  const commitment = ON_COLOUR * Math.min(1, pool.length / CARDS_TO_COMMIT);

  return (card) => {
    if (card.kind === 'basic') return -1;
    if (card.kind === 'land') return card.power / 2 + ((card.pips & ~likeliest) === 0 ? commitment / 4 : 0);
    if (card.kind !== 'spell') {
      const isNeeded =
        format.roles[card.kind]?.free.length === 0 && !pool.some(({ kind }) => kind === card.kind);
      return card.power + (isNeeded ? commitment : 0);
    }
    let fit = 0;
    for (let at = 0; at < identities.length; at++)
      if ((card.pips & ~identities[at]!.pips) === 0) fit += chances[at]!;
    const value = card.power + (fit / total) * (commitment + shape.need(card));
    return card.mayBeLand ? value - commitment / 2 - (card.rated ? 0 : 0.2) : value;
  };
}

/** Weak cards add little to a pile, since they won't be played. */
const pileWorth = (value: number) => Math.max(0, value) * Math.max(0, value);

/** The pick that a bot makes from this view. Keys in `marked`, as far as they are a legal pick, are taken first. */
export function botPick(
  format: DraftFormat,
  view: SeatView,
  random: Random,
  marked: readonly number[] = [],
): DraftPick {
  const { pack, choices, winston, take, burn } = view;
  if (!pack) throw new CardmillError({ code: 'no-pack', message: 'there is nothing to pick from just now' });
  const traits = traitsOf(format);
  const valueFor = valuer(traits, traitsOfPool(traits, view.pool));
  const cards = pack.map(({ key, id }) => {
    const card = traits.byId.get(id)!;
    return {
      key,
      power: card.power,
      value: valueFor(card) + random.float() * (card.rated ? TIE_BREAK : OPINION),
    };
  });

  if (!choices) {
    const isMarked = ({ key }: { key: number }) => Number(marked.includes(key));
    cards.sort((one, other) => isMarked(other) - isMarked(one) || other.value - one.value);
    const taken = cards.splice(0, take).map(({ key }) => key);
    if (burn === 0) return { cards: taken };
    cards.sort((one, other) => other.power - one.power);
    return { cards: taken, burn: cards.slice(0, burn).map(({ key }) => key) };
  }

  const wanted = choices.find(
    (keys) => keys.length === marked.length && keys.every((key) => marked.includes(key)),
  );
  if (wanted?.length) return { cards: wanted };
  const worthOf = (keys: number[]) => {
    if (keys.length > 0)
      return sum(cards.filter(({ key }) => keys.includes(key)).map(({ value }) => pileWorth(value)));
    // Leaving a Winston pile is worth the largest pile still to come, or else the top card.
    const stride = Math.ceil(format.cards.length / SAMPLE);
    const sample = traitsOfPool(
      traits,
      format.cards.filter((_, at) => at % stride === 0),
    );
    const unseen = sum(sample.map((card) => pileWorth(valueFor(card) + OPINION / 2))) / sample.length;
    return unseen * Math.max(1, ...winston!.piles.slice(winston!.pile + 1));
  };
  const worths = choices.map(worthOf);
  return { cards: choices[worths.indexOf(Math.max(...worths))]! };
}

/** Lets bots pick for these seats, or for all, until none of them has anything to pick from. */
export function playBots(
  format: DraftFormat,
  start: DraftState,
  random: Random,
  seats: readonly number[] = start.seats.map((_, at) => at + 1),
): DraftState {
  let state = start;
  for (let before: DraftState | undefined; state !== before; ) {
    before = state;
    for (const seat of seats) {
      const view = viewDraft(state, seat);
      if (view.pack) state = applyPick(state, seat, botPick(format, view, random));
    }
  }
  return state;
}
