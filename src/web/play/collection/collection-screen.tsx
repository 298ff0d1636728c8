import { useMemo, useState } from 'preact/hooks';
import { cardNumber } from '../../../game/card-number.ts';
import type { ColourRange } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { classes } from '../../ui/classes.ts';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { Card, cardTones } from '../art/card.tsx';
import { CardGrid } from '../cards/card-grid.tsx';
import { Choice, useFilters } from '../cards/filters.tsx';
import { Waiting } from '../shell/waiting.tsx';
import { loadRange } from '../state/faces.ts';
import { player } from '../state/player.ts';
import { href } from '../state/route.ts';
import { useLoaded } from '../state/use-loaded.ts';
import { colourOf, world } from '../state/world.ts';
import { CardDetail, nearestStage } from './card-detail.tsx';
import './collection.css';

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

function Album({ range }: { range: ColourRange }) {
  const { collection } = player();
  const [ownership, setOwnership] = useState('all');
  const [inspected, inspect] = useState<CardFace>();
  const { value: faces, error } = useLoaded(range.from, () => loadRange(range));
  const cards = useMemo(
    () =>
      (faces ?? []).filter(
        ({ number }) => ownership === 'all' || number in collection === (ownership === 'owned'),
      ),
    [faces, ownership, collection],
  );
  const { shown, filters, bar } = useFilters(cards, 'number', { byColour: false });
  return (
    <div class="album-page">
      <div class="row">
        <a class="button quiet compact" href={href('collection')} aria-label="All albums">
          <Glyph name="left" />
        </a>
        <h1 class="grow">{nameOf(range)}</h1>
        <Choice label="Show" value={ownership} options={OWNERSHIP} onPick={setOwnership} />
      </div>
      {bar}
      {faces ? (
        <CardGrid label="Cards" items={shown} resetKey={ownership + JSON.stringify(filters)}>
          {(card, current) => {
            const copies = collection[card.number];
            const source = card.available ? nearestStage(card.number)?.name : 'Not in packs';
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
                    `Owned ×${copies}`
                  ) : (
                    <>
                      <Icon name="treasure-map" />
                      <span class="sr-only">Missing:</span> {source}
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

export function CollectionScreen({ detail }: { detail: string | undefined }) {
  const range = world().ranges.find(({ from }) => from === Number(detail));
  return range ? <Album key={range.from} range={range} /> : <Albums />;
}
