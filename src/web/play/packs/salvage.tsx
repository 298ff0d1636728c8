/** Salvage: turning spare copies of cards into currency. */
import { useMemo, useState } from 'preact/hooks';
import { sum } from '../../../core/stats.ts';
import { counted } from '../../../core/words.ts';
import { deckSize } from '../../../game/deck.ts';
import type { CardCounts } from '../../../game/model.ts';
import { attempt } from '../../client/errors.ts';
import { send, uuid } from '../../client/socket.tsx';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { CardButton, CardGrid } from '../cards/card-grid.tsx';
import { useFilters } from '../cards/filters.tsx';
import { unsavedDecks } from '../decks/deck-edits.ts';
import { useOwnedFaces } from '../state/faces.ts';
import { Waiting } from '../state/loading.tsx';
import { collectionWith, player, updatePlayer } from '../state/player.ts';
import { world } from '../state/world.ts';

/** Keeps each message well under the socket's size limit. */
const MAX_CARDS_PER_COMMAND = 1000;

/** The copies that no deck needs, saved or not. */
function spareCopies(): CardCounts {
  const { collection, decks } = player();
  const spare = { ...collection };
  for (const { cards } of [...decks, ...unsavedDecks()]) {
    for (const number in cards)
      spare[number] = Math.min(spare[number] ?? 0, (collection[number] ?? 0) - cards[number]!);
  }
  return spare;
}

async function salvage(picked: CardCounts, onSalvaged: (numbers: string[]) => void) {
  const entries = Object.entries(picked);
  let total = 0;
  for (let at = 0; at < entries.length; at += MAX_CARDS_PER_COMMAND) {
    const cards = Object.fromEntries(entries.slice(at, at + MAX_CARDS_PER_COMMAND));
    const { gained, currency, owned } = await send('cards.salvage', { request: uuid(), cards });
    updatePlayer({ currency, collection: collectionWith(owned) });
    onSalvaged(Object.keys(cards));
    total += gained;
  }
  toast(`Salvaged for ${whole(total)} ${world().shop.currency}.`, 'good');
}

export function Salvage({ onClose }: { onClose(): void }) {
  const { collection, decks } = player();
  const { shop } = world();
  /** `all` stands for every copy beyond those to keep, so it follows that choice. */
  const [choices, setChoices] = useState<Record<string, number | 'all'>>({});
  const [keep, setKeep] = useState(1);
  const { value: faces, error } = useOwnedFaces();
  const spare = useMemo(spareCopies, [collection, decks]);
  const candidates = useMemo(
    () => [...(faces?.values() ?? [])].filter(({ number }) => spare[number]! > 0),
    [faces, spare],
  );
  const { shown, filters, bar } = useFilters(candidates, 'copies');
  const picked: CardCounts = {};
  for (const [number, choice] of Object.entries(choices)) {
    const copies = Math.min(spare[number] ?? 0, choice === 'all' ? (collection[number] ?? 0) - keep : choice);
    if (copies > 0) picked[number] = copies;
  }
  const count = deckSize(picked);

  const pickShown = () => setChoices(Object.fromEntries(shown.map(({ number }) => [number, 'all' as const])));

  /** Cards that were picked one by one are also cut back to leave that many. */
  function keepCopies(copies: number) {
    const limited = Object.entries(choices).map(([number, choice]) => [
      number,
      choice === 'all' ? choice : Math.min(choice, (collection[number] ?? 0) - copies),
    ]);
    setKeep(copies);
    setChoices(Object.fromEntries(limited));
  }

  async function onSalvage() {
    const last = Object.keys(picked).filter((number) => picked[number] === collection[number]).length;
    const hidden = count - sum(shown.map(({ number }) => picked[number] ?? 0));
    const text =
      `They leave your collection for good${last ? `, ${counted(last, 'last copy', 'last copies')} among them` : ''}.` +
      (hidden > 0 ? ` Your search and filters hide ${whole(hidden)} of them.` : '');
    if (
      !(await confirm({ title: `Salvage ${counted(count, 'card')}?`, text, action: 'Salvage', danger: true }))
    )
      return;
    await attempt(async () => {
      await salvage(picked, (numbers) =>
        setChoices((old) => ({ ...old, ...Object.fromEntries(numbers.map((number) => [number, 0])) })),
      );
      onClose();
    });
  }

  return (
    <Dialog wide title="Salvage" onClose={onClose}>
      <div class="salvage">
        {bar}
        {faces ? (
          <CardGrid
            label="Spare cards"
            items={shown}
            resetKey={filters}
            empty="No spare cards here. Win some packs first."
          >
            {(card, current) => {
              const chosen = picked[card.number] ?? 0;
              return (
                <CardButton
                  card={card}
                  current={current}
                  tag={`${chosen} of ${spare[card.number]} spare`}
                  bright={chosen > 0}
                  onChange={(by) => setChoices({ ...choices, [card.number]: Math.max(0, chosen + by) })}
                />
              );
            }}
          </CardGrid>
        ) : (
          <Waiting error={error} />
        )}
        <div class="row">
          <Button onClick={pickShown}>Pick all shown</Button>
          <select
            aria-label="Copies to keep"
            value={keep}
            onChange={({ currentTarget }) => keepCopies(Number(currentTarget.value))}
          >
            {[0, 1, 2, 3, 4].map((copies) => (
              <option key={copies} value={copies}>
                but keep {copies} of each
              </option>
            ))}
          </select>
          <Button kind="quiet" onClick={() => setChoices({})}>
            Clear
          </Button>
          <Button class="grow" kind="primary" disabled={count === 0} onClick={onSalvage}>
            Salvage {whole(count)} for {whole(count * shop.salvage)} {shop.currency}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
