/** The Season tab: replays a season many times, and sets its standings and leaders beside the real ones. */
import { groupBy } from '../../../core/groups.ts';
import { counted } from '../../../core/words.ts';
import { LEAGUE_ROWS, type Leader } from '../../../dice/baseball/game/leaders.ts';
import type { ReplayReport } from '../../../dice/baseball/game/replay.ts';
import { Button } from '../../ui/button.tsx';
import { download } from '../../ui/download.ts';
import { Form, NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { CommandLine, DownloadButton, Figures, Panel } from '../../ui/layout.tsx';
import { signed, whole } from '../../ui/numbers.ts';
import { Chart } from '../common/chart.tsx';
import { type Column, DataTable } from '../common/data-table.tsx';
import { Status, Warnings } from '../common/status.tsx';
import { type JobControl, run, runEach } from '../work/run.ts';
import { createTask } from '../work/use-task.ts';
import { ballpark, type ListedTeam, titleOfSeason } from './state.ts';

const MAX_REPLAYS = 1000;
/** The replays are shared out in at most this many parts, each of which moves the progress bar. */
const MAX_PARTS = 25;

async function replay(
  { season, year }: ListedTeam,
  replays: number,
  seed: string,
  { signal, report }: Required<JobControl>,
) {
  const size = Math.ceil(replays / MAX_PARTS);
  const inputs = Array.from({ length: Math.ceil(replays / size) }, (_, part) => ({
    ...{ season, year, seed },
    first: part * size,
    count: Math.min(size, replays - part * size),
  }));
  let done = 0;
  const count = (more: number) => {
    done += more;
    report({ done, total: replays, unit: 'seasons' });
  };
  count(0);
  const parts = await runEach('ballpark.replay', inputs, signal, (input) => count(input.count));
  return { season, year, seed, ...(await run('ballpark.report', { season, year, parts }, { signal })) };
}

type Replayed = Awaited<ReturnType<typeof replay>>;

/** It goes on while other tabs and pages are open. */
const replayTask = createTask<Replayed>();

const titleOf = ({ season, year }: Pick<ListedTeam, 'season' | 'year'>) =>
  [year, titleOfSeason({ ...season, year: 0 })].filter(Boolean).join(', ');

export function SeasonTab({ teams }: { teams: readonly ListedTeam[] }) {
  const { replayed, replays, seed } = ballpark.value;
  const task = replayTask();
  if (teams.length === 0) return null;
  const years = groupBy(teams, ({ season, year }) => `${season.id}|${year}`);
  const chosen = years.has(replayed) ? replayed : [...years.keys()][0]!;
  return (
    <>
      <Form
        class="row fields"
        onSubmit={() => task.start((control) => replay(years.get(chosen)![0]!, replays, seed, control))}
      >
        <SelectField
          label="Season to replay"
          class="grow"
          value={chosen}
          options={[...years].map(([key, [team]]) => [key, titleOf(team!)] as const)}
          onChange={(replayed) => ballpark.update({ replayed })}
        />
        <NumberField
          label="Replays"
          value={replays}
          min={1}
          max={MAX_REPLAYS}
          onInput={(replays) => ballpark.update({ replays })}
        />
        <TextField
          label="Seed"
          class="seed"
          value={seed}
          maxLength={200}
          onInput={(seed) => ballpark.update({ seed })}
        />
        <Button type="submit" kind="primary" busy={task.running}>
          Replay the season
        </Button>
      </Form>
      <Status task={task} doing="Replaying" inline />
      {task.value ? (
        <Results {...task.value} />
      ) : (
        <p class="muted prose">
          The computer manages every team through a whole schedule, by the same cards and charts as a single
          game. One replay is one possible season; the mean of many shows how true the cards are.
        </p>
      )}
    </>
  );
}

type Standing = ReplayReport['teams'][number];

function compared(
  title: string,
  field: 'wins' | 'losses' | 'runs' | 'allowed',
  write: (value: number) => string,
): Column<Standing>[] {
  return [
    { title, number: true, sortBy: (team) => team[field], cell: (team) => <b>{write(team[field])}</b> },
    {
      title: `Real ${title.toLowerCase()}`,
      number: true,
      sortBy: ({ real }) => real[field] ?? 0,
      cell: ({ real }) => real[field] ?? '–',
    },
  ];
}

function Results({ season, year, seed, report, leaders, warnings }: Replayed) {
  const { replays, teams, league, wins } = report;
  const mean = (value: number) => value.toFixed(replays > 1 ? 1 : 0);
  const known = teams.filter(({ real }) => real.wins !== undefined);
  const leaderTable = (title: string, heading: string, rows: Leader[]) => (
    <DataTable
      label={`${title}: ${heading}`}
      rows={rows}
      columns={[
        { title: heading, cell: ({ name }) => name },
        { title: 'Replayed', number: true, cell: (leader) => leader.replayed || '–' },
        { title: 'Real', number: true, cell: (leader) => leader.real || '–' },
      ]}
    />
  );
  return (
    <>
      <h3 aria-live="polite">
        {counted(replays, 'replay')} of {titleOf({ season, year })}
      </h3>
      <Warnings warnings={warnings} />
      <Figures
        figures={[
          [
            league.runs.replayed.toFixed(2),
            `runs a game for a team${league.runs.real ? `; really ${league.runs.real.toFixed(2)}` : ''}`,
          ],
          wins && [wins.correlation.toFixed(2), 'correlation with the real wins'],
          wins && [wins.rmsError.toFixed(1), 'wins from the real total (root mean square)'],
        ]}
      />
      {known.length > 0 && <WinsPlot teams={known} />}
      {[...groupBy(teams, (team) => team.league ?? '')].map(([name, own]) => (
        <Panel key={name} title={name ? `Standings: ${name}` : 'Standings'}>
          <DataTable
            label={`Standings ${name}`.trim()}
            rows={own.toSorted((one, other) => other.wins / other.games - one.wins / one.games)}
            pageSize={40}
            columns={[
              { title: 'Team', sortBy: (team) => team.name, cell: (team) => team.name },
              ...compared('Wins', 'wins', mean),
              ...compared('Losses', 'losses', mean),
              ...compared('Runs', 'runs', whole),
              ...compared('Allowed', 'allowed', whole),
            ]}
          />
        </Panel>
      ))}
      <div class="columns" style={{ '--column': '340px' }}>
        <Panel title="For a team in a game">
          <DataTable
            label="League rates"
            rows={Object.entries(LEAGUE_ROWS).map(([field, title]) => ({
              title,
              ...league[field as keyof typeof LEAGUE_ROWS],
            }))}
            columns={[
              { title: 'Play', cell: ({ title }) => title },
              { title: 'Replayed', number: true, cell: ({ replayed }) => replayed.toFixed(2) },
              { title: 'Real', number: true, cell: ({ real }) => real?.toFixed(2) ?? '–' },
              {
                title: 'Off by',
                number: true,
                cell: ({ replayed, real }) => (real ? `${signed(100 * (replayed / real - 1), 0)}%` : '–'),
              },
            ]}
          />
        </Panel>
        {leaders.map(({ title, replayed, real }) => (
          <Panel key={title} title={title}>
            {leaderTable(title, 'Best in the replay', replayed)}
            {real.length > 0 && leaderTable(title, 'Best in the real season', real)}
          </Panel>
        ))}
      </div>
      <div class="toolbar">
        <DownloadButton onClick={() => download(`replay-${year ?? 'season'}.json`, JSON.stringify(report))}>
          Report
        </DownloadButton>
        {season.fileNames.length > 0 && (
          <CommandLine
            label="The same from a terminal:"
            words={[
              ...['dice', 'replay', ...season.fileNames],
              ...(year ? ['--year', String(year)] : []),
              ...(season.sheet ? ['--sheet', season.sheet] : []),
              ...(season.only ? ['--only', season.only] : []),
              ...['--replays', String(replays), '--seed', seed],
            ]}
          />
        )}
      </div>
    </>
  );
}

function WinsPlot({ teams }: { teams: Standing[] }) {
  const points = teams.map(({ id, name, wins, real }) => ({ id, name, replayed: wins, real: real.wins! }));
  const all = points.flatMap(({ replayed, real }) => [replayed, real]);
  const domain = [Math.max(0, Math.min(...all) - 3), Math.max(...all) + 3];
  const place = { x: 'real', y: 'replayed' };
  return (
    <Panel
      title="Replayed against real wins"
      aside={<p class="muted small">A team on the line won exactly as often as it really did.</p>}
    >
      <Chart
        label="Each team's replayed wins against its real wins. The standings have the same figures."
        height={380}
        of={[teams[0]]}
        options={({ dot, line, pointer, text, tip }) => ({
          marginTop: 28,
          marginBottom: 42,
          x: { domain, label: 'Real wins', grid: true },
          y: { domain, label: 'Replayed wins', grid: true },
          marks: [
            line(
              domain.map((wins) => [wins, wins]),
              { strokeDasharray: '5 4' },
            ),
            dot(points, { ...place, r: 5, fill: 'var(--blue)' }),
            text(points, { ...place, text: 'id', dy: -12, fontSize: 11 }),
            tip(
              points,
              pointer({
                ...place,
                title: ({ name, replayed, real }) => `${name}\n${replayed.toFixed(1)} replayed, ${real} real`,
              }),
            ),
          ],
        })}
      />
    </Panel>
  );
}
