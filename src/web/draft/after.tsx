/** Once the picking is over: the deck, the games, everyone's picks and the proof. */
import './after.css';
import { useState } from 'preact/hooks';
import type { Draft } from '../../protocol/draft.ts';
import { Tabs } from '../ui/tabs.tsx';
import { Deck } from './deck.tsx';
import { Games } from './games.tsx';
import { Proof } from './proof.tsx';
import { Review } from './review.tsx';
import { type Catalogue, nameAt } from './state.ts';

const TABS = [
  { id: 'deck', label: 'Deck', Screen: Deck },
  { id: 'games', label: 'Games', Screen: Games },
  { id: 'picks', label: 'Picks', Screen: Review },
  { id: 'proof', label: 'Proof', Screen: Proof },
];

/** Whom the seat plays now, wherever in the page it is. */
function pairingOf(draft: Draft): string {
  const match = draft.matches.at(-1)?.find(({ seats }) => draft.seat !== null && seats.includes(draft.seat));
  if (!match) return '';
  const opponent = match.seats.find((seat) => seat !== draft.seat);
  if (!opponent) return `Round ${draft.matches.length}: you have a bye.`;
  return match.result ? '' : `Round ${draft.matches.length}: you play ${nameAt(draft, opponent)}.`;
}

export function After({ draft, catalogue }: { draft: Draft; catalogue: Catalogue }) {
  const tabs = draft.seat === null ? TABS.slice(1) : TABS;
  const [selected, select] = useState(tabs[0]!.id);
  const { Screen } = tabs.find(({ id }) => id === selected) ?? tabs[0]!;
  return (
    <>
      <div>
        <h1>{draft.title}</h1>
        <p role="status" class="pairing">
          {pairingOf(draft)}
        </p>
      </div>
      <Tabs label="After the draft" tabs={tabs} selected={selected} onSelect={select}>
        <Screen draft={draft} catalogue={catalogue} />
      </Tabs>
    </>
  );
}
