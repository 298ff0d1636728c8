import { sortedBy } from '../../../ui/sort.ts';
import './deck.css';
import { useState } from 'preact/hooks';
import { freshSeed } from '../../../../core/random.ts';
import { capitalised, counted } from '../../../../core/words.ts';
import type { Card } from '../../../../packs/card.ts';
import {
  type Copies,
  copiesIn,
  costOf,
  FEWEST_CARDS,
  isLed,
  missingAspects,
  partsOf,
  ROLES,
  roleOf,
  type SealedDeck,
} from '../../../../packs/sealed/deck.ts';
import { suggestDeck } from '../../../../packs/sealed/suggest.ts';
import { Button } from '../../../ui/button.tsx';
import { confirm } from '../../../ui/dialog.tsx';
import { Glyph } from '../../../ui/icon.tsx';
import { searchFor } from '../../../ui/search.ts';
import { VirtualList } from '../../../ui/virtual-list.tsx';
import { SearchField, SelectField } from '../../common/fields.tsx';
import { Panel } from '../../common/pieces.tsx';
import { Problems, Status } from '../../common/status.tsx';
import { run } from '../../work/run.ts';
import { useJob, useTask } from '../../work/use-task.ts';
import { CardRow } from '../card-bits.tsx';
import type { Lab } from '../lab.ts';
import { rarityLook } from '../looks.ts';
import { changeWork, lab as settings, workOn } from '../state.ts';
import { poolOf, replacePool, SEALED_PACKS } from './pool.ts';
import { DeckSummary } from './summary.tsx';

const ORDERS = {
  aspect: ({ aspects }: Card) => aspects.join() || '~',
  cost: (card: Card) => costOf(card) ?? 0,
  rarity: ({ rarity }: Card) => -rarityLook(rarity).rank,
  type: ({ type = '' }: Card) => type,
  name: ({ name }: Card) => name.toLowerCase(),
};

const inOrder = (copies: readonly Copies[], keyOf: (card: Card) => string | number) =>
  sortedBy(copies, ({ card }) => keyOf(card));

export function DeckTab(lab: Lab) {
  const { pool } = workOn(lab.setup.list);
  // Until a card is chosen, the pool is the one that the Open tab shows.
  const first = useJob('packs.pool', {
    setup: lab.setup,
    seed: settings.value.seed,
    skip: 0,
    count: SEALED_PACKS,
  });
  const ids = pool.length > 0 ? pool : poolOf(first.value?.packs ?? []);
  if (ids.length > 0) return <Builder lab={lab} ids={ids} />;
  return first.value ? (
    <Problems problems={first.value.ranOut} />
  ) : (
    <Status task={first} doing="Opening a pool" />
  );
}

