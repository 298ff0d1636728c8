/** The ways of showing opened packs. */

import { groupBy } from '../../../core/groups.ts';
import { counted } from '../../../core/words.ts';
import { whole } from '../../ui/numbers.ts';
import { usePages } from '../common/pages.tsx';
import { CardRow, CardTile, Rarity } from './card-bits.tsx';
import { showCard } from './card-detail.tsx';
import type { OpenedPack, Pull } from './jobs/deal.ts';
import type { ReadList } from './lab.ts';
import { rarityLook } from './looks.ts';

const TILES_A_PAGE = 96;
const ROWS_A_PAGE = 600;

/** Packs can outlast their list by a moment, when its set code is changed. */
const withCards = (pulls: readonly Pull[], { cardOf }: ReadList) =>
  pulls.flatMap((pull) => (cardOf.has(pull.id) ? { pull, card: cardOf.get(pull.id)! } : []));

/** How many of each rarity and variant came. */
export function Haul({ pulls, list }: { pulls: readonly Pull[]; list: ReadList }) {
  const rarities = [...groupBy(withCards(pulls, list), ({ card }) => card.rarity ?? '')]
    .filter(([rarity]) => rarity)
    .sort(([one], [other]) => rarityLook(one).rank - rarityLook(other).rank);
  const variants = [...groupBy(pulls, ({ variant }) => variant)].filter(([variant]) => variant !== 'Normal');
  return (
    <ul class="row small" aria-label="What came">
      {rarities.map(([rarity, { length }]) => (
        <li key={rarity} class="chip paper">
          {whole(length)} <Rarity rarity={rarity} named />
        </li>
      ))}
      {variants.map(([variant, { length }]) => (
        <li key={variant} class="chip variant">
          {whole(length)} {variant}
        </li>
      ))}
      <li class="muted">
        {counted(pulls.length, 'card')}, {whole(new Set(pulls.map(({ id }) => id)).size)} different
      </li>
    </ul>
  );
}

function originOf({ slot, source, away }: Pull): string {
  if (away !== undefined) return `${whole(away)} away`;
  return source.includes(slot) ? source : `${slot} · ${source}`;
}

export function OnePack({ pack, list }: { pack: OpenedPack; list: ReadList }) {
  const { shown, pager } = usePages(withCards(pack.pulls, list), TILES_A_PAGE, 'cards');
  return (
    <>
      <ol class="tiles dealing" aria-label={`Pack ${pack.number}`}>
        {shown.map(({ pull, card }, at) => (
          <li key={at} style={{ '--order': Math.min(at, 20) }}>
            <CardTile card={card} looks={list.looks} variant={pull.variant} onClick={() => showCard(pull)} />
            <p class="clip muted">{originOf(pull)}</p>
          </li>
        ))}
      </ol>
      {pager}
    </>
  );
}

/** In a draft pod, the packs go round the table once for each round. */
export function PackByPack({
  packs,
  list,
  players,
}: {
  packs: readonly OpenedPack[];
  list: ReadList;
  players: number | undefined;
}) {
  const size = Math.max(1, Math.floor(ROWS_A_PAGE / Math.max(1, packs[0]!.pulls.length)));
  const { shown, pager } = usePages(packs, size, 'packs');
  const placeOf = ({ number, layout }: OpenedPack) => {
    const at = number - packs[0]!.number;
    return players ? `round ${Math.floor(at / players) + 1}, seat ${(at % players) + 1}` : layout;
  };
  return (
    <>
      <div class="pack-lists" style={{ '--widest': packs.length === 6 ? '32%' : '24%' }}>
        {shown.map((pack) => (
          <div key={pack.number} class="panel paper">
            <h4 class="clip">
              Pack {whole(pack.number)} <span class="muted small">{placeOf(pack)}</span>
            </h4>
            <ol class="card-rows" aria-label={`Pack ${pack.number}`}>
              {withCards(pack.pulls, list).map(({ pull, card }, at) => (
                <li key={at}>
                  <CardRow
                    card={card}
                    looks={list.looks}
                    variant={pull.variant}
                    onClick={() => showCard(pull)}
                  />
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
      {pager}
    </>
  );
}

export function AllTogether({ pulls, list }: { pulls: readonly Pull[]; list: ReadList }) {
  const piles = [...groupBy(withCards(pulls, list), ({ pull }) => `${pull.id}\n${pull.variant}`)]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, copies]) => ({ ...copies[0]!, count: copies.length }))
    .sort((one, other) => rarityLook(other.card.rarity).rank - rarityLook(one.card.rarity).rank);
  const { shown, pager } = usePages(piles, ROWS_A_PAGE, 'cards');
  return (
    <div class="panel paper stack">
      <ul class="card-rows in-columns" aria-label="All the cards, rarest first">
        {shown.map(({ pull, card, count }, at) => (
          <li key={at}>
            <CardRow
              card={card}
              looks={list.looks}
              variant={pull.variant}
              count={count}
              onClick={() => showCard(pull)}
            />
          </li>
        ))}
      </ul>
      {pager}
    </div>
  );
}
