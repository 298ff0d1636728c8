/** Changing the deck between fights: each new card beside the one that it might replace, or the whole pool. */
import { useState } from 'preact/hooks';
import { deckSize } from '../../../game/deck.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { RunGuide } from '../../../game/run/model.ts';
import type { Run } from '../../../protocol/run.ts';
import { persisted } from '../../client/storage.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { sortedBy } from '../../ui/sort.ts';
import { toast } from '../../ui/toast.tsx';
import { CardName, ShownCard } from '../art/card.tsx';
import { CardButton } from '../cards/card-grid.tsx';
import { sameCounts, withCopies } from '../decks/deck-edits.ts';
import { DeckShape } from '../decks/deck-list.tsx';
import { acting, inDeckOrder, type PhaseProps, Step } from './parts.tsx';
import '../decks/decks.css';
import './rebuild.css';

const edits = persisted<{ at: string; cards: CardCounts } | null>('play.run-deck', null);

/** The player's own changes to the deck at this step of the run, which outlive a reload until they are sent. */
export function useEditedDeck({ id, step }: Run) {
  const at = `${id}/${step}`;
  const setEdited = (cards: CardCounts | undefined) => {
    edits.value = cards ? { at, cards } : null;
  };
  return [edits.value?.at === at ? edits.value.cards : undefined, setEdited] as const;
}

export function sizeProblem(deck: CardCounts, { rules }: RunGuide): string | undefined {
  const size = deckSize(deck);
  if (size < rules.deck.least)
    return `Add ${rules.deck.least - size} more: a deck holds at least ${rules.deck.least} cards.`;
  if (size > rules.deck.most)
    return `Take out ${size - rules.deck.most}: a deck holds at most ${rules.deck.most} cards.`;
  return undefined;
}

interface EditorProps extends PhaseProps {
  deck: CardCounts;
  onChange(deck: CardCounts): void;
  onClose(): void;
}

