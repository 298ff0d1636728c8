/** A game in words and figures: the play-by-play, the marks for a scoresheet, and the box score. */
import { sum } from '../../../core/stats.ts';
import { FIELD_POSITIONS, type FieldPosition } from '../vocabulary.ts';
import { teamTitle } from './league.ts';
import { HOME } from './scorer.ts';
import {
  BATTING_COUNTS,
  type BattingLine,
  type ChartEvent,
  type GameEvent,
  type GameSetup,
  type GameState,
  type Move,
  otherTeam,
  type PITCHING_COUNTS,
  type PitchingLine,
  type PlayEvent,
  type PlayType,
  type RollEvent,
  type TeamIndex,
} from './state.ts';

const BASES = ['', 'first', 'second', 'third', 'home'];
const FIELDS: Record<FieldPosition, string> = {
  P: 'the pitcher',
  C: 'the catcher',
  '1B': 'first',
  '2B': 'second',
  '3B': 'third',
  SS: 'short',
  LF: 'left',
  CF: 'centre',
  RF: 'right',
};

/** What the batter does, and the scoresheet's mark. In a mark, `#` is the fielder's number. */
const PLAY_WORDS: Record<PlayType, [verb: string, mark: string]> = {
  single: ['singles', '1B'],
  double: ['doubles', '2B'],
  triple: ['triples', '3B'],
  homerun: ['hits a home run', 'HR'],
  walk: ['walks', 'BB'],
  'intentional-walk': ['is walked intentionally', 'IBB'],
  hbp: ['is hit by a pitch', 'HBP'],
  strikeout: ['strikes out', 'K'],
  lineout: ['lines out', 'L#'],
  popout: ['pops out', 'P#'],
  flyout: ['flies out', 'F#'],
  groundout: ['grounds out', 'G#'],
  'force-out': ['grounds into a force out', 'FC#'],
  'double-play': ['grounds into a double play', 'DP#'],
  'reached-on-error': ['hits the ball', 'E#'],
  sacrifice: ['lays down a sacrifice bunt', 'SH'],
  'bunt-single': ['bunts for a single', '1B'],
  'bunt-force': ['bunts, and the play is on the lead runner', 'FC'],
  'bunt-popout': ['pops up a bunt', 'P'],
  steal: ['', 'SB'],
  'extra-base': ['', ''],
  'wild-pitch': ['', 'WP'],
  'passed-ball': ['', 'PB'],
};

const nameOf = (setup: GameSetup, team: TeamIndex, player: number) =>
  setup.teams[team].team.players[player]!.name;

/** Whether the play ended a batter's turn. The others move only runners. */
export const isPlateAppearance = ({ play }: PlayEvent) => PLAY_WORDS[play][0] !== '';

/** `G6`, `2B`, `K`, `CS`: the play as a scorer writes it. Empty for a try for an extra base. */
export function scoresheetMark({ play, fielder, moves }: PlayEvent): string {
  if (play === 'steal' && moves[0]!.out) return 'CS';
  return PLAY_WORDS[play][1].replace(
    '#',
    String(fielder ? FIELD_POSITIONS.indexOf(fielder.position) + 1 : ''),
  );
}

function describePlay(setup: GameSetup, event: PlayEvent): string {
  const { play, team, fielder, error, moves } = event;
  const fielderName = fielder && nameOf(setup, otherTeam(team), fielder.player);
  const describeMove = ({ player, to, out }: Move) =>
    `${nameOf(setup, team, player)} ${out ? `is out at ${BASES[to]}` : to === HOME ? 'scores' : `to ${BASES[to]}`}.`;
  if (play === 'steal' || play === 'extra-base') {
    const { player, to, out } = moves[0]!;
    const deed = play === 'steal' ? (out ? 'is caught stealing' : 'steals') : 'tries for';
    return `${nameOf(setup, team, player)} ${deed} ${BASES[to]}${play === 'steal' ? '' : `, and is ${out ? 'out' : 'safe'}`}.`;
  }
  const opening = isPlateAppearance(event)
    ? `${nameOf(setup, team, event.batter)} ${PLAY_WORDS[play][0]}${fielder ? ` to ${FIELDS[fielder.position]}` : ''}.`
    : `${play === 'wild-pitch' ? 'Wild pitch' : 'Passed ball'} by ${fielderName}.`;
  const shown = moves.filter(({ from, out }) => from > 0 || (error && !out));
  return [opening, ...(error ? [`Error by ${fielderName}.`] : []), ...shown.map(describeMove)].join(' ');
}

