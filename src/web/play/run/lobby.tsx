/** Where runs begin and are remembered: the stakes, the daily run with its table, and the history. */
import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { RunGuide } from '../../../game/run/model.ts';
import type { DailyTable, RunHistory, RunLobby, RunRecord } from '../../../protocol/run.ts';
import { attempt } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { persisted } from '../../client/storage.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { useLoaded, Waiting } from '../state/loading.tsx';
import { player } from '../state/player.ts';
import { href } from '../state/route.ts';
import './lobby.css';
import { useGuide } from './parts.tsx';
import { run, startRun } from './state.ts';
import { Colours, Story, verdictOf } from './story.tsx';

const MAX_NAME_LENGTH = 24;
const dailyName = persisted('play.daily-name', '');

const isRunning = () => run.value?.status === 'active';

function NewRun({ lobby, guide }: { lobby: RunLobby; guide: RunGuide }) {
  const [viewed, setViewed] = useState<number>();
  const stake = viewed ?? lobby.unlockedStake;
  const isLocked = stake > lobby.unlockedStake;
  const { acts, rules, stakes } = guide;
  return (
    <section class="panel paper stack">
      <h2>A new run</h2>
      <p>
        {counted(acts.length, 'act')}, each ending in a boss, on {rules.battle.hp} HP that you carry from
        fight to fight. One loss ends it. Each pack that you win lets you etch a card beside the monster’s
        dice, where your own rolls play it free.
      </p>
      <fieldset class="stakes" aria-label="Stake">
        {stakes.map((each) => (
          <Button
            key={each.stake}
            size="compact"
            aria-label={`Stake ${each.stake}${each.stake > lobby.unlockedStake ? ', locked' : ''}`}
            aria-pressed={each.stake === stake}
            onClick={() => setViewed(each.stake)}
          >
            {each.stake > lobby.unlockedStake && <Icon name="padlock" />}
            {each.stake}
          </Button>
        ))}
      </fieldset>
      <Button kind="primary" size="large" disabled={isLocked} onClick={() => startRun({ stake })}>
        {isLocked ? `Win at stake ${stake - 1} first` : `Start at stake ${stake}`}
      </Button>
      <ul class="stack small stake-rules" aria-label="The rules of this stake">
        {stakes
          .slice(Math.min(1, stake), stake + 1)
          .toReversed()
          .map((each) => (
            <li key={each.stake} class={classes(each.stake < stake && 'muted')}>
              <b>
                {each.stake}. {each.name}.
              </b>{' '}
              {each.text}
            </li>
          ))}
      </ul>
    </section>
  );
}

function UnderWay({ guide }: { guide: RunGuide }) {
  const { daily, stake, hp, maxHp, story, act } = run.value!;
  return (
    <section class="panel paper stack">
      <h2>Your run is waiting</h2>
      <p>
        {daily ? `The daily run of ${daily}` : `Stake ${stake}`}, in{' '}
        {guide.acts[act - 1]?.name ?? `act ${act}`}. You have won {counted(story.length, 'fight')}, and have{' '}
        {hp} of {maxHp} HP.
      </p>
      <a class="button primary large" href={href('run')}>
        Return to your run
      </a>
    </section>
  );
}

