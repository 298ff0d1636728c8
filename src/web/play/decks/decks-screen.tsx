/** The deck editor: the player’s cards on one side, and the deck on the other. */
import { useMemo, useState } from 'preact/hooks';
import { formatProblem } from '../../../core/errors.ts';
import { capitalised } from '../../../core/words.ts';
import { checkDeck, deckSize } from '../../../game/deck.ts';
import type { CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import { attempt } from '../../client/errors.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { CardButton, CardGrid } from '../cards/card-grid.tsx';
import { useFilters } from '../cards/filters.tsx';
import { useOwnedFaces } from '../state/faces.ts';
import { Waiting } from '../state/loading.tsx';
import { chooseDeck, chosenDeck, player } from '../state/player.ts';
import { world } from '../state/world.ts';
import { withCopies } from './deck-edits.ts';
import { DeckList, DeckShape } from './deck-list.tsx';
import { createDeck, DeckTools } from './deck-tools.tsx';
import './decks.css';
import {
  discardEdits,
  editDeck,
  hasConflict,
  saveDeck,
  savedDeck,
  UNKNOWN_REVISION,
  unsavedDeck,
} from './deck-edits.ts';

function saveOnCtrlS(event: KeyboardEvent) {
  if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!document.querySelector('dialog[open]')) document.querySelector<HTMLElement>('.save-deck')?.click();
}

function conflictText({ id, revision }: Deck): string {
  if (!savedDeck(id)) return 'This deck was deleted on another device after these edits began.';
  return revision === UNKNOWN_REVISION
    ? 'These edits may be older than the saved deck.'
    : 'This deck was saved on another device after these edits began.';
}

export function DecksScreen({ detail }: { detail: string | undefined }) {
  const { collection } = player();
  const { deckRules } = world();
  const id = detail && (unsavedDeck(detail) || savedDeck(detail)) ? detail : chosenDeck().id;
  const edited = unsavedDeck(id);
  const deck = edited ?? savedDeck(id)!;
  // A phone shows one side at a time.
  const [side, setSide] = useState<'cards' | 'deck'>('cards');
  const [asking, setAsking] = useState(false);
  const { value: faces, error } = useOwnedFaces();
  const owned = useMemo(() => [...(faces?.values() ?? [])], [faces]);
  const { shown, filters, bar } = useFilters(owned, 'newest');
  const size = deckSize(deck.cards);
  const problems = [
    ...(deck.name.trim() ? [] : ['The deck needs a name.']),
    ...checkDeck(deck.cards, collection, deckRules).map((problem) => capitalised(formatProblem(problem))),
  ];

  function change(card: CardNumber, by: 1 | -1) {
    const copies = (deck.cards[card] ?? 0) + by;
    if (by > 0 && copies > (collection[card] ?? 0)) toast('Every copy that you own is in the deck.');
    else editDeck({ ...deck, cards: withCopies(deck.cards, card, copies) });
  }

  async function store(deck: Deck) {
    const isSaved = await saveDeck(deck);
    setAsking(!isSaved);
    if (!isSaved) return;
    await chooseDeck(deck.id);
    toast('Deck saved. You will fight with it.', 'good');
  }

  async function save() {
    if (!edited) return;
    if (problems[0]) toast(problems[0], 'bad');
    else if (hasConflict(edited)) setAsking(true);
    else await attempt(() => store(edited));
  }

  function saveAsCopy() {
    const copy = createDeck(`${deck.name} copy`, deck.cards);
    discardEdits(id);
    return attempt(() => store(copy));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the shortcut works from any control within
    <div class={`editor showing-${side}`} onKeyDown={saveOnCtrlS}>
      <h1 class="sr-only">Deck editor</h1>
      <section class="editor-cards" aria-label="Your cards">
        {bar}
        {faces ? (
          <CardGrid label="Cards to add" items={shown} resetKey={filters}>
            {(card, current) => {
              const copies = deck.cards[card.number] ?? 0;
              return (
                <CardButton
                  card={card}
                  current={current}
                  tag={`${copies} of ${collection[card.number] ?? 0} in deck`}
                  bright={copies > 0}
                  onChange={(by) => change(card.number, by)}
                />
              );
            }}
          </CardGrid>
        ) : (
          <Waiting error={error} />
        )}
      </section>
      {/* It comes before the deck’s long list, so that Tab reaches Save straight from the cards. */}
      <footer class="editor-save paper">
        {edited && hasConflict(edited) && (
          <p class="bad small">{conflictText(edited)} Revert shows the saved deck.</p>
        )}
        {problems.map((problem) => (
          <p key={problem} class="bad small">
            {problem}
          </p>
        ))}
        <div class="row">
          <p
            class={classes('deck-count grow', (size < deckRules.least || size > deckRules.most) && 'bad')}
            role="status"
          >
            <b>{size}</b> of {deckRules.least}–{deckRules.most}
          </p>
          <Button
            class="turn-over"
            size="compact"
            onClick={() => setSide(side === 'cards' ? 'deck' : 'cards')}
          >
            {side === 'cards' ? 'See deck' : 'Add cards'}
          </Button>
          {edited && savedDeck(id) && (
            <Button kind="quiet" size="compact" onClick={() => discardEdits(id)}>
              Revert
            </Button>
          )}
          <Button
            class="save-deck"
            kind="primary"
            aria-disabled={!edited || problems.length > 0}
            onClick={save}
          >
            {edited ? 'Save' : 'Saved'}
          </Button>
        </div>
      </footer>
      <section class="editor-deck paper" aria-label="The deck">
        <DeckTools deck={deck} faces={faces} />
        {faces && <DeckShape cards={deck.cards} faceOf={(number) => faces.get(number)} />}
        {faces && <DeckList deck={deck} faces={faces} onChange={change} />}
      </section>
      {asking && edited && (
        <Dialog title="Overwrite the saved deck?" onClose={() => setAsking(false)}>
          <p>{conflictText(edited)} Save yours as a copy to keep both.</p>
          <div class="row actions">
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button kind="danger" onClick={() => attempt(() => store(edited))}>
              Overwrite
            </Button>
            <Button kind="primary" onClick={saveAsCopy}>
              Save as a copy
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
