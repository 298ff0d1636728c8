/** The Odds tab: calculated rates by card, rarity and variant, and their plots. */

import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { groupBy } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { counted } from '../../../core/words.ts';
import type { CardOdds, Odds, Rate } from '../../../packs/odds/odds.ts';
import { figure, oddsNotes } from '../../../packs/odds/report.ts';
import { Rarity } from '../../cards/card-face.tsx';
import { rarityLook } from '../../cards/looks.ts';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { SearchField, Segments, SelectField } from '../../ui/fields.tsx';
import { CommandLine, DownloadButton, Figures, Outdated, Panel, Verdict } from '../../ui/layout.tsx';
import { brief, percent, whole } from '../../ui/numbers.ts';
import { searchFor } from '../../ui/search.ts';
import { naturally, sortedBy } from '../../ui/sort.ts';
import { fileStem } from '../../ui/words.ts';
import { Chart, downsample } from '../common/chart.tsx';
import { type Column, DataTable } from '../common/data-table.tsx';
import { Status } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useJob, useTask } from '../work/use-task.ts';
import { showCard } from './card-detail.tsx';
import type { Curve } from './jobs/odds.ts';
import { type Lab, planArguments, type ReadList } from './lab.ts';
import { DISTANCE } from './setup.ts';
import { changeWork } from './state.ts';

const mark = ({ interval }: Rate) => (interval ? '~' : '');
const margin = ({ interval, perPack }: Rate) => (interval ? ` ±${figure(interval[1] - perPack)}` : '');
const oneIn = (rate: Rate) =>
  rate.oneIn === null ? 'never' : rate.oneIn < 1 ? '–' : mark(rate) + figure(rate.oneIn);

const RATE_COLUMNS: Column<Rate>[] = [
  {
    title: 'Per pack',
    number: true,
    sortBy: (rate) => rate.perPack,
    cell: (rate) => mark(rate) + figure(rate.perPack) + margin(rate),
  },
  { title: '1 in N packs', number: true, sortBy: (rate) => rate.oneIn ?? Infinity, cell: oneIn },
  {
    title: 'Per box',
    number: true,
    sortBy: (rate) => rate.perBox,
    cell: (rate) => mark(rate) + figure(rate.perBox),
  },
];

