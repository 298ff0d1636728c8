/** The Open tab: deals a pack, a sealed pool, a draft pod or a box, and shows its cards. */

import { useState } from 'preact/hooks';
import { groupBy } from '../../../core/groups.ts';
import { freshSeed } from '../../../core/random.ts';
import { counted } from '../../../core/words.ts';
import { CardRow, CardTile, Rarity } from '../../cards/card-face.tsx';
import { rarityLook } from '../../cards/looks.ts';
import { picturesOn, usePictureSites } from '../../cards/pictures.tsx';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { fieldsAreValid, NumberField, Segments, TextField } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { CommandLine, DownloadButton, Outdated } from '../../ui/layout.tsx';
import { whole } from '../../ui/numbers.ts';
import { fileStem } from '../../ui/words.ts';
import { usePages } from '../common/data-table.tsx';
import { go, href } from '../common/route.tsx';
import { Problems, Status } from '../common/status.tsx';
import { PrintButton } from '../print/button.tsx';
import { run } from '../work/run.ts';
import { useJob, useTask } from '../work/use-task.ts';
import { showCard } from './card-detail.tsx';
import type { OpenedPack, Pull } from './jobs/deal.ts';
import { type Lab, packsTitle, planArguments, poolOf, type ReadList, setupForPlayers } from './lab.ts';
import { type Opening, replacePool, SEALED_PACKS, lab as settings } from './state.ts';

const PACKS_A_DRAFTER = 3;
const OPENINGS: [Opening, string][] = [
  ['pack', 'Pack'],
  ['sealed', 'Sealed pool'],
  ['draft', 'Draft pod'],
  ['box', 'Box'],
];

type View = 'packs' | 'together' | 'cards';

const VIEWS: [View, string][] = [
  ['packs', 'By pack'],
  ['together', 'All together'],
  ['cards', 'As cards'],
];

