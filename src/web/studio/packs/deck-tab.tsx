import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import { capitalised, counted } from '../../../core/words.ts';
import type { Card } from '../../../packs/card.ts';
import {
  type Copies,
  checkDeck,
  copiesIn,
  costOf,
  FEWEST_CARDS,
  isLed,
  LONGEST_NAME,
  missingAspects,
  type Pool,
  partsOf,
  ROLES,
  roleOf,
  type SealedDeck,
} from '../../../packs/sealed/deck.ts';
import { makeDeckCsv, makeDeckText, makeSwudbDeck, suitsSwudb } from '../../../packs/sealed/formats.ts';
import { suggestDeck } from '../../../packs/sealed/suggest.ts';
import { CARD_ROW_HEIGHT, CardRow } from '../../cards/card-face.tsx';
import { rarityLook } from '../../cards/looks.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { copyText, download } from '../../ui/download.ts';
import { NumberField, SearchField, SelectField, TextField } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { searchFor } from '../../ui/search.ts';
import { sortedBy } from '../../ui/sort.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { DownloadButton, Panel } from '../common/layout.tsx';
import { Problems, Status, Verdict } from '../common/status.tsx';
import { safeName, sentence } from '../common/words.ts';
import { PrintButton } from '../print/button.tsx';
import { useJob } from '../work/use-task.ts';
import { type Lab, packsTitle, poolOf } from './lab.ts';
import type { ListSource } from './setup.ts';
import { changeWork, isBegun, replacePool, SEALED_PACKS, lab as settings, workOn } from './state.ts';
import './deck.css';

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
  const { setup } = lab;
  const { pool, deck } = workOn(setup.list);
  const { seed, skip } = settings.value;
  const task = useJob('packs.pool', { setup, seed, skip, count: SEALED_PACKS });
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
      <Builder lab={lab} ids={ids} />
    </>
  );
}

function Builder({ lab: { setup, list }, ids }: { lab: Lab; ids: string[] }) {
  const [order, setOrder] = useState<keyof typeof ORDERS>('aspect');
  const [search, setSearch] = useState('');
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
  const openAnother = async () => {
    if (await replacePool(setup.list, [])) settings.update({ opening: 'sealed', seed: freshSeed(), skip: 0 });
  };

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
      rowHeight={CARD_ROW_HEIGHT}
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

interface Props {
  deck: SealedDeck;
  pool: Pool;
  fewest: number;
  source: ListSource;
  onChange(changes: Partial<SealedDeck>): void;
  /** The deck's cards. */
  children: ComponentChildren;
}

const DEAREST = 7;

function DeckSummary({ deck, pool, fewest, source, onChange, children }: Props) {
  const problems = checkDeck(deck, pool, fewest);
  const { leader, base, main } = partsOf(deck, pool);
  const printed = [leader?.id ?? [], base?.id ?? [], deck.cards].flat();
  const stem = safeName(deck.name || 'sealed-deck');
  const curve = Array.from({ length: DEAREST + 1 }, (_, cost) =>
    main.reduce(
      (total, { card, count }) =>
        total + (Math.min(DEAREST, Math.round(costOf(card) ?? -1)) === cost ? count : 0),
      0,
    ),
  );
  return (
    <Panel title="Deck" aside={<b class="deck-count">{`${deck.cards.length} / ${fewest}`}</b>}>
      <p role="status" class="small">
        {printed.length === 0 ? (
          'Nothing is chosen yet.'
        ) : (
          <Verdict good={problems.length === 0}>
            {problems.map(({ message }) => sentence(message)).join(' ') || 'The deck is legal.'}
          </Verdict>
        )}
      </p>
      {pool.some((card) => costOf(card) !== undefined) && (
        <div
          class="cost-curve"
          role="img"
          aria-label={curve.map((count, cost) => `${counted(count, 'card')} at cost ${cost}`).join(', ')}
        >
          {curve.map((count, cost) => (
            <div key={cost}>
              {count || ''}
              <i style={{ height: `${(36 * count) / Math.max(6, ...curve)}px` }} />
              <span class="muted">{cost === DEAREST ? `${cost}+` : cost}</span>
            </div>
          ))}
        </div>
      )}
      {children}
      <div class="row fields">
        <TextField
          label="Deck name"
          class="grow"
          value={deck.name}
          maxLength={LONGEST_NAME}
          placeholder="Sealed deck"
          onInput={(name) => onChange({ name })}
        />
        <TextField
          label="Author"
          class="grow"
          value={deck.author}
          maxLength={LONGEST_NAME}
          onInput={(author) => onChange({ author })}
        />
        {!isLed(pool) && (
          <NumberField
            label="Fewest cards"
            value={fewest}
            min={1}
            max={500}
            onInput={(fewest) => changeWork(source, { fewest })}
          />
        )}
      </div>
      <div class="row">
        <DownloadButton onClick={() => download(`${stem}.txt`, makeDeckText(deck, pool))}>
          Text
        </DownloadButton>
        <DownloadButton onClick={() => download(`${stem}.csv`, makeDeckCsv(deck, pool))}>CSV</DownloadButton>
        {suitsSwudb(pool) && (
          <>
            <DownloadButton
              disabled={problems.length > 0}
              onClick={() => download(`${stem}.json`, makeSwudbDeck(deck, pool))}
            >
              SWUDB JSON
            </DownloadButton>
            <Button
              size="compact"
              disabled={problems.length > 0}
              onClick={() => copyText(makeSwudbDeck(deck, pool))}
            >
              Copy for SWUDB
            </Button>
          </>
        )}
        <PrintButton
          name={stem}
          cards={printed.length}
          source={{ kind: 'list', list: source, ids: printed }}
        />
      </div>
    </Panel>
  );
}
