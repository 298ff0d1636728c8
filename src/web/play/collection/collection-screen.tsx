/** The collection: an album for each range of cards, and where to find those that are missing. */
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { cardNumber } from '../../../game/cards.ts';
import type { CardNumber, ColourRange } from '../../../game/model.ts';
import type { CardFace, PackOdds, StageSummary } from '../../../protocol/world.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { oddsPath } from '../../ui/paths.ts';
import { Card, cardTones } from '../art/card.tsx';
import { termsIn } from '../art/rules-text.tsx';
import { CardGrid } from '../cards/card-grid.tsx';
import { Choice, useFilters } from '../cards/filters.tsx';
import type { Order } from '../cards/search.ts';
import { loadRange, useFaces, useOwnedFaces } from '../state/faces.ts';
import { useFetched, useLoaded, Waiting } from '../state/loading.tsx';
import { forgetNewCards, newCards, player } from '../state/player.ts';
import { href } from '../state/route.ts';
import { colourOf, regionOf, world } from '../state/world.ts';
import { stageStatus } from '../world/progress.ts';
import './collection.css';

/** The stage whose pack starts nearest to a card; of two alike, the easier. */
function nearestStage(card: CardNumber): StageSummary | undefined {
  const distance = ({ pack }: StageSummary) => Math.abs(pack.near! - Number(card));
  return world()
    .stages.filter(({ pack }) => pack.near)
    .reduce<StageSummary | undefined>(
      (best, stage) => (best && distance(best) <= distance(stage) ? best : stage),
      undefined,
    );
}

function Source({ card, stage }: { card: CardFace; stage: StageSummary }) {
  const odds = useFetched<PackOdds>(oddsPath(stage.pack)).value?.cards.find(
    ({ number }) => number === card.number,
  );
  return (
    <p>
      Look for it at <a href={href('world', stage.id)}>{stage.name}</a>, in {regionOf(stage.id).name}
      {stageStatus(stage.id) === 'locked' && ' (not open yet)'}.
      {odds &&
        ` On average it takes ${counted(Math.max(1, Math.round(1 / odds.perPack)), 'pack')} to find a copy.`}
    </p>
  );
}

function CardDetail({ card, onClose }: { card: CardFace; onClose(): void }) {
  const stage = nearestStage(card.number);
  return (
    <Dialog title={card.name} onClose={onClose}>
      <div class="card-slot large">
        <Card card={card} />
      </div>
      {card.flavour && <p class="flavour muted">{card.flavour}</p>}
      <p>
        <b>You own {counted(player().collection[card.number] ?? 0, 'copy', 'copies')}.</b>
      </p>
      {card.available ? (
        stage && <Source card={card} stage={stage} />
      ) : (
        <p>No pack holds this card at present.</p>
      )}
      {termsIn(card.text).map(({ name, text }) => (
        <p key={name} class="small">
          <b class="keyword">{name}.</b> {text}
        </p>
      ))}
    </Dialog>
  );
}

const nameOf = ({ colours }: ColourRange) => colours.map((id) => colourOf(id).name).join(' and ');