export function OpenTab(lab: Lab) {
  const { prepared, list } = lab;
  const { seed, opening, skip, players } = settings.value;
  const { rounds, box } = prepared.outline!;
  const setup = {
    pack: lab.setup,
    sealed: setupForPlayers(lab, 1),
    draft: setupForPlayers(lab, players),
    box: lab.setup,
  }[opening];
  const [chosenView, setView] = useState<View>();
  const { sites } = usePictureSites(list.cards);
  const view = chosenView ?? (picturesOn.value && sites.length > 0 ? 'cards' : 'packs');
  const count = {
    pack: 1,
    sealed: SEALED_PACKS,
    draft: players * (rounds > 1 ? rounds : PACKS_A_DRAFTER),
    box,
  }[opening];
  const deal = { setup, seed, skip, count };
  const task = useJob('packs.open', deal);
  const saving = useTask<void>();
  const { packs = [], ranOut } = task.latest ?? {};
  const pulls = packs.flatMap((pack) => pack.pulls);
  const title = packsTitle(packs);
  const stem = `${fileStem(setup.list.file.name)}-packs`;
  const noun = OPENINGS.find(([id]) => id === opening)![1]
    .toLowerCase()
    .replace(/^\w+ /, '');
  const save = (format: 'csv' | 'jsonl') => () =>
    saving.start(async (control) =>
      download(`${stem}.${format}`, await run('packs.packsFile', { deal, format }, control)),
    );
  const buildDeck = async () => (await replacePool(setup.list, poolOf(packs))) && go(href('packs', 'deck'));

  return (
    <>
      <div class="toolbar">
        <div class="row">
          <Segments
            label="What to open"
            value={opening}
            options={OPENINGS}
            onChange={(opening) => settings.update({ opening, skip: 0 })}
          />
          {opening === 'draft' && (
            <NumberField
              label="Players"
              class="inline"
              value={players}
              min={2}
              max={16}
              onInput={(players) => settings.update({ players, skip: 0 })}
            />
          )}
        </div>
        <div class="row">
          <TextField
            label="Seed"
            class="inline seed"
            value={seed}
            maxLength={200}
            onInput={(seed) => settings.update({ seed, skip: 0 })}
          />
          <Button size="compact" onClick={() => settings.update({ seed: freshSeed(), skip: 0 })}>
            New seed
          </Button>
        </div>
        <div class="row">
          <Button
            aria-label={`Previous ${noun}`}
            aria-disabled={skip === 0}
            onClick={() => settings.update({ skip: Math.max(0, skip - count) })}
          >
            <Glyph name="left" />
          </Button>
          <Button
            kind="primary"
            aria-disabled={!!ranOut}
            onClick={() => ranOut || !fieldsAreValid() || settings.update({ skip: skip + count })}
          >
            Open the next {noun}
          </Button>
        </div>
      </div>
      <Status task={task} doing="Opening packs" />
      <Problems problems={ranOut} />
      {packs.length > 0 && (
        <Outdated when={!task.value}>
          <div class="toolbar">
            <div class="row pull-counts">
              <h3 aria-live="polite">{title}</h3>
              <PullCounts pulls={pulls} list={list} />
            </div>
            {packs.length > 1 && (
              <div class="row">
                <Segments label="View" value={view} options={VIEWS} onChange={setView} />
                {opening === 'sealed' && (
                  <Button size="compact" busy={!task.value} onClick={buildDeck}>
                    Build a deck from it
                  </Button>
                )}
              </div>
            )}
          </div>
          {(packs.length === 1 || view === 'cards') && (
            <Tiles key={packs[0]!.number} label={title} pulls={pulls} list={list} />
          )}
          {packs.length > 1 && view === 'together' && <AllTogether pulls={pulls} list={list} />}
          {packs.length > 1 && view === 'packs' && (
            <PackByPack packs={packs} list={list} players={opening === 'draft' ? players : undefined} />
          )}
          <div class="toolbar">
            <div class="row">
              <PrintButton name={stem} cards={pulls.length} source={{ kind: 'packs', deal }} />
              <DownloadButton onClick={save('csv')}>CSV</DownloadButton>
              <DownloadButton onClick={save('jsonl')}>JSON Lines</DownloadButton>
            </div>
            <CommandLine
              label={skip > 0 ? 'This run from its start:' : 'The same from a terminal:'}
              words={[
                'packs',
                'open',
                ...planArguments({ ...lab, setup }),
                '--seed',
                seed,
                '--count',
                String(packs.at(-1)!.number),
              ]}
            />
          </div>
          <Status task={saving} doing="Writing the file" />
        </Outdated>
      )}
    </>
  );
}

const TILES_A_PAGE = 96;
const ROWS_A_PAGE = 600;

/** Packs can outlast their list by a moment, when its set code is changed. */
const withCards = (pulls: readonly Pull[], { cardOf }: ReadList) =>
  pulls.flatMap((pull) => (cardOf.has(pull.id) ? { pull, card: cardOf.get(pull.id)! } : []));

/** How many of each rarity and variant came. */
function PullCounts({ pulls, list }: { pulls: readonly Pull[]; list: ReadList }) {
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

function Tiles({ label, pulls, list }: { label: string; pulls: readonly Pull[]; list: ReadList }) {
  const { shown, pager } = usePages(withCards(pulls, list), TILES_A_PAGE, 'cards');
  return (
    <>
      <ol class="tiles dealing" aria-label={label}>
        {shown.map(({ pull, card }, at) => (
          <li key={at} style={{ '--order': Math.min(at, 20) }}>
            <CardTile
              printing={card.printings[pull.printing]}
              card={card}
              looks={list.looks}
              variant={pull.variant}
              onClick={() => showCard(pull)}
            />
            <p class="clip muted">{originOf(pull)}</p>
          </li>
        ))}
      </ol>
      {pager}
    </>
  );
}

/** In a draft pod, the packs go round the table once for each round. */
function PackByPack({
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

function AllTogether({ pulls, list }: { pulls: readonly Pull[]; list: ReadList }) {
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
