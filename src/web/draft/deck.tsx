/** Building the deck. It starts from a suggestion, and each change is saved on the server a moment later. */
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { slug } from '../../core/words.ts';
import { deckSize, type LimitedDeck, suggestDeck } from '../../draft/deck.ts';
import { deckIds } from '../../draft/simulate.ts';
import type { Draft } from '../../protocol/draft.ts';
import { DeckBuilder } from '../cards/deck-builder.tsx';
import { PicturesSwitch } from '../cards/pictures.tsx';
import { attempt } from '../client/errors.ts';
import { connection } from '../client/socket.tsx';
import { Button } from '../ui/button.tsx';
import { download } from '../ui/download.ts';
import { Glyph } from '../ui/icon.tsx';
import { type Catalogue, command, nameAt } from './state.ts';

const SAVE_AFTER_MS = 500;

/** It leaves out the sideboard, unless the deck would then be short of cards. */
function firstDeck(draft: Draft, { format }: Catalogue): LimitedDeck {
  const whole = suggestDeck(format, draft.pool);
  const without = suggestDeck(
    format,
    draft.pool.filter(({ key }) => !draft.sideboard.includes(key)),
  );
  const hasOwnLeader = !without.leader || draft.pool.some(({ id }) => id === without.leader);
  const deck =
    hasOwnLeader && without.cards.length >= whole.cards.length - 1 && deckSize(without) >= deckSize(whole)
      ? without
      : whole;
  return { ...deck, name: draft.title, author: nameAt(draft, draft.seat!) };
}

async function savePdf(deck: LimitedDeck, { format, faceOf }: Catalogue): Promise<void> {
  const [{ sheetsPdf }, { facesOf, listCards }] = await Promise.all([
    import('../../render/pdf.ts'),
    import('../../render/playtest-cards.ts'),
  ]);
  const cards = deckIds(deck).map((id) => faceOf({ id }).card);
  const paper = /-(?:US|CA|MX|PH)$/.test(navigator.language) ? 'letter' : 'a4';
  const chunks = [];
  for await (const chunk of sheetsPdf(listCards(cards, { copies: 1, faceOf: facesOf(format.cards) }), {
    paper,
  })) {
    chunks.push(chunk);
  }
  download(`${slug(deck.name ?? '') || 'limited-deck'}.pdf`, new Blob(chunks));
}

export function Deck({ draft, catalogue }: { draft: Draft; catalogue: Catalogue }) {
  const suggested = useMemo(() => firstDeck(draft, catalogue), [draft.id]);
  const [unsaved, setUnsaved] = useState<LimitedDeck>();
  const deck = unsaved ?? draft.deck ?? suggested;
  const isOnline = connection.value === 'online';
  const save = async (saved: LimitedDeck) => {
    if (await command('draft.deck', { deck: saved }, draft.id))
      setUnsaved((now) => (now === saved ? undefined : now));
  };
  useEffect(() => {
    if (!unsaved || !isOnline) return undefined;
    const timer = setTimeout(() => save(unsaved), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [unsaved, isOnline]);
  // Leaving the tab or the page doesn't wait for that moment.
  const pending = useRef(unsaved);
  pending.current = unsaved;
  useEffect(() => {
    const flush = () => void (pending.current && save(pending.current));
    addEventListener('pagehide', flush);
    return () => {
      removeEventListener('pagehide', flush);
      flush();
    };
  }, []);

  const isSuggestion = !unsaved && !draft.deck;
  return (
    <>
      <div class="row">
        <p role="status" class="grow muted">
          {isSuggestion && 'Here is a suggested deck. Change it as you like, or keep it.'}
          {!isSuggestion &&
            (!unsaved ? 'Your deck is saved.' : isOnline ? 'Saving…' : 'Not saved yet: keep this page open.')}
        </p>
        {isSuggestion && (
          <Button kind="primary" onClick={() => save(deck)}>
            Keep this deck
          </Button>
        )}
      </div>
      <DeckBuilder
        format={catalogue.format}
        pool={draft.pool}
        looks={catalogue.looks}
        deck={deck}
        onChange={setUnsaved}
      >
        <div class="row">
          <Button
            size="compact"
            disabled={deck.cards.length === 0}
            onClick={() => attempt(() => savePdf(deck, catalogue))}
          >
            <Glyph name="download" />
            PDF of the cards
          </Button>
        </div>
      </DeckBuilder>
      <PicturesSwitch cards={catalogue.format.cards} />
    </>
  );
}