function Builder({ lab: { setup, list }, ids }: { lab: Lab; ids: string[] }) {
  const [order, setOrder] = useState<keyof typeof ORDERS>('aspect');
  const [search, setSearch] = useState('');
  const opening = useTask<boolean>();
  const { deck, fewest: wanted } = workOn(setup.list);
  const pool = ids.flatMap((id) => list.cardOf.get(id) ?? []);
  const led = isLed(pool);
  const fewest = led ? FEWEST_CARDS : wanted;
  const { leader, base, main, sideboard } = partsOf(deck, pool);
  const chosen = main.flatMap(({ card, count }) => Array<string>(count).fill(card.id));
  const change = (changes: Partial<SealedDeck>) =>
    changeWork(setup.list, { pool: ids, deck: { ...deck, cards: chosen, ...changes } });
  const mayReplace = async (action: string) =>
    chosen.length === 0 ||
    confirm({
      title: `${action}?`,
      text: `The ${counted(chosen.length, 'card')} in the deck go back to the pool.`,
      action,
    });
  const openAnother = () =>
    opening.start(async (control) => {
      const { packs } = await run(
        'packs.pool',
        { setup, seed: freshSeed(), skip: 0, count: SEALED_PACKS },
        control,
      );
      return replacePool(setup.list, packs);
    });

  const isOffAspect = (card: Card) => !!leader && !!base && missingAspects(card, [leader, base]).length > 0;
  const fits = searchFor(search);
  const rows = (
    label: string,
    empty: string,
    copies: Copies[],
    action: string,
    glyph: 'plus' | 'minus',
    act: (id: string) => string[],
  ) => (
    <VirtualList
      label={label}
      empty={empty}
      class="deck-list"
      items={copies}
      rowHeight={32}
      minColumnWidth={320}
    >
      {({ card, count }, _, isCurrent) => (
        <CardRow
          card={card}
          looks={list.looks}
          count={count}
          action={action}
          tabIndex={isCurrent ? 0 : -1}
          onClick={() => change({ cards: act(card.id) })}
        >
          {isOffAspect(card) && <span class="tag off-aspect">off aspect</span>}
          {costOf(card) !== undefined && (
            <span class="cost">
              <span class="sr-only">cost </span>
              {costOf(card)}
            </span>
          )}
          <Glyph name={glyph} />
        </CardRow>
      )}
    </VirtualList>
  );
  const sorted = inOrder(inOrder(sideboard, ORDERS.cost), ORDERS[order]);
  const spare = inOrder(sorted, (card) => Number(isOffAspect(card))).filter(({ card }) =>
    fits([card.name, card.subtitle, card.type, ...card.aspects].join(' ')),
  );

  return (
    <>
      <div class="toolbar">
        <p class="muted">
          A sealed pool of {counted(pool.length, 'card')}. Choose {led && 'a leader, a base and '}
          {fewest} cards or more.
          {pool.length < ids.length && ` ${ids.length - pool.length} of its cards are no longer in the list.`}
        </p>
        <div class="row">
          <Button
            size="compact"
            kind="primary"
            onClick={async () => (await mayReplace('Suggest a deck')) && change(suggestDeck(pool, fewest))}
          >
            Suggest a deck
          </Button>
          <Button
            size="compact"
            onClick={async () => (await mayReplace('Empty the deck')) && change({ cards: [] })}
          >
            Empty it
          </Button>
          <Button size="compact" onClick={openAnother}>
            Open a new pool
          </Button>
        </div>
      </div>
      <Status task={opening} doing="Opening a pool" />
      <div class="deck-tab">
        <div class="stack">
          {led && (
            <div class="columns" style={{ '--column': '300px' }}>
              {ROLES.map((role) => (
                <Panel key={role} title={capitalised(role)}>
                  <ul class="card-rows" aria-label={`${capitalised(role)}s`}>
                    {copiesIn(pool.filter((card) => roleOf(card) === role)).map(({ card }) => (
                      <li key={card.id}>
                        <CardRow
                          card={card}
                          looks={list.looks}
                          pressed={deck[role] === card.id}
                          onClick={() => change({ [role]: card.id })}
                        >
                          <Glyph name="check" />
                        </CardRow>
                      </li>
                    ))}
                  </ul>
                </Panel>
              ))}
            </div>
          )}
          <Panel
            title="Pool"
            aside={
              <div class="row">
                <SearchField label="Find a card or aspect" value={search} onInput={setSearch} />
                <SelectField
                  label="Sort by"
                  class="inline"
                  value={order}
                  options={Object.keys(ORDERS) as (keyof typeof ORDERS)[]}
                  onChange={setOrder}
                />
              </div>
            }
          >
            {rows(
              'Cards in the pool',
              search.trim() ? 'No card fits that search.' : 'Every card is in the deck.',
              spare,
              'Add',
              'plus',
              (id) => [...chosen, id],
            )}
          </Panel>
        </div>
        <DeckSummary
          deck={{ ...deck, cards: chosen }}
          pool={pool}
          fewest={fewest}
          source={setup.list}
          onChange={change}
        >
          {rows(
            'Cards in the deck',
            'Click cards to put them in the deck, or press “Suggest a deck”.',
            inOrder(main, ORDERS.cost),
            'Take out',
            'minus',
            (id) => chosen.toSpliced(chosen.indexOf(id), 1),
          )}
        </DeckSummary>
      </div>
    </>
  );
}
