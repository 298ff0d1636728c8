/**
 * Builds a limited deck from a sealed or drafted pool, and exports it. The format says what a deck needs: a leader and
 * a base, free basic lands, and how many cards. The caller keeps the deck.
 *
 *     <DeckBuilder format={format} pool={pool} looks={looks} deck={deck} onChange={setDeck} />
 */
import './deck-builder.css';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { sum } from '../../core/stats.ts';
import { capitalised, counted } from '../../core/words.ts';
import {
  basicLands,
  type Copies,
  checkDeck,
  deckParts,
  deckSize,
  type LimitedDeck,
  MAX_DECK_NAME_LENGTH,
  missingAspects,
  type Pool,
  roleChoices,
  rolesIn,
  suggestDeck,
} from '../../draft/deck.ts';
import {
  makeArenaDeck,
  makeDeckCsv,
  makeDeckText,
  makeSwudbDeck,
  suitsArena,
  suitsSwudb,
} from '../../draft/deck-files.ts';
import { costOf } from '../../draft/ratings.ts';
import { type DraftFormat, MAX_DECK_SIZE } from '../../draft/rules.ts';
import type { Card } from '../../packs/card.ts';
import { fullName } from '../../packs/finder.ts';
import { Button } from '../ui/button.tsx';
import { confirm } from '../ui/dialog.tsx';
import { copyText, download } from '../ui/download.ts';
import { SearchField, SelectField, TextField } from '../ui/fields.tsx';
import { Glyph, Icon } from '../ui/icon.tsx';
import { DownloadButton, Panel, Verdict } from '../ui/layout.tsx';
import { searchFor } from '../ui/search.ts';
import { sortedBy } from '../ui/sort.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import { safeName, sentence } from '../ui/words.ts';
import { CardDialog } from './card-dialog.tsx';
import { CARD_ROW_HEIGHT, CardRow, Cost } from './card-face.tsx';
import { type Looks, rarityLook } from './looks.ts';

interface Props {
  format: DraftFormat;
  pool: Pool;
  looks: Looks;
  deck: LimitedDeck;
  onChange(deck: LimitedDeck): void;
  /** Further buttons, beside "Suggest a deck". */
  tools?: ComponentChildren;
  /** Further fields and exports, below the deck. */
  children?: ComponentChildren;
}

const ORDERS = {
  aspect: ({ aspects }: Card) => aspects.join() || '~',
  cost: (card: Card) => costOf(card) ?? 0,
  rarity: ({ rarity }: Card) => -rarityLook(rarity).rank,
  type: ({ type = '' }: Card) => type,
  name: ({ name }: Card) => name.toLowerCase(),
};

const inOrder = (copies: readonly Copies[], keyOf: (card: Card) => string | number) =>
  sortedBy(copies, ({ card }) => keyOf(card));