function Results({ table: { results, players } }: { table: DailyTable }) {
  if (players === 0) return <p class="muted">Nobody has finished it.</p>;
  return (
    <table class="table small daily-table">
      <caption class="muted">{counted(players, 'player')} finished</caption>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Player</th>
          <th scope="col">Result</th>
          <th scope="col" class="number">
            Score
          </th>
        </tr>
      </thead>
      <tbody>
        {results.map(({ rank, name, you, status, fightsWon, colours, score }, at) => (
          <tr key={at} aria-current={you || undefined}>
            <td>{rank}</td>
            <td>
              <bdi>{name}</bdi> {you && '(you)'}
            </td>
            <td>
              <Colours colours={colours} /> {status === 'won' ? 'Won' : counted(fightsWon, 'fight')}
            </td>
            <td class="number">{whole(score)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const DAYS = [
  { id: 'today', label: 'Today' },
  { id: 'yesterday', label: 'Yesterday' },
];

function Daily({ lobby: { daily, yesterday } }: { lobby: RunLobby }) {
  const [day, setDay] = useState('today');
  const next = new Date(daily.endsAt).toLocaleTimeString(undefined, { timeStyle: 'short' });
  const setName = (name: string) => {
    dailyName.value = name;
  };
  return (
    <section class="panel stack">
      <h2>The daily run</h2>
      <p>
        One seed for everyone on this server, at stake {daily.stake}, and one try. The next comes at {next}.
      </p>
      {daily.tried || isRunning() ? (
        <p class="notice">
          {daily.tried ? 'You have had today’s try.' : 'Finish your run first, or give it up.'}
        </p>
      ) : (
        <Form
          class="row daily-start"
          onSubmit={() =>
            startRun({ stake: daily.stake, daily: true, name: dailyName.value.trim() || undefined })
          }
        >
          <TextField
            class="grow"
            label="Your name on the table"
            placeholder="Anonymous"
            maxLength={MAX_NAME_LENGTH}
            value={dailyName.value}
            onInput={setName}
          />
          <Button type="submit" kind="primary">
            Play the daily run
          </Button>
        </Form>
      )}
      <Tabs label="Results" tabs={DAYS} selected={day} onSelect={setDay}>
        <Results table={day === 'today' ? daily : yesterday} />
      </Tabs>
    </section>
  );
}

function PastRun({ record: { summary, set }, onClose }: { record: RunRecord; onClose(): void }) {
  const { value: guide, error } = useGuide(set);
  return (
    <Dialog wide title={verdictOf(summary)} onClose={onClose}>
      <p>{summary.ending}</p>
      {guide ? <Story summary={summary} guide={guide} /> : <Waiting error={error} />}
    </Dialog>
  );
}

function History({ played, won }: RunLobby) {
  const { value: first, error } = useLoaded(played, () => send('run.history', {}));
  const [older, setOlder] = useState<RunHistory[]>([]);
  const [opened, open] = useState<RunRecord>();
  const pages = first ? [first, ...older] : [];
  const records = pages.flatMap(({ runs }) => runs);
  const fetchOlder = async () =>
    setOlder([...older, await send('run.history', { before: records.at(-1)!.id })]);
  return (
    <section class="stack">
      <h2>History</h2>
      <p class="muted">
        {played
          ? `${counted(played, 'run')}, ${whole(won)} won.`
          : 'Each run that you finish is kept here, with its story.'}
      </p>
      {!first && <Waiting error={error} />}
      <ul class="history">
        {records.map((record) => {
          const { status, stake, colours, ending, score } = record.summary;
          return (
            <li key={record.id}>
              <button type="button" class="panel" onClick={() => open(record)}>
                <span class="row">
                  <b class={status === 'won' ? 'good' : undefined}>{status === 'won' ? 'Won' : 'Lost'}</b>
                  {record.daily ? 'Daily run' : `Stake ${stake}`} <Colours colours={colours} />
                  <span class="muted small grow">
                    {new Date(record.endedAt).toLocaleDateString(undefined, { dateStyle: 'medium' })}
                  </span>
                  <b>{counted(score, 'point')}</b>
                </span>
                <span class="small">{ending}</span>
              </button>
            </li>
          );
        })}
      </ul>
      {pages.at(-1)?.more && <Button onClick={() => attempt(fetchOlder)}>Older runs</Button>}
      {opened && <PastRun record={opened} onClose={() => open(undefined)} />}
    </section>
  );
}

export function Lobby() {
  const { value: lobby, error } = useLoaded('lobby', () => send('run.lobby', {}), player());
  const { value: guide, error: guideError } = useGuide(lobby?.set);
  return (
    <div class="page stack">
      <h1>Runs</h1>
      {lobby && guide ? (
        <>
          <div class="run-lobby">
            {isRunning() ? <UnderWay guide={guide} /> : <NewRun lobby={lobby} guide={guide} />}
            <Daily lobby={lobby} />
          </div>
          <History key={lobby.played} {...lobby} />
        </>
      ) : (
        <Waiting error={error ?? guideError} />
      )}
    </div>
  );
}
