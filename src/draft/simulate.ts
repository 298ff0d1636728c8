/** Drafts among bots, and what many of them show about each card of a set. */
import { Random } from '../core/random.ts';
import { compareText } from '../core/words.ts';
import type { Card } from '../packs/card.ts';
import { playBots } from './bots.ts';
import { type LimitedDeck, suggestDeck } from './deck.ts';
import { type DraftState, startDraft } from './draft.ts';
import { type DraftSetup, dealDraft, formatOf } from './setup.ts';

export interface SimulatedDraft {
  state: DraftState;
  /** One for each seat. */
  decks: LimitedDeck[];
}

/** A whole draft with a bot in every seat. Runs of one seed are independent, each on fresh belts. */
export function simulateDraft(setup: DraftSetup, seed: string, run = 1): SimulatedDraft {
  const format = formatOf(setup);
  const start = startDraft(setup, dealDraft(setup, seed, run));
  const state = playBots(format, start, Random.fromSeed(seed, run, 'bots'));
  return { state, decks: state.seats.map(({ pool }) => suggestDeck(format, pool)) };
}

/** An id for each copy in a deck, with its leader and base and without its free lands. */
export function deckIds({ leader, base, cards }: LimitedDeck): string[] {
  return [...[leader, base].filter((id) => id !== undefined), ...cards];
}

export interface CardFigures {
  card: Card;
  /** Copies that someone took. */
  taken: number;
  /** The mean pick at which they were taken, where 1 is the first from a pack; null outside a booster draft. */
  averagePick: number | null;
  /** The taken copies that ended in a deck. */
  played: number;
}

/** Figures for each card that was taken at all, the earliest picks first. */
export function cardFigures(setup: DraftSetup, drafts: Iterable<SimulatedDraft>): CardFigures[] {
  const totals = new Map(
    formatOf(setup).cards.map((card) => [card.id, { card, taken: 0, picks: 0, played: 0 }]),
  );
  for (const { state, decks } of drafts) {
    for (const [at, { picks }] of state.seats.entries()) {
      // A free base is in the deck without having been taken, and so is not counted.
      const inDeck = deckIds(decks[at]!);
      for (const { pick, took } of picks) {
        for (const { id } of took) {
          const total = totals.get(id)!;
          total.taken++;
          total.picks += pick;
          if (inDeck.includes(id)) total.played += inDeck.splice(inDeck.indexOf(id), 1).length;
        }
      }
    }
  }
  return [...totals.values()]
    .filter(({ taken }) => taken > 0)
    .map(({ picks, ...rest }) => ({
      ...rest,
      averagePick: setup.mode === 'booster' ? picks / rest.taken : null,
    }))
    .sort(
      (one, other) =>
        (one.averagePick ?? 0) - (other.averagePick ?? 0) ||
        other.played / other.taken - one.played / one.taken ||
        compareText(one.card.id, other.card.id),
    );
}