export function OddsTab(lab: Lab) {
  const { setup, list } = lab;
  const task = useJob('packs.odds', setup);
  const completing = useJob('packs.completion', setup);
  const saving = useTask<void>();
  if (!task.latest) return <Status task={task} doing="Working out the odds" />;

  const { odds, curves } = task.latest;
  const completion = completing.value;
  const packs = (count: number | null | undefined) =>
    count === undefined ? '…' : count === null ? 'runs out' : `~${brief(count)}`;
  const save = (format: 'csv' | 'json' | 'html') => () =>
    saving.start(async (control) => {
      const name = `${fileStem(setup.list.file.name)}-${format === 'html' ? 'pull-rates' : 'odds'}.${format}`;
      download(name, await run('packs.oddsFile', { setup, format }, control));
    });
  return (
    <Outdated when={!task.value}>
      <Status
        task={task.running ? task : completing}
        doing={task.running ? 'Working out the odds' : 'Completing the set'}
      />
      <Figures
        figures={[
          [figure(odds.cardsPerPack), 'cards a pack'],
          [whole(odds.box), 'packs a box'],
          [
            whole(odds.cards.filter(({ perPack }) => perPack > 0).length),
            `of ${whole(list.cards.length)} cards can come`,
          ],
          [packs(completion?.median), 'packs complete the set, half the time'],
          [packs(completion?.ninetyPercent), 'packs complete it 9 times in 10'],
        ]}
      />
      {curves.map((curve) => (
        <DistanceCurve
          key={curve.source}
          curve={curve}
          strays={odds.tails.find(({ source }) => source === curve.source)!.chance}
        />
      ))}
      {curves.length === 0 && (
        <CardPlot odds={odds}>
          {list.cards.every(({ number }) => /^\d/.test(number ?? '')) && (
            <Button size="compact" onClick={() => changeWork(setup.list, { recipe: DISTANCE })}>
              Try a distance pack
            </Button>
          )}
        </CardPlot>
      )}
      {(odds.rarities.length > 1 || odds.variants.length > 1) && (
        <div class="columns">
          <Panel title="By rarity">
            <DataTable
              label="Odds by rarity"
              rows={odds.rarities}
              columns={[
                { title: 'Rarity', cell: ({ rarity }) => <Rarity rarity={rarity} named /> },
                { title: 'Cards', number: true, cell: ({ cards }) => whole(cards) },
                ...RATE_COLUMNS,
              ]}
            />
          </Panel>
          <Panel title="By variant">
            <DataTable
              label="Odds by variant"
              rows={odds.variants}
              columns={[{ title: 'Variant', cell: ({ variant }) => variant }, ...RATE_COLUMNS]}
            />
          </Panel>
        </div>
      )}
      <ByCard odds={odds} list={list} />
      <ul class="stack small muted prose">
        {oddsNotes(odds, completion).map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <div class="toolbar">
        <div class="row">
          <DownloadButton onClick={save('html')}>Pull rates page</DownloadButton>
          <DownloadButton onClick={save('csv')}>CSV</DownloadButton>
          <DownloadButton onClick={save('json')}>JSON</DownloadButton>
        </div>
        <CommandLine label="The same from a terminal:" words={['packs', 'odds', ...planArguments(lab)]} />
      </div>
      <Status task={saving} doing="Writing the file" />
    </Outdated>
  );
}

/** An MTGJSON card's id is a uuid, which tells a reader nothing. */
function labelOf({ id }: CardOdds, { cardOf, set }: ReadList): string {
  const card = cardOf.get(id);
  if (!card?.number) return '';
  if (id === card.number || id.endsWith(`_${card.number}`)) return id;
  return card.set && card.set !== set ? `${card.set} ${card.number}` : card.number;
}

function ByCard({ odds, list }: { odds: Odds; list: ReadList }) {
  const [search, setSearch] = useState('');
  const [chosen, setRarity] = useState('');
  const rarities = useMemo(() => [...new Set(odds.cards.flatMap((card) => card.rarity ?? []))], [odds]);
  // Another sheet or booster of the list may lack it.
  const rarity = rarities.includes(chosen) ? chosen : '';
  const rows = useMemo(() => {
    const fits = searchFor(search);
    const found = odds.cards.filter(
      (card) =>
        (!rarity || card.rarity === rarity) &&
        fits(`${labelOf(card, list)} ${card.name} ${card.subtitle ?? ''}`),
    );
    const isInOrder = found.every((card) => labelOf(card, list) === card.id);
    return isInOrder ? found : sortedBy(found, (card) => labelOf(card, list) || card.name, naturally);
  }, [odds, search, rarity]);
  const variants = odds.variants.length > 1 ? odds.variants.map(({ variant }) => variant) : [];
  const columns: (Column<CardOdds> | false)[] = [
    list.cards.some(({ number }) => number) && {
      title: 'Card',
      sortBy: (card) => labelOf(card, list),
      cell: (card) => <span class="clip card-id">{labelOf(card, list)}</span>,
    },
    {
      title: 'Name',
      sortBy: ({ name }) => name,
      cell: ({ id, name, subtitle }) => (
        <button type="button" class="clip odds-name" onClick={() => showCard({ id })}>
          {name}
          {subtitle && <span class="muted">, {subtitle}</span>}
        </button>
      ),
    },
    rarities.length > 0 && {
      title: 'Rarity',
      sortBy: (card) => card.rarity ?? '',
      cell: (card) => <Rarity rarity={card.rarity} named />,
    },
    ...RATE_COLUMNS,
    odds.cards.some(({ drought }) => drought !== null) && {
      title: 'Drought',
      number: true,
      sortBy: ({ drought }) => drought ?? Infinity,
      cell: ({ drought }) => (drought === null ? '–' : whole(drought)),
    },
    ...variants.map((name): Column<CardOdds> => {
      const rateOf = (card: CardOdds) => card.variants.find(({ variant }) => variant === name);
      return {
        title: `${name}: 1 in`,
        number: true,
        sortBy: (card) => rateOf(card)?.oneIn ?? Infinity,
        cell: (card) => (rateOf(card) ? oneIn(rateOf(card)!) : '–'),
      };
    }),
  ];
  const filters = (
    <div class="row">
      <SearchField label="Find a card" value={search} onInput={setSearch} />
      {rarities.length > 1 && (
        <SelectField
          label="Rarity"
          bare
          value={rarity}
          options={[['', 'Every rarity'], ...rarities]}
          onChange={setRarity}
        />
      )}
    </div>
  );
  return (
    <Panel title="By card" aside={filters}>
      <DataTable
        label="Odds by card"
        rows={rows}
        columns={columns.filter((column) => column !== false)}
        pageSize={20}
        empty="No card fits that search."
      />
    </Panel>
  );
}

const MAX_ROWS = 12;
const ROW_HEIGHT = 54;
const NAMES_IN_A_TIP = 3;

/** Cards of one rarity that come equally often are one mark, as large as they are many. */
function tiersOf(odds: Odds) {
  const dealt = odds.cards.filter(({ perPack }) => perPack > 0);
  const groups = groupBy(dealt, ({ rarity, perPack }) => `${rarity} ${perPack.toPrecision(2)}`);
  return [...groups.values()].map((cards) => ({
    rarity: cards[0]!.rarity ?? 'No rarity',
    packs: cards.length / sum(cards.map(({ perPack }) => perPack)),
    count: cards.length,
    names: cards.slice(0, NAMES_IN_A_TIP).map(({ name }) => name),
  }));
}

function CardPlot({ odds, children }: { odds: Odds; children: ComponentChildren }) {
  const rarities = odds.rarities.slice(0, MAX_ROWS).map(({ rarity }) => rarity);
  return (
    <Panel title="How rare each card is" aside={children}>
      <p class="muted small">Each circle is the cards that come at one rate, in any variant.</p>
      <Chart
        label="Packs opened for each copy of a card, by rarity. The table by card has the same figures."
        height={rarities.length * ROW_HEIGHT + 56}
        of={[odds]}
        options={({ dot, pointer, text, tip }, width) => {
          const tiers = downsample(tiersOf(odds)).sort((one, other) => other.count - one.count);
          const rates = tiers.map(({ packs }) => packs);
          const place = { x: 'packs', y: 'rarity' };
          const most = tiers[0]!.count;
          return {
            marginLeft: 84,
            marginTop: 8,
            marginBottom: 44,
            x: {
              type: 'log',
              domain: [Math.min(...rates) / 1.5, Math.max(...rates) * 1.5],
              label: 'One copy in so many packs',
              grid: true,
              ticks: width < 600 ? 3 : 10,
              tickFormat: ',',
            },
            y: {
              domain: rarities,
              label: null,
              grid: true,
              tickSize: 0,
              tickFormat: (rarity: string) => rarity.slice(0, 11),
            },
            r: { range: [0, 24] },
            marks: [
              dot(tiers, {
                ...place,
                r: ({ count }) => Math.max(count, most / 30),
                fill: ({ rarity }) => rarityLook(rarity).colour,
                fillOpacity: 0.85,
              }),
              text(
                tiers.filter(({ count }) => count > most / 5),
                { ...place, text: 'count', fill: '#fff', fontWeight: 600 },
              ),
              tip(
                tiers,
                pointer({
                  ...place,
                  title: ({ count, packs, names }) =>
                    `${counted(count, 'card')}, each 1 in about ${figure(packs)} packs\n${names.join('\n')}${count > names.length ? '\n…' : ''}`,
                }),
              ),
            ],
          };
        }}
      />
    </Panel>
  );
}

type View = 'near' | 'log' | 'all';

const VIEWS: [View, string][] = [
  ['near', 'Near'],
  ['log', 'Near, log scale'],
  ['all', 'Whole list'],
];

/** `strays` is the chance that a pack holds any card beyond the radius. */
function DistanceCurve({ curve, strays }: { curve: Curve; strays: number }) {
  const { start, radius, tail, median, points } = curve;
  const [chosen, setView] = useState<View>('near');
  const view = tail === null ? 'all' : chosen;
  return (
    <Panel
      title={`Distance from ${start}`}
      aside={tail !== null && <Segments label="Scale" value={view} options={VIEWS} onChange={setView} />}
    >
      <Chart
        label={`Each card's chance in one draw, by its number. It is highest at ${start}, and the ${radius} mark is drawn on each side.`}
        height={320}
        of={[curve, view]}
        options={({ areaY, dot, line, pointerX, ruleX, text, tip }, width) => {
          const reach = view === 'all' ? Infinity : Math.max(1.6 * radius, 5);
          const shown = points.filter(({ number }) => Math.abs(number - start) <= reach);
          const isFar = ({ number }: { number: number }) => Math.abs(number - start) > radius;
          const drawn = [
            ...downsample(shown.filter(isFar)),
            ...downsample(shown.filter((point) => !isFar(point))),
          ].sort((one, other) => one.number - other.number);
          const isAlone = ({ stretch }: { stretch: number }, at: number) =>
            drawn[at - 1]?.stretch !== stretch && drawn[at + 1]?.stretch !== stretch;
          const edges = [start - radius, start + radius].filter((number) => number >= 0);
          const place = { x: 'number', y: 'chance' };
          const isCrowded = view === 'all' || width < 500;
          return {
            marginLeft: view === 'near' ? 52 : 82,
            marginTop: 40,
            marginBottom: 42,
            x: { label: 'Card number', tickFormat: 'd', inset: 12 },
            y: {
              type: view === 'near' ? 'linear' : 'log',
              label: 'Chance in one draw',
              grid: true,
              ticks: 5,
              tickFormat: view === 'near' ? percent : (chance: number) => `1 in ${brief(1 / chance)}`,
            },
            marks: [
              view === 'near'
                ? areaY(drawn, { ...place, z: 'stretch', fill: 'var(--gold)', fillOpacity: 0.55 })
                : null,
              line(drawn, { ...place, z: 'stretch', stroke: 'var(--accent)', strokeWidth: 2 }),
              dot(drawn.filter(isAlone), { ...place, r: 2, fill: 'var(--accent)' }),
              ruleX(edges, { stroke: 'var(--ink)', strokeDasharray: '5 4', strokeWidth: 1.5 }),
              text(isCrowded ? edges.slice(-1) : edges, {
                x: (number) => number,
                text: () => `${radius} away`,
                frameAnchor: 'top',
                dy: -16,
                fontWeight: 600,
              }),
              tip(
                drawn,
                pointerX({
                  ...place,
                  title: ({ number, chance }) =>
                    `Card ${number}, ${whole(Math.abs(number - start))} away\n1 in ${brief(1 / chance)} draws`,
                }),
              ),
            ],
          };
        }}
      />
      <p>
        Half of all draws fall within <b>{whole(median)}</b> of the start.{' '}
        <Verdict good={tail !== null && strays < tail}>
          {tail === null
            ? `No available card is within ${radius}, so packs come from the nearest ones.`
            : `A pack holds a card more than ${radius} away ${percent(strays)} of the time; the promise is below ${percent(tail)}.`}
        </Verdict>
      </p>
    </Panel>
  );
}
