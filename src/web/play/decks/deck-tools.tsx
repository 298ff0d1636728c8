import { useState } from 'preact/hooks';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { attempt } from '../../client/errors.ts';
import { uuid } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { Choice } from '../cards/filters.tsx';
import { player } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { DeckText } from './deck-text.tsx';
import { allDrafts, deleteDeck, draftOf, edit, savedDeck } from './drafts.ts';
import { Suggestion } from './suggestion.tsx';

const LONGEST_NAME = 80;

const show = (id: string) => go(href('decks', id), { replace: true });

function create(name: string, cards: CardCounts) {
  const id = uuid();
  const taken = new Set([...player().decks, ...allDrafts()].map((deck) => deck.name));
  const stem = name.slice(0, LONGEST_NAME - 4).replace(/\p{Cs}/u, '');
  let free = stem;
  for (let count = 2; taken.has(free); count++) free = `${stem} ${count}`;
  edit({ id, name: free, cards });
  show(id);
}

async function remove({ id, name }: Deck) {
  const { decks, account } = player();
  if (savedDeck(id) && decks.length === 1) return toast('This is your only saved deck, so it has to stay.');
  if (savedDeck(id) && !account.may.discard) return toast('Sign in with your recovery key to delete decks.');
  const text = `“${name}” goes for good. Its cards stay in your collection.`;
  if (await confirm({ title: 'Delete this deck?', text, action: 'Delete', danger: true }))
    await attempt(() => deleteDeck(id));
}

export function DeckTools({ deck, faces }: { deck: Deck; faces: Map<CardNumber, CardFace> | undefined }) {
  const [sheet, setSheet] = useState<'suggest' | 'text' | null>(null);
  const ids = new Set([...player().decks, ...allDrafts()].map(({ id }) => id));
  const options = [...ids].map((id) => [
    id,
    draftOf(id) ? `${draftOf(id)!.name} (unsaved)` : savedDeck(id)!.name,
  ]);
  const close = () => setSheet(null);
  const take = (cards: CardCounts, newName?: string) => {
    close();
    if (newName && Object.keys(deck.cards).length > 0) create(newName, cards);
    else edit({ ...deck, cards });
  };
  return (
    <div class="deck-tools">
      <div class="field">
        <span aria-hidden="true">Deck to edit</span>
        <Choice label="Deck to edit" value={deck.id} options={options} onPick={show} />
      </div>
      <label class="field">
        <span>Deck name</span>
        <input
          maxLength={LONGEST_NAME}
          value={deck.name}
          onInput={({ currentTarget }) =>
            edit({ ...deck, name: currentTarget.value.replace(/\p{Cc}/gu, ' ') })
          }
        />
      </label>
      <div class="row">
        <Button size="compact" kind="primary" onClick={() => setSheet('suggest')}>
          Suggest
        </Button>
        <Button size="compact" onClick={(event) => isRepeatPress('new', event) || create('New deck', {})}>
          New
        </Button>
        <Button
          size="compact"
          onClick={(event) => isRepeatPress('copy', event) || create(`${deck.name} copy`, deck.cards)}
        >
          Copy
        </Button>
        <Button
          size="compact"
          aria-label="Text: import or export"
          disabled={!faces}
          onClick={() => setSheet('text')}
        >
          Text
        </Button>
        <Button size="compact" onClick={() => remove(deck)}>
          Delete
        </Button>
      </div>
      {sheet === 'suggest' && <Suggestion onTake={take} onClose={close} />}
      {sheet === 'text' && faces && <DeckText deck={deck} faces={faces} onTake={take} onClose={close} />}
    </div>
  );
}
