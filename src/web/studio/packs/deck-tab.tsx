/** The Deck tab: builds a deck from the sealed pool that the Open tab shows. */
import { useMemo, useRef } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import { deckParts, rolesIn } from '../../../draft/deck.ts';
import { type DraftRules, MAX_DECK_SIZE, withDeckSize } from '../../../draft/rules.ts';
import { DeckBuilder } from '../../cards/deck-builder.tsx';
import { Button } from '../../ui/button.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { safeName } from '../../ui/words.ts';
import { Problems, Status } from '../common/status.tsx';
import { PrintButton } from '../print/button.tsx';
import { useJob } from '../work/use-task.ts';
import { type Lab, packsTitle, poolOf, setupForPlayers } from './lab.ts';
import {
  changeWork,
  deckSizeOf,
  isBegun,
  replacePool,
  SEALED_PACKS,
  lab as settings,
  workOn,
} from './state.ts';

export function DeckTab(lab: Lab) {
  const { setup } = lab;
  const { pool, deck } = workOn(setup.list);
  const { seed, skip } = settings.value;
  const task = useJob('packs.pool', { setup: setupForPlayers(lab, 1), seed, skip, count: SEALED_PACKS });
  const rules = useJob('packs.draftRules', setup);
  const opened = poolOf(task.value?.packs ?? []);
  // Until a card is chosen, the pool follows the Open tab. A deck that is then emptied keeps its pool.
  const wasBegun = useRef(false);
  wasBegun.current ||= isBegun(deck);
  const ids = wasBegun.current && pool.length > 0 ? pool : opened;
  if (ids.length === 0)
    return task.value ? (
      <Problems problems={task.value.ranOut} />
    ) : (
      <Status task={task} doing="Opening a pool" />
    );
  if (!rules.latest) return <Status task={rules} doing="Reading the deck rules" />;
  const title = task.value && `${packsTitle(task.value.packs)} of the seed “${seed}”`;
  return (
    <>
      {opened.length > 0 && ids.join() !== opened.join() ? (
        <div class="notice toolbar small">
          <p class="prose">This deck is from a pool that you opened earlier, not the one on the Open tab.</p>
          <Button size="compact" onClick={() => replacePool(setup.list, opened)}>
            Build from the Open tab's pool
          </Button>
        </div>
      ) : (
        <p class="muted small">{title && `${title}, as on the Open tab.`}&nbsp;</p>
      )}
      <Builder lab={lab} rules={rules.latest} ids={ids} />
    </>
  );
}

function Builder({ lab: { setup, list }, rules, ids }: { lab: Lab; rules: DraftRules; ids: string[] }) {
  const work = workOn(setup.list);
  const { deck } = work;
  const hasRoles = useMemo(() => rolesIn({ rules, cards: list.cards }).length > 0, [rules, list]);
  const size = hasRoles ? undefined : deckSizeOf(work);
  const format = useMemo(
    () => ({ rules: size ? withDeckSize(rules, size) : rules, cards: list.cards }),
    [rules, size, list],
  );
  const pool = ids.flatMap((id) => list.cardOf.get(id) ?? []);
  const { leader, base, main } = deckParts(format, deck, pool);
  const printed = [
    leader?.id ?? [],
    base?.id ?? [],
    main.flatMap(({ card, count }) => Array<string>(count).fill(card.id)),
  ].flat();
  const openAnother = async () => {
    if (await replacePool(setup.list, [])) settings.update({ opening: 'sealed', seed: freshSeed(), skip: 0 });
  };
  return (
    <>
      {pool.length < ids.length && (
        <p class="notice small">{ids.length - pool.length} of the pool's cards are no longer in the list.</p>
      )}
      <DeckBuilder
        format={format}
        pool={pool}
        looks={list.looks}
        deck={deck}
        onChange={(deck) => changeWork(setup.list, { pool: ids, deck })}
        tools={
          <Button size="compact" onClick={openAnother}>
            Open a new pool
          </Button>
        }
      >
        <div class="row">
          <PrintButton
            name={safeName(deck.name || 'limited-deck')}
            cards={printed.length}
            source={{ kind: 'list', list: setup.list, ids: printed }}
          />
          {!hasRoles && (
            <NumberField
              label="Fewest cards"
              class="inline"
              value={format.rules.deck.size}
              min={1}
              max={MAX_DECK_SIZE}
              onInput={(deckSize) => changeWork(setup.list, { deckSize })}
            />
          )}
        </div>
      </DeckBuilder>
    </>
  );
}
