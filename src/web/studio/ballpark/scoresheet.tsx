/** A game on paper: the line score, each team's scoresheet, the box score and the play-by-play. */
import { useState } from 'preact/hooks';
import { teamTitle } from '../../../dice/baseball/game/league.ts';
import {
  boxScore,
  gameEventText,
  isPlateAppearance,
  scoresheetMark,
  type TeamBox,
} from '../../../dice/baseball/game/report.ts';
import { HOME } from '../../../dice/baseball/game/scorer.ts';
import {
  type GameEvent,
  type GameSetup,
  type GameState,
  INNINGS,
} from '../../../dice/baseball/game/state.ts';
import { formatInnings } from '../../../dice/baseball/player.ts';
import { classes } from '../../ui/classes.ts';
import { download } from '../../ui/download.ts';
import { Segments } from '../../ui/fields.tsx';
import { DownloadButton, Panel } from '../../ui/layout.tsx';
import { safeName } from '../../ui/words.ts';
import { type Column, DataTable } from '../common/data-table.tsx';

interface Props {
  setup: GameSetup;
  state: GameState;
}

const inningsOf = ({ inning }: GameState) =>
  Array.from({ length: Math.max(INNINGS, inning) }, (_, at) => at + 1);

export function LineScore({ setup, state }: Props) {
  const innings = inningsOf(state);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard
    <section class="scroller line-score" aria-label="Line score" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {['Team', ...innings, 'R', 'H', 'E'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {boxScore(setup, state).map((box, side) => (
            <tr key={side}>
              <th scope="row">
                <span class="clip">{teamTitle(box)}</span>
              </th>
              {innings.map((inning) => (
                <td
                  key={inning}
                  class={classes(!state.over && side === state.batting && inning === state.inning && 'now')}
                >
                  {box.innings[inning - 1] ?? (state.over ? '×' : '')}
                </td>
              ))}
              <td class="runs">{box.runs}</td>
              <td>{box.hits}</td>
              <td>{box.errors}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** One turn at bat, and what became of the batter on the bases. */
interface Turn {
  slot: number;
  inning: number;
  marks: string[];
  /** The furthest base reached safely. */
  reached: number;
}

function turnsOf(events: readonly GameEvent[], side: number): Turn[] {
  const turns: Turn[] = [];
  const lastTurnOf = new Map<number, Turn>();
  for (const event of events) {
    if (event.type === 'substitution' && event.team === side && event.role === 'PR')
      lastTurnOf.set(event.player, lastTurnOf.get(event.replaces)!);
    if (event.type !== 'play' || event.team !== side) continue;
    const mark = scoresheetMark(event);
    if (isPlateAppearance(event)) {
      turns.push({ slot: event.slot, inning: event.inning, marks: [mark], reached: 0 });
      lastTurnOf.set(event.batter, turns.at(-1)!);
    }
    for (const { player, from, to, out } of event.moves) {
      const turn = lastTurnOf.get(player)!;
      if (!out) turn.reached = to;
      if (mark && !isPlateAppearance(event)) turn.marks.push(mark);
      else if (out && from > 0) turn.marks.push('out');
    }
  }
  return turns;
}

const CORNERS = ['12 23', '23 12', '12 1', '1 12', '12 23'];

function TurnBox({ marks, reached }: Turn) {
  return (
    <span class="turn">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={`M${CORNERS.join('L')}`} />
        <path
          class={classes('reached', reached === HOME && 'scored')}
          d={`M${CORNERS.slice(0, reached + 1).join('L')}`}
        />
      </svg>
      <span>{marks.join(' ')}</span>
      {reached === HOME && <span class="sr-only">, scored</span>}
    </span>
  );
}

function Scoresheet({ box, turns, innings }: { box: TeamBox; turns: Turn[]; innings: number[] }) {
  const slots = [...new Set(box.batters.map(({ slot }) => slot))];
  return (
    <div class="scoresheet">
      <DataTable
        label={`Scoresheet of the ${teamTitle(box)}`}
        rows={slots}
        columns={[
          {
            title: teamTitle(box),
            cell: (slot) =>
              box.batters
                .filter((batter) => batter.slot === slot)
                .map(({ name, role }, at) => (
                  <div key={at} class="clip">
                    {name} <span class="muted small">{role}</span>
                  </div>
                )),
          },
          ...innings.map((inning) => ({
            title: String(inning),
            cell: (slot: number) =>
              turns
                .filter((turn) => turn.slot === slot && turn.inning === inning)
                .map((turn, at) => <TurnBox key={at} {...turn} />),
          })),
        ]}
      />
    </div>
  );
}

const countColumns = <Field extends string>(fields: readonly Field[]): Column<Record<Field, number>>[] =>
  fields.map((field) => ({ title: field.toUpperCase(), number: true, cell: (line) => line[field] }));

function Box({ box }: { box: TeamBox }) {
  const batters = [...box.batters, { ...box.totals, name: 'Totals', role: '' }];
  return (
    <div class="stack">
      <DataTable
        label={`Batting of the ${teamTitle(box)}`}
        rows={batters}
        pageSize={batters.length}
        columns={[
          { title: teamTitle(box), cell: ({ name, role }) => `${name} ${role}` },
          ...countColumns(['ab', 'r', 'h', 'rbi', 'hr', 'bb', 'so', 'sb']),
        ]}
      />
      <DataTable
        label={`Pitching of the ${teamTitle(box)}`}
        rows={box.pitchers}
        columns={[
          { title: 'Pitcher', cell: ({ name, decision }) => (decision ? `${name} (${decision})` : name) },
          { title: 'IP', number: true, cell: ({ outs }) => formatInnings(outs) },
          ...countColumns(['h', 'r', 'er', 'hr', 'bb', 'so']),
        ]}
      />
    </div>
  );
}

const VIEWS = [
  ['sheet', 'Scoresheet'],
  ['box', 'Box score'],
  ['plays', 'Play-by-play'],
] as const;

export function GameRecord({ setup, state, events }: Props & { events: readonly GameEvent[] }) {
  const [view, setView] = useState<(typeof VIEWS)[number][0]>('sheet');
  const boxes = boxScore(setup, state);
  const isRoll = ({ type }: GameEvent) => type === 'roll' || type === 'chart';
  const save = () =>
    download(
      `${safeName(boxes.map(teamTitle).join(' at '))}.txt`,
      events.map((event) => `${isRoll(event) ? '  ' : ''}${gameEventText(setup, event)}\n`).join(''),
    );
  return (
    <Panel
      title="The game so far"
      aside={<Segments label="View" value={view} options={VIEWS} onChange={setView} />}
    >
      {view === 'sheet' &&
        boxes.map((box, side) => (
          <Scoresheet key={side} box={box} turns={turnsOf(events, side)} innings={inningsOf(state)} />
        ))}
      {view === 'box' && (
        <div class="columns">
          {boxes.map((box, side) => (
            <Box key={side} box={box} />
          ))}
        </div>
      )}
      {view === 'plays' && (
        <div class="play-by-play">
          {events
            .filter((event) => !isRoll(event))
            .map((event, at) =>
              event.type === 'inning' ? (
                <h3 key={at}>{gameEventText(setup, event)}</h3>
              ) : (
                <p key={at}>{gameEventText(setup, event)}</p>
              ),
            )}
        </div>
      )}
      <div class="row">
        <DownloadButton onClick={save}>Play-by-play, with the rolls</DownloadButton>
        <span class="muted small prose">Seed: {setup.seed}</span>
      </div>
    </Panel>
  );
}