export function DeckBuilder(props: Props) {
  const { format, pool, looks, onChange, tools } = props;
  const [order, setOrder] = useState<keyof typeof ORDERS>('aspect');
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState<Card>();
  const { leader, base, main, lands, sideboard } = deckParts(format, props.deck, pool);
  // Only what is on screen counts: the list or the rules may have lost a card or a land since the deck was stored.
  const chosen = main.flatMap(({ card, count }) => Array<string>(count).fill(card.id));
  const deck = { ...props.deck, cards: chosen, lands: Object.fromEntries(lands) };
  const change = (changes: Partial<LimitedDeck>) => onChange({ ...deck, ...changes });
  const replace = (action: string, make: () => Partial<LimitedDeck>) => async () => {
    const text = `The ${counted(deckSize(deck), 'card')} in the deck are taken out.`;
    if (deckSize(deck) === 0 || (await confirm({ title: `${action}?`, text, action }))) change(make());
  };
  const roles = rolesIn(format);
  const isOffAspect = (card: Card) => !!leader && !!base && missingAspects(card, [leader, base]).length > 0;
  const withView = (card: Card, row: ComponentChildren, isCurrent = true) => (
    <div class="deck-row">
      {row}
      <button
        type="button"
        class="deck-view"
        aria-label={`View ${fullName(card)}`}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => setShown(card)}
      >
        <Icon name="magnifying-glass" />
      </button>
    </div>
  );
  const list = (label: string, empty: string, copies: Copies[], isPool: boolean) => (
    <VirtualList
      label={label}
      empty={empty}
      class="deck-list"
      items={copies}
      rowHeight={CARD_ROW_HEIGHT}
      minColumnWidth={340}
    >
      {({ card, count }, _, isCurrent) =>
        withView(
          card,
          <CardRow
            card={card}
            looks={looks}
            count={count}
            action={isPool ? 'Add' : 'Take out'}
            tabIndex={isCurrent ? 0 : -1}
            onClick={() =>
              change({ cards: isPool ? [...chosen, card.id] : chosen.toSpliced(chosen.indexOf(card.id), 1) })
            }
          >
            {isOffAspect(card) && <span class="tag off-aspect">off aspect</span>}
            <Cost card={card} />
            <Glyph name={isPool ? 'plus' : 'minus'} />
          </CardRow>,
          isCurrent,
        )
      }
    </VirtualList>
  );
  const fits = searchFor(search);
  const sorted = inOrder(inOrder(sideboard, ORDERS.cost), ORDERS[order]);
  const spare = inOrder(sorted, (card) => Number(isOffAspect(card))).filter(({ card }) =>
    fits([card.name, card.subtitle, card.type, ...card.aspects].join(' ')),
  );

  return (
    <>
      <div class="toolbar">
        <p class="muted">
          A pool of {counted(pool.length, 'card')}. Choose{' '}
          {roles.length > 0 && `a ${roles.join(', a ')} and `}
          {format.rules.deck.size} cards or more
          {basicLands(format).length > 0 && ', counting basic lands, which are free'}.
        </p>
        <div class="row">
          <Button
            size="compact"
            kind="primary"
            onClick={replace('Suggest a deck', () => suggestDeck(format, pool))}
          >
            Suggest a deck
          </Button>
          <Button size="compact" onClick={replace('Empty the deck', () => ({ cards: [], lands: {} }))}>
            Empty it
          </Button>
          {tools}
        </div>
      </div>
      <div class="deck-builder">
        <div class="stack">
          {roles.length > 0 && (
            <div class="columns" style={{ '--column': '300px' }}>
              {roles.map((role) => (
                <Panel key={role} title={capitalised(role)}>
                  <ul class="card-rows role-choices" aria-label={`${capitalised(role)}s`}>
                    {roleChoices(format, pool, role).map((card) => (
                      <li key={card.id}>
                        {withView(
                          card,
                          <CardRow
                            card={card}
                            looks={looks}
                            pressed={deck[role] === card.id}
                            onClick={() => change({ [role]: card.id })}
                          >
                            <Glyph name="check" />
                          </CardRow>,
                        )}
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
            {list(
              'Cards in the pool',
              search.trim() ? 'No card fits that search.' : 'Every card is in the deck.',
              spare,
              true,
            )}
          </Panel>
        </div>
        <Panel
          title="Deck"
          aside={<b class="deck-count">{`${deckSize(deck)} / ${format.rules.deck.size}`}</b>}
        >
          <p role="status" class="small">
            {deckSize(deck) === 0 && !leader && !base ? (
              'Nothing is chosen yet.'
            ) : (
              <Legality {...props} deck={deck} />
            )}
          </p>
          {[...main, ...sideboard].some(({ card }) => costOf(card) !== undefined) && (
            <CostCurve main={main} />
          )}
          {list(
            'Cards in the deck',
            'Click cards to put them in the deck, or press “Suggest a deck”.',
            inOrder(main, ORDERS.cost),
            false,
          )}
          <Lands names={basicLands(format)} counts={deck.lands} onChange={(lands) => change({ lands })} />
          <div class="row fields">
            <TextField
              label="Deck name"
              class="grow"
              value={deck.name ?? ''}
              maxLength={MAX_DECK_NAME_LENGTH}
              placeholder="Limited deck"
              onInput={(name) => change({ name })}
            />
            <TextField
              label="Author"
              class="grow"
              value={deck.author ?? ''}
              maxLength={MAX_DECK_NAME_LENGTH}
              onInput={(author) => change({ author })}
            />
          </div>
          <Exports {...props} deck={deck} />
          {props.children}
        </Panel>
      </div>
      {shown && <CardDialog card={shown} looks={looks} onClose={() => setShown(undefined)} />}
    </>
  );
}

function Legality({ format, deck, pool }: Props) {
  const problems = checkDeck(format, deck, pool);
  return (
    <Verdict good={problems.length === 0}>
      {problems.map(({ message }) => sentence(message)).join(' ') || 'The deck is legal.'}
    </Verdict>
  );
}

const MAX_COST_SHOWN = 7;

function CostCurve({ main }: { main: readonly Copies[] }) {
  const columnOf = (card: Card) => Math.min(MAX_COST_SHOWN, Math.round(costOf(card) ?? -1));
  const curve = Array.from({ length: MAX_COST_SHOWN + 1 }, (_, cost) =>
    sum(main.filter(({ card }) => columnOf(card) === cost).map(({ count }) => count)),
  );
  return (
    <div
      class="cost-curve"
      role="img"
      aria-label={curve.map((count, cost) => `${counted(count, 'card')} at cost ${cost}`).join(', ')}
    >
      {curve.map((count, cost) => (
        <div key={cost}>
          {count || ''}
          <i style={{ height: `${(36 * count) / Math.max(6, ...curve)}px` }} />
          <span class="muted">{cost === MAX_COST_SHOWN ? `${cost}+` : cost}</span>
        </div>
      ))}
    </div>
  );
}

interface LandsProps {
  names: readonly string[];
  counts: Record<string, number>;
  onChange(counts: Record<string, number>): void;
}

function Lands({ names, counts, onChange }: LandsProps) {
  if (names.length === 0) return null;
  return (
    <ul class="deck-lands" aria-label="Basic lands">
      {names.map((name) => {
        const count = counts[name] ?? 0;
        const step = (label: string, glyph: 'plus' | 'minus', to: number) => {
          const isPast = to < 0 || to > MAX_DECK_SIZE;
          return (
            <Button
              size="compact"
              aria-label={`${label} ${name}`}
              aria-disabled={isPast}
              onClick={() => isPast || onChange({ ...counts, [name]: to })}
            >
              <Glyph name={glyph} />
            </Button>
          );
        };
        return (
          <li key={name} class="row">
            <span class="grow clip">{name}</span>
            {step('One fewer', 'minus', count - 1)}
            <output aria-label={name}>{count}</output>
            {step('One more', 'plus', count + 1)}
          </li>
        );
      })}
    </ul>
  );
}

function Exports({ format, deck, pool }: Props) {
  const stem = safeName(deck.name || 'limited-deck');
  const isLegal = checkDeck(format, deck, pool).length === 0;
  const save = (ending: string, make: typeof makeDeckText) => () =>
    download(stem + ending, make(format, deck, pool));
  const copy = (make: typeof makeDeckText) => () => copyText(make(format, deck, pool));
  return (
    <div class="row">
      <DownloadButton onClick={save('.txt', makeDeckText)}>Text</DownloadButton>
      <DownloadButton onClick={save('.csv', makeDeckCsv)}>CSV</DownloadButton>
      {suitsArena(format) && (
        <>
          <DownloadButton onClick={save('-arena.txt', makeArenaDeck)}>Arena</DownloadButton>
          <Button size="compact" onClick={copy(makeArenaDeck)}>
            Copy for Arena
          </Button>
        </>
      )}
      {suitsSwudb(format, pool) && (
        <>
          <DownloadButton disabled={!isLegal} onClick={save('.json', makeSwudbDeck)}>
            SWUDB JSON
          </DownloadButton>
          <Button size="compact" disabled={!isLegal} onClick={copy(makeSwudbDeck)}>
            Copy for SWUDB
          </Button>
        </>
      )}
    </div>
  );
}