function Albums() {
  const { ranges, cards } = world();
  const owned = Object.keys(player().collection).map(Number);
  return (
    <div class="page stack">
      <div>
        <h1>Collection</h1>
        <p class="muted">
          You have found {whole(owned.length)} of {whole(cards)} cards. Open an album to see where the others
          drop.
        </p>
      </div>
      <div class="row">
        <a class="button" href={href('collection', 'owned')}>
          All that you own ({whole(owned.length)})
        </a>
        <a class="button" href={href('collection', 'new')}>
          New cards ({whole(newCards().length)})
        </a>
      </div>
      <ul class="albums">
        {ranges.map((range) => {
          const { from, to, colours } = range;
          const found = owned.filter((number) => number >= from && number <= to).length;
          const size = to - from + 1;
          return (
            <li key={from}>
              <a class="album" href={href('collection', cardNumber(from))} style={cardTones(range)}>
                <span class="album-cover">
                  {colours.map((id) => (
                    <Icon key={id} name={colourOf(id).icon} />
                  ))}
                </span>
                <h2>{nameOf(range)}</h2>
                <span class="small">
                  <b>{whole(found)}</b> of {whole(size)}
                </span>
                <span
                  class="progress"
                  style={{ '--share': found ? `max(4px, ${(found / size) * 100}%)` : '0' }}
                />
              </a>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

const OWNERSHIP = [
  ['all', 'Owned and missing'],
  ['owned', 'Owned'],
  ['missing', 'Missing'],
];

interface PageProps {
  title: string;
  cards: CardFace[] | undefined;
  error: string | undefined;
  order?: Order;
  byColour?: boolean;
  empty?: string;
  /** A control beside the title. */
  children?: ComponentChildren;
}

const NONE: CardFace[] = [];

function CardPage({ title, cards, error, order = 'number', byColour = true, empty, children }: PageProps) {
  const { collection } = player();
  const [inspected, inspect] = useState<CardFace>();
  const { shown, filters, bar } = useFilters(cards ?? NONE, order, { byColour });
  const fresh = new Set(newCards());
  return (
    <div class="album-page">
      <div class="row">
        <a class="button quiet compact" href={href('collection')} aria-label="All albums">
          <Glyph name="left" />
        </a>
        <h1 class="grow">{title}</h1>
        {children}
      </div>
      {bar}
      {cards ? (
        <CardGrid
          label="Cards"
          items={shown}
          resetKey={cards.length + JSON.stringify(filters)}
          empty={cards.length ? undefined : empty}
        >
          {(card, current) => {
            const copies = collection[card.number];
            return (
              <button
                type="button"
                class={classes('card-slot', !copies && 'dim')}
                tabIndex={current ? 0 : -1}
                onClick={() => inspect(card)}
              >
                <Card card={card} />
                <span class={classes('card-tag', !!copies && 'bright')}>
                  {copies ? (
                    `${fresh.has(card.number) ? 'New' : 'Owned'} ×${copies}`
                  ) : (
                    <>
                      <Icon name="treasure-map" />
                      <span class="sr-only">Missing:</span>{' '}
                      {card.available ? nearestStage(card.number)?.name : 'Not in packs'}
                    </>
                  )}
                </span>
              </button>
            );
          }}
        </CardGrid>
      ) : (
        <Waiting error={error} />
      )}
      {inspected && <CardDetail card={inspected} onClose={() => inspect(undefined)} />}
    </div>
  );
}

function Album({ range }: { range: ColourRange }) {
  const { collection } = player();
  const [ownership, setOwnership] = useState('all');
  const { value: faces, error } = useLoaded(range.from, () => loadRange(range));
  const cards = useMemo(
    () =>
      faces?.filter(({ number }) => ownership === 'all' || number in collection === (ownership === 'owned')),
    [faces, ownership, collection],
  );
  return (
    <CardPage title={nameOf(range)} cards={cards} error={error} byColour={false}>
      <Choice label="Show" value={ownership} options={OWNERSHIP} onPick={setOwnership} />
    </CardPage>
  );
}

function OwnedCards() {
  const { value: faces, error } = useOwnedFaces();
  const cards = useMemo(() => faces && [...faces.values()], [faces]);
  return <CardPage title="All that you own" cards={cards} error={error} />;
}

function NewCards() {
  const { value: cards, error } = useFaces(newCards().toReversed());
  const empty =
    'Nothing new. A card is listed here when a pack that you open in this browser gives you its first copy.';
  return (
    <CardPage title="New cards" cards={cards} error={error} order="newest" empty={empty}>
      {!!cards?.length && <Button onClick={() => forgetNewCards(player().account.id)}>Mark as seen</Button>}
    </CardPage>
  );
}

export function CollectionScreen({ detail }: { detail: string | undefined }) {
  if (detail === 'owned') return <OwnedCards />;
  if (detail === 'new') return <NewCards />;
  const range = world().ranges.find(({ from }) => from === Number(detail));
  return range ? <Album key={range.from} range={range} /> : <Albums />;
}
