import { useState } from 'preact/hooks';
import { CardmillError } from '../../../core/errors.ts';
import { makeDeckText, numbersByName, parseDeckText } from '../../../game/deck-text.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { decodeText } from '../../../tables/text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { copyText, download } from '../../ui/download.ts';

interface Props {
  deck: Deck;
  faces: Map<CardNumber, CardFace>;
  onTake(cards: CardCounts, newName: string): void;
  onClose(): void;
}

const LARGEST_FILE = 1_000_000;

export function DeckText({ deck, faces, onTake, onClose }: Props) {
  const [text, setText] = useState(() => makeDeckText(deck.cards, (number) => faces.get(number)?.name));
  const [fault, setFault] = useState('');

  function reporting(task: () => void) {
    try {
      setFault('');
      task();
    } catch (error) {
      if (!(error instanceof CardmillError)) throw error;
      setFault(error.message);
    }
  }

  function take() {
    reporting(() => onTake(parseDeckText(text, numbersByName(faces.values())), 'Imported deck'));
  }

  async function read(file: File | undefined) {
    if (!file) return;
    if (file.size > LARGEST_FILE)
      return setFault(`${file.name} is too large to be a deck list. The limit is 1 MB.`);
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
      {fault && (
        <p class="notice bad lines" role="alert">
          {fault}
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
