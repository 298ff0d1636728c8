import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { BattleSetup, BattleView } from '../../../game/view.ts';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { Card, CardBack, ShownCard } from '../art/card.tsx';
import './piles.css';

/** With this few rounds of cards left, the deck warns. */
export const LOW_ROUNDS = 2;

interface Props {
  setup: BattleSetup;
  view: BattleView;
}

function tally(cards: CardNumber[], by: number, start: CardCounts = {}): CardCounts {
  const counts = { ...start };
  for (const card of cards) counts[card] = (counts[card] ?? 0) + by;
  return counts;
}

function PileCards({ setup, counts }: { setup: BattleSetup; counts: CardCounts }) {
  const numbers = Object.keys(counts).filter((number) => counts[number]! > 0);
  if (numbers.length === 0) return <p>No cards.</p>;
  return (
    <ul class="card-table">
      {numbers.sort().map((number) => (
        <li key={number}>
          <ShownCard card={setup.cards[number]!} copies={counts[number]} />
        </li>
      ))}
    </ul>
  );
}

function deckWarning({ roundsLeft }: BattleView): string | undefined {
  if (roundsLeft > LOW_ROUNDS) return undefined;
  return roundsLeft === 0 ? 'Last round!' : counted(roundsLeft, 'more round');
}

export function Piles({ setup, view }: Props) {
  const [open, setOpen] = useState<'deck' | 'discard' | null>(null);
  const warning = deckWarning(view);
  const top = view.discard.at(-1);
  const seen = [...view.hand.map(({ card }) => card), ...view.discard, ...view.rites];
  return (
    <>
      <button
        type="button"
        class={classes('pile deck', warning && 'low')}
        data-at="deck"
        data-key="z"
        onClick={() => setOpen('deck')}
        {...tip(
          `Enough for ${counted(view.roundsLeft, 'more round')}. There is no reshuffle: if you must draw from an empty deck, you lose.`,
        )}
      >
        <span class="pile-top">{view.deck > 0 && <CardBack />}</span>
        <span class="pile-label">
          Deck <b>{view.deck}</b>
        </span>
        {warning && <span class="pile-warning">{warning}</span>}
      </button>
      <button
        type="button"
        class="pile discard"
        data-at="discard"
        data-key="x"
        onClick={() => setOpen('discard')}
      >
        <span class="pile-top" aria-hidden="true">
          {top && <Card card={setup.cards[top]!} />}
        </span>
        <span class="pile-label">
          Discard <b>{view.discard.length}</b>
        </span>
      </button>
      {open && (
        <Dialog
          wide
          title={open === 'deck' ? 'Still in your deck' : 'Discard pile'}
          onClose={() => setOpen(null)}
        >
          {open === 'deck' && <p class="muted">By number. The order of drawing is secret.</p>}
          <PileCards
            setup={setup}
            counts={open === 'deck' ? tally(seen, -1, setup.deck) : tally(view.discard, 1)}
          />
        </Dialog>
      )}
    </>
  );
}