function describeRoll({ card, column, roll, d20, d100, result }: RollEvent): string {
  if (!result) return `d100 ${d100}`;
  const isSplit = result.to - result.from < 19;
  return `${card}'s card ${column}-${roll}${isSplit ? `, d20 ${d20}` : ''}: ${result.text}`;
}

function describeChart({ chart, d20, upTo, result }: ChartEvent): string {
  const label =
    chart === 'keep' ? `keep ${upTo}` : `${chart.replace('-', ' ')}${upTo === null ? '' : ` 1-${upTo}`}`;
  return `${label}${d20 === null ? '' : `, d20 ${d20}`}: ${result}`;
}

const ordinal = (inning: number) =>
  `${inning}${{ one: 'st', two: 'nd', few: 'rd' }[new Intl.PluralRules('en', { type: 'ordinal' }).select(inning) as string] ?? 'th'}`;

/** A sentence for a play or a change, or a few words for a roll. */
export function gameEventText(setup: GameSetup, event: GameEvent): string {
  switch (event.type) {
    case 'roll':
      return describeRoll(event);
    case 'chart':
      return describeChart(event);
    case 'play':
      return describePlay(setup, event);
    case 'inning':
      return `${event.team === 0 ? 'Top' : 'Bottom'} of the ${ordinal(event.inning)}`;
    case 'tired':
      return `${nameOf(setup, event.team, event.player)} is tired.`;
    case 'final':
      return `Final: ${setup.teams.map(({ team }, at) => `${teamTitle(team)} ${event.score[at]}`).join(', ')}.`;
    case 'substitution': {
      const [player, other] = [event.player, event.replaces].map((each) => nameOf(setup, event.team, each));
      if (event.switched) return `${player} changes places with ${other}, and is now at ${event.role}.`;
      const deed = { PH: 'bats for', PR: 'runs for', P: 'comes in to pitch, in place of' }[
        event.role as string
      ];
      return deed ? `${player} ${deed} ${other}.` : `${player} replaces ${other} at ${event.role}.`;
    }
  }
}

type Named = { id: string; name: string };

export interface TeamBox extends Named {
  year?: number | undefined;
  /** Runs in each inning in which the team batted. */
  innings: number[];
  runs: number;
  hits: number;
  /** Made in the field, as are passed balls and double plays. */
  errors: number;
  passedBalls: number;
  doublePlays: number;
  leftOnBase: number;
  /** In batting order, each substitute under the player he replaced. */
  batters: (Named & Omit<BattingLine, 'player'>)[];
  pitchers: (Named & Pick<PitchingLine, (typeof PITCHING_COUNTS)[number] | 'decision'>)[];
  totals: Record<(typeof BATTING_COUNTS)[number], number>;
}

/** The visitors' and the home team's figures, for a game that is over or under way. */
export function boxScore(setup: GameSetup, state: GameState): [away: TeamBox, home: TeamBox] {
  const boxOf = (side: TeamIndex): TeamBox => {
    const { id, name, year, players } = setup.teams[side].team;
    const { innings, runs, errors, passedBalls, doublePlays, left, batting, pitching } = state.teams[side];
    const named = (player: number) => ({ id: players[player]!.id, name: players[player]!.name });
    const totals = Object.fromEntries(
      BATTING_COUNTS.map((count) => [count, sum(batting.map((line) => line[count]))]),
    ) as TeamBox['totals'];
    return {
      ...{
        id,
        name,
        year,
        innings,
        runs,
        hits: totals.h,
        errors,
        passedBalls,
        doublePlays,
        leftOnBase: left,
      },
      batters: batting
        .toSorted((one, other) => one.slot - other.slot)
        .map(({ player, ...line }) => ({ ...named(player), ...line })),
      pitchers: pitching.map(({ player, lead: _lead, reached: _reached, tired: _tired, ...line }) => ({
        ...named(player),
        ...line,
      })),
      totals,
    };
  };
  return [boxOf(0), boxOf(1)];
}
