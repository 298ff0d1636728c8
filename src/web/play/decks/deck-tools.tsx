/** The deck editor’s tools: choosing, naming, copying and deleting a deck, suggestions, and the deck as text. */
import { useState } from 'preact/hooks';
import { CardmillError } from '../../../core/errors.ts';
import { makeDeckText, numbersByName, parseDeckText } from '../../../game/deck-text.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { decodeText } from '../../../tables/text.ts';
import { attempt } from '../../client/errors.ts';
import { send, uuid } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { copyText, download } from '../../ui/download.ts';
import { toast } from '../../ui/toast.tsx';
import { Pip } from '../art/card.tsx';
import { Choice } from '../cards/filters.tsx';
import { player } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { colourOf, world } from '../state/world.ts';
import { deleteDeck, editDeck, NEVER_SAVED, savedDeck, unsavedDeck, unsavedDecks } from './deck-edits.ts';

interface SuggestionProps {
  /** With a name, the cards make a new deck. */
  onTake(cards: CardCounts, newName?: string): void;
  onClose(): void;
}

/** Decks of more colours can seldom pay for their cards, so a further pick replaces the oldest. */
const MAX_COLOURS = 2;

function Suggestion({ onTake, onClose }: SuggestionProps) {
  const [colours, setColours] = useState<string[]>([]);
  const toggle = (id: string) =>
    setColours(
      colours.includes(id) ? colours.filter((other) => other !== id) : [...colours, id].slice(-MAX_COLOURS),
    );
  async function build(asNew: boolean) {
    const { cards } = await send('deck.suggest', colours.length > 0 ? { colours } : {});
    const name = colours.map((id) => colourOf(id).name).join(' and ') || 'Suggested deck';
    onTake(cards, asNew ? name : undefined);
  }
  return (
    <Dialog title="Suggest a deck" onClose={onClose}>
      <p>Pick one or two colours to build around, or none to use whichever you are strongest in.</p>
      {world().colours.map(({ id, name, blurb }) => (
        <label key={id} class="row">
          <input type="checkbox" checked={colours.includes(id)} onChange={() => toggle(id)} />
          <Pip colour={id} />
          <span class="grow small">
            <b>{name}.</b> {blurb}
          </span>
        </label>
      ))}
      <div class="row actions">
        <Button onClick={(event) => isRepeatPress('suggest', event) || attempt(() => build(false))}>
          Rebuild this deck
        </Button>
        <Button
          kind="primary"
          onClick={(event) => isRepeatPress('suggest', event) || attempt(() => build(true))}
        >
          Build a new deck
        </Button>
      </div>
    </Dialog>
  );
}

interface DeckTextProps {
  deck: Deck;
  faces: Map<CardNumber, CardFace>;
  onTake(cards: CardCounts, newName: string): void;
  onClose(): void;
}

const MAX_FILE_BYTES = 1_000_000;

function DeckText({ deck, faces, onTake, onClose }: DeckTextProps) {
  const [text, setText] = useState(() => makeDeckText(deck.cards, (number) => faces.get(number)?.name));
  const [problem, setProblem] = useState('');

  function reporting(task: () => void) {
    try {
      setProblem('');
      task();
    } catch (error) {
      if (!(error instanceof CardmillError)) throw error;
      setProblem(error.message);
    }
  }

  function take() {
    reporting(() => onTake(parseDeckText(text, numbersByName(faces.values())), 'Imported deck'));
  }

  async function read(file: File | undefined) {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES)
      return setProblem(`${file.name} is too large to be a deck list. The limit is 1 MB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    reporting(() => setText(decodeText(bytes, file.name)));
  }

  return (
    <Dialog firm title="The deck as text" onClose={onClose}>
      <label class="field">
        <span>A card a line: copies, then its number or name. Paste another list to import it.</span>
        <textarea
          rows={12}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <label class="field">
        <span>Or read a file</span>
        <input type="file" onChange={({ currentTarget }) => read(currentTarget.files?.[0])} />
      </label>
      {problem && (
        <p class="notice bad lines" role="alert">
          {problem}
        </p>
      )}
      <div class="row actions">
        <Button onClick={() => copyText(text)}>Copy</Button>
        <Button onClick={() => download(`${deck.name.trim() || 'deck'}.txt`, text)}>Download</Button>
        <Button kind="primary" onClick={take}>
          Import
        </Button>
      </div>
    </Dialog>
  );
}

const MAX_NAME_LENGTH = 80;

const show = (id: string) => go(href('decks', id), { replace: true });

export function createDeck(name: string, cards: CardCounts) {
  const id = uuid();
  const taken = new Set([...player().decks, ...unsavedDecks()].map((deck) => deck.name));
  const stem = name.slice(0, MAX_NAME_LENGTH - 4).replace(/\p{Cs}/u, '');
  let free = stem;
  for (let count = 2; taken.has(free); count++) free = `${stem} ${count}`;
  const deck = { id, name: free, cards, revision: NEVER_SAVED };
  editDeck(deck);
  show(id);
  return deck;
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
  const ids = new Set([...player().decks, ...unsavedDecks()].map(({ id }) => id));
  const options = [...ids].map((id) => [
    id,
    unsavedDeck(id) ? `${unsavedDeck(id)!.name} (unsaved)` : savedDeck(id)!.name,
  ]);
  const close = () => setSheet(null);
  const take = (cards: CardCounts, newName?: string) => {
    close();
    if (newName && Object.keys(deck.cards).length > 0) createDeck(newName, cards);
    else editDeck({ ...deck, cards });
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
          maxLength={MAX_NAME_LENGTH}
          value={deck.name}
          onInput={({ currentTarget }) =>
            editDeck({ ...deck, name: currentTarget.value.replace(/\p{Cc}/gu, ' ') })
          }
        />
      </label>
      <div class="row">
        <Button size="compact" kind="primary" onClick={() => setSheet('suggest')}>
          Suggest
        </Button>
        <Button size="compact" onClick={(event) => isRepeatPress('new', event) || createDeck('New deck', {})}>
          New
        </Button>
        <Button
          size="compact"
          onClick={(event) => isRepeatPress('copy', event) || createDeck(`${deck.name} copy`, deck.cards)}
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
