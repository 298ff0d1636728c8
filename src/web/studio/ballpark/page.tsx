/** The ballpark: reads the seasons that were added, and gives their teams to the Game and Season tabs. */
import './ballpark.css';
import { useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../core/errors.ts';
import { counted } from '../../../core/words.ts';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { Form, NumberField, TextField } from '../../ui/fields.tsx';
import { FileDrop } from '../../ui/file-drop.tsx';
import { problemsOf } from '../common/problems.ts';
import { type PageTab, PageTabs } from '../common/route.tsx';
import { Problems, ReadingStatus, Status, Warnings } from '../common/status.tsx';
import { copyOf } from '../work/job-tools.ts';
import { type JobControl, run } from '../work/run.ts';
import { useResult, useTask } from '../work/use-task.ts';
import { GameTab } from './game-tab.tsx';
import { SeasonTab } from './season-tab.tsx';
import {
  addSeason,
  ballpark,
  EXAMPLE_SEASON,
  type ListedTeam,
  newSeason,
  removeSeason,
  type Season,
  type SeasonSource,
  sourceOfSeason,
  titleOfSeason,
} from './state.ts';

/** Files larger than this may hold many years, which are slow to read all at once. */
const MAX_BYTES_UNASKED = 2 ** 21;

const TABS: PageTab<{ teams: readonly ListedTeam[] }>[] = [
  { id: 'game', label: 'Game', View: GameTab },
  { id: 'season', label: 'Season', View: SeasonTab },
];

/** By season. Reading one takes seconds, and what it holds never changes. */
const listings = new Map<string, { teams: ListedTeam[]; warnings: Problem[] }>();

async function listTeams(season: SeasonSource, control: JobControl) {
  if (!listings.has(season.id)) {
    const { teams, warnings } = await run('ballpark.teams', season, control);
    const listed = teams.map((team) => ({ ...team, season, key: [season.id, team.year, team.id].join('|') }));
    listings.set(season.id, { teams: listed, warnings });
  }
  return listings.get(season.id)!;
}

/** A season that can't be read leaves the others usable. */
async function listAll(seasons: readonly Season[], control: JobControl) {
  const found = { teams: [] as ListedTeam[], warnings: [] as Problem[], problems: [] as Problem[] };
  for (const season of [...seasons, EXAMPLE_SEASON]) {
    try {
      const { teams, warnings } = await listTeams(await sourceOfSeason(season), control);
      found.teams.push(...teams);
      if (season !== EXAMPLE_SEASON) found.warnings.push(...warnings);
    } catch (error) {
      if (season === EXAMPLE_SEASON || control.signal?.aborted) throw error;
      found.problems.push(...problemsOf(error));
    }
  }
  return found;
}

export function Ballpark() {
  const { seasons } = ballpark.value;
  const task = useResult(JSON.stringify(seasons), (control) => listAll(seasons, control));
  const adding = useTask<void>();
  const [dialog, setDialog] = useState<'seasons' | File[]>();
  const lastAsked = useRef<SeasonSource | undefined>(undefined);
  const add = (files: File[], year?: number, only?: string, sheet?: string) =>
    adding.start(async (control) => {
      setDialog(undefined);
      const copies = (await Promise.all(files.map(copyOf))).map(({ file }) => file);
      const season = newSeason(copies, year, only, sheet);
      lastAsked.current = season;
      await listTeams(season, control);
      await addSeason(season);
    });
  const addSheet = (sheet: string) => {
    const { files, year, only } = lastAsked.current!;
    add(files, year, only, sheet);
  };
  const take = (files: File[]) =>
    files.reduce((total, { size }) => total + size, 0) > MAX_BYTES_UNASKED ? setDialog(files) : add(files);
  const remove = async (season: Season) => {
    const text = `The ballpark will forget ${titleOfSeason(season)}. A game in progress goes on.`;
    if (await confirm({ title: 'Remove this season?', text, action: 'Remove it', danger: true }))
      await removeSeason(season);
  };
  const found = task.latest;
  return (
    <>
      <div class="title-bar">
        <div class="title-bar-text">
          <h2>
            {seasons.length > 0 ? `${counted(seasons.length, 'season')} of your own` : 'A made-up league'}
          </h2>
          <p class="muted small">
            {found && `${counted(found.teams.length, 'team')} · `}drop a season's tables or built cards
            anywhere to add its teams
          </p>
        </div>
        <FileDrop label="Add a season" invitation="Drop a season's tables, or built cards" onFiles={take} />
        {seasons.length > 0 && <Button onClick={() => setDialog('seasons')}>Seasons…</Button>}
      </div>
      <ReadingStatus task={adding} onSheet={addSheet} />
      <Status task={task} doing="Gathering the teams" />
      <Problems problems={found?.problems} />
      <Warnings warnings={found?.warnings} />
      <PageTabs page="ballpark" label="Ballpark" tabs={TABS} given={{ teams: found?.teams ?? [] }} />
      {dialog === 'seasons' && (
        <Dialog title="Seasons" onClose={() => setDialog(undefined)}>
          {seasons.map((season) => (
            <div key={season.id} class="row">
              <b class="grow prose">{titleOfSeason(season)}</b>
              <Button size="compact" onClick={async () => setDialog((await sourceOfSeason(season)).files)}>
                Another year or league…
              </Button>
              <Button size="compact" onClick={() => remove(season)}>
                Remove
              </Button>
            </div>
          ))}
        </Dialog>
      )}
      {Array.isArray(dialog) && (
        <PartDialog onAdd={(year, only) => add(dialog, year, only)} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}

function PartDialog({ onAdd, onClose }: { onAdd(year: number, only: string): void; onClose(): void }) {
  const [year, setYear] = useState(0);
  const [only, setOnly] = useState('');
  return (
    <Dialog title="Which part of the files?" onClose={onClose}>
      <Form class="stack" onSubmit={() => onAdd(year, only.trim())}>
        <p>Files that hold many years are much quicker to read one year at a time.</p>
        <div class="row fields">
          <NumberField
            label="Year"
            value={year || undefined}
            placeholder="All"
            min={1000}
            max={9999}
            onInput={setYear}
            onClear={() => setYear(0)}
          />
          <TextField
            label="Leagues"
            class="grow"
            value={only}
            placeholder="All, or AL,NL"
            onInput={setOnly}
          />
        </div>
        <div class="row actions">
          <Button type="submit" kind="primary">
            Add the season
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