export function DeckEditor({ run, guide, deck, onChange, onClose }: EditorProps) {
  const { copies: limit } = guide.rules.deck;
  // Cards keep their places while the editor is open, so that none moves from under the pointer.
  const [groups] = useState(() => {
    const all = inDeckOrder(Object.keys(run.pool), guide);
    return [
      { name: 'In the deck', cards: all.filter(({ number }) => deck[number]) },
      { name: 'Set aside', cards: all.filter(({ number }) => !deck[number]) },
    ].filter(({ cards }) => cards.length > 0);
  });
  function change(card: CardNumber, by: 1 | -1) {
    const copies = (deck[card] ?? 0) + by;
    if (copies > run.pool[card]!) toast('Every copy that you have is in the deck.');
    else if (copies > limit) toast(`A deck holds at most ${limit} of one card.`);
    else onChange(withCopies(deck, card, copies));
  }
  const problem = sizeProblem(deck, guide);
  return (
    <Dialog wide title="Your deck" onClose={onClose}>
      <div class="pool-summary">
        <p class={classes('grow', problem && 'bad')} role="status">
          <b>{deckSize(deck)} cards.</b> {problem ?? 'Press a card to add a copy, and − to take one out.'}
        </p>
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
      </div>
      <DeckShape cards={deck} faceOf={(number) => guide.cards[number]} />
      {groups.map(({ name, cards }) => (
        <section key={name} class="stack">
          <h3>{name}</h3>
          <ul class="card-table">
            {cards.map((card) => {
              const copies = deck[card.number] ?? 0;
              return (
                <li key={card.number}>
                  <CardButton
                    card={card}
                    current
                    tag={`${copies} of ${run.pool[card.number]} in deck`}
                    bright={copies > 0}
                    dim={copies === 0}
                    onChange={(by) => change(card.number, by)}
                  />
                </li>
              );
            })}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}

function Changes({ run, guide, deck }: PhaseProps & { deck: CardCounts }) {
  const cards = inDeckOrder(Object.keys(run.pool), guide);
  return [1, -1].map((sign) => {
    const changeIn = (number: CardNumber) => sign * ((deck[number] ?? 0) - (run.deck[number] ?? 0));
    const changed = cards.filter(({ number }) => changeIn(number) > 0);
    return (
      <section key={sign} class="panel stack">
        <h2>{sign > 0 ? 'Going in' : 'Coming out'}</h2>
        <ul class="row">
          {changed.map((card) => (
            <li key={card.number}>
              <CardName card={card} /> ×{changeIn(card.number)}
            </li>
          ))}
          {changed.length === 0 && <li class="muted">Nothing.</li>}
        </ul>
      </section>
    );
  });
}

export function Rebuild({ run, guide }: PhaseProps) {
  const { suggestion } = run.build!;
  const swaps = sortedBy(run.build!.swaps, ({ add }) => Number(guide.cards[add]!.rarity !== 'rare'));
  const [made, setMade] = useState(() => swaps.map(({ suggested }) => suggested));
  const [edited, setEdited] = useEditedDeck(run);
  const [editing, setEditing] = useState(false);

  let swapped = suggestion;
  swaps.forEach(({ add, remove, suggested }, at) => {
    const by = Number(made[at]) - Number(suggested);
    swapped = { ...swapped, [add]: (swapped[add] ?? 0) + by };
    swapped = { ...swapped, [remove]: (swapped[remove] ?? 0) - by };
  });
  const deck = edited ?? Object.fromEntries(Object.entries(swapped).filter(([, copies]) => copies !== 0));
  const { copies: limit } = guide.rules.deck;
  const overdrawn = Object.keys(deck).find(
    (number) => deck[number]! < 0 || deck[number]! > Math.min(limit, run.pool[number] ?? 0),
  );
  const problem = overdrawn
    ? `These swaps leave ${deck[overdrawn]} of ${guide.cards[overdrawn]!.name}. Undo one of them.`
    : sizeProblem(deck, guide);
  const isUnchanged = sameCounts(deck, run.deck);
  const isSuggestion = sameCounts(deck, suggestion);
  const backToSuggestion = () => {
    setEdited(undefined);
    setMade(swaps.map(({ suggested }) => suggested));
  };

  return (
    <Step
      title={run.story.length === 0 ? 'Build your deck' : 'Rebuild your deck'}
      text={
        edited
          ? 'These are your own changes.'
          : 'Each new card stands to the right of one that it might replace. The suggested swaps are ticked.'
      }
      footer={
        <>
          <p class={classes('grow small', problem && 'bad')} role="status">
            {problem ?? `${deckSize(deck)} cards.`}
          </p>
          {!isUnchanged && (
            <Button kind="quiet" onClick={acting(run, { type: 'skip' })}>
              No changes
            </Button>
          )}
          {!isSuggestion && <Button onClick={backToSuggestion}>Suggest</Button>}
          <Button disabled={!!overdrawn} onClick={() => setEditing(true)}>
            Edit all
          </Button>
          <Button
            kind="primary"
            disabled={!!problem}
            onClick={acting(run, isUnchanged ? { type: 'skip' } : { type: 'deck', cards: deck })}
          >
            {isUnchanged ? 'Keep my deck' : isSuggestion ? 'Use the suggestion' : 'Use this deck'}
          </Button>
        </>
      }
    >
      {edited || swaps.length === 0 ? (
        <Changes run={run} guide={guide} deck={deck} />
      ) : (
        <ul class="swaps" aria-label="Swaps">
          {swaps.map(({ add, remove }, at) => (
            <li key={at} class={classes('swap', made[at] && 'made')}>
              <ShownCard card={guide.cards[remove]!} />
              <Glyph name="right" />
              <ShownCard card={guide.cards[add]!} />
              <label class="check">
                <input
                  type="checkbox"
                  checked={made[at]}
                  onChange={() => setMade(made.with(at, !made[at]))}
                />
                <span>
                  Swap {guide.cards[remove]!.name} for <b>{guide.cards[add]!.name}</b>
                </span>
              </label>
            </li>
          ))}
        </ul>
      )}
      {editing && (
        <DeckEditor
          run={run}
          guide={guide}
          deck={deck}
          onChange={setEdited}
          onClose={() => setEditing(false)}
        />
      )}
    </Step>
  );
}
