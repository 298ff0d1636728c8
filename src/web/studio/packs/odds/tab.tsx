import { useMemo, useState } from 'preact/hooks';
import { figure, oddsNotes } from '../../../../packs/odds/report.ts';
import type { CardOdds, Odds, Rate } from '../../../../packs/odds/types.ts';
import { Button } from '../../../ui/button.tsx';
import { download } from '../../../ui/download.ts';
import { brief, whole } from '../../../ui/numbers.ts';
import { searchFor } from '../../../ui/search.ts';
import { type Column, DataTable } from '../../common/data-table.tsx';
import { SearchField, SelectField } from '../../common/fields.tsx';
import { CommandLine, DownloadButton, Figures, Panel } from '../../common/pieces.tsx';
import { Status } from '../../common/status.tsx';
import { fileStem } from '../../common/words.ts';
import { run } from '../../work/run.ts';
import { useJob, useTask } from '../../work/use-task.ts';
import { Rarity } from '../card-bits.tsx';
import { showCard } from '../card-detail.tsx';
import { type Lab, planArguments } from '../lab.ts';
import { DISTANCE } from '../setup.ts';
import { changeWork } from '../state.ts';
import { CardPlot } from './card-plot.tsx';
import { DistanceCurve } from './distance-curve.tsx';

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
  if (!task.value) return <Status task={task} doing="Working out the odds" />;

  const { odds, curves } = task.value;
  const completion = completing.running ? undefined : completing.value;
  const packs = (count: number | null | undefined) =>
    count === undefined ? '…' : count === null ? 'runs out' : `~${brief(count)}`;
  const save = (format: 'csv' | 'json' | 'html') => () =>
    saving.start(async (control) => {
      const name = `${fileStem(setup.list.file.name)}-${format === 'html' ? 'pull-rates' : 'odds'}.${format}`;
      download(name, await run('packs.oddsFile', { setup, format }, control));
    });
  return (
    <>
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
      <ByCard odds={odds} />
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
    </>
  );
}

function ByCard({ odds }: { odds: Odds }) {
  const [search, setSearch] = useState('');
  const [rarity, setRarity] = useState('');
  const rows = useMemo(() => {
    const fits = searchFor(search);
    return odds.cards.filter(
      (card) => (!rarity || card.rarity === rarity) && fits(`${card.id} ${card.name} ${card.subtitle ?? ''}`),
    );
  }, [odds, search, rarity]);
  const rarities = useMemo(() => [...new Set(odds.cards.flatMap((card) => card.rarity ?? []))], [odds]);
  const variants = odds.variants.length > 1 ? odds.variants.map(({ variant }) => variant) : [];
  const columns: (Column<CardOdds> | false)[] = [
    { title: 'Card', sortBy: ({ id }) => id, cell: ({ id }) => <span class="clip card-id">{id}</span> },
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
