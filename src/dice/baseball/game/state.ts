/**
 * A ball game as plain data: its setup, its state, the actions that move it and the events that they cause.
 * A team is 0 for the visitors and 1 for the home side. A player is an index into that team's `players`.
 * Bases are 1 to 3, with 0 for the batter and 4 for home.
 */
import type { RandomState } from '../../../core/random.ts';
import type { CardResult, DiceThrow } from '../../card.ts';
import type { FieldPosition, PlayerKind, Position } from '../vocabulary.ts';
import type { Team } from './league.ts';

export const GAME_VERSION = 1;
export const INNINGS = 9;

export type TeamIndex = 0 | 1;

export interface LineupSlot {
  player: number;
  position: Position;
}

/** One team's choices before the first pitch. `planGame` makes the computer's; a person may change any of it. */
export interface TeamPlan {
  team: Team;
  /** Nine, in batting order, with either the pitcher at `P` or a `DH`. */
  lineup: LineupSlot[];
  pitcher: number;
  /** Who may come in, those most in need of play first. No one is in both lists. */
  bench: number[];
  bullpen: number[];
  /** For the computer: how many outs it hopes for from the starter, and how many of the bench it would like to use. */
  starterOuts: number;
  benchOwed: number;
  /** How often it steals and bunts, as multiples of the players' real rates. */
  stealing: number;
  bunting: number;
}

export interface GameSetup {
  version: number;
  seed: string;
  teams: [away: TeamPlan, home: TeamPlan];
}

/** All that is needed to take up a game again. */
export interface SavedGame {
  setup: GameSetup;
  actions: GameAction[];
}

export const BATTING_COUNTS = [
  'pa',
  'ab',
  'r',
  'h',
  'doubles',
  'triples',
  'hr',
  'rbi',
  'bb',
  'hbp',
  'so',
  'sh',
  'sf',
  'sb',
  'cs',
] as const;
export const PITCHING_COUNTS = ['outs', 'bf', 'h', 'r', 'er', 'hr', 'bb', 'hbp', 'so', 'wp'] as const;

export interface BattingLine extends Record<(typeof BATTING_COUNTS)[number], number> {
  player: number;
  /** The place in the batting order, from 0. */
  slot: number;
  /** Where the player began: a position, or `PH` or `PR`. */
  role: Position | 'PH' | 'PR';
}

export interface PitchingLine extends Record<(typeof PITCHING_COUNTS)[number], number> {
  player: number;
  /** The team's lead when the pitcher came in. */
  lead: number;
  /** Batters who reached base against the pitcher in this inning. */
  reached: number;
  tired: boolean;
  decision: 'W' | 'L' | 'S' | null;
}

export interface TeamState {
  /** `line` is an index into `batting`. */
  lineup: (LineupSlot & { line: number })[];
  /** The slot that bats next. */
  up: number;
  /** Everyone who has played, in order of entry. The last of `pitching` is on the mound. */
  batting: BattingLine[];
  pitching: PitchingLine[];
  /** Runs in each inning so far. */
  innings: number[];
  runs: number;
  left: number;
  /** In the field. */
  errors: number;
  passedBalls: number;
  doublePlays: number;
}

export interface Runner {
  /** Indexes into the batting team's `batting` and, for whoever put the runner on, the other's `pitching`. */
  line: number;
  pitcher: number;
  earned: boolean;
}

/** A runner who may try for one more base. The batting team must send or hold the runner before anything else. */
export interface ExtraBase {
  from: number;
  /** Safe on a d20 of 1 to this. */
  upTo: number;
  /** The batter's line. */
  line: number;
  onFly: boolean;
}

export interface GameState {
  /** How many actions have been taken. */
  step: number;
  inning: number;
  batting: TeamIndex;
  outs: number;
  /** Outs that errors have cost in this inning, for earned runs. */
  missedOuts: number;
  /** First, second and third. */
  bases: [Runner | null, Runner | null, Runner | null];
  teams: [TeamState, TeamState];
  extraBase: ExtraBase | null;
  /** The pitchers of record since the lead last changed, as indexes into each team's `pitching`. */
  ofRecord: [number, number];
  over: boolean;
  random: RandomState;
}

export type BattingAction =
  | { type: 'swing' | 'bunt' | 'send' | 'hold' }
  | { type: 'steal'; from: number }
  | { type: 'pinch-hit'; player: number }
  | { type: 'pinch-run'; from: number; player: number };

export type FieldingAction =
  | { type: 'intentional-walk' }
  | { type: 'relieve'; player: number }
  /** A new fielder takes over a slot and its position. */
  | { type: 'replace'; slot: number; player: number }
  /** Two fielders change positions. */
  | { type: 'switch'; slot: number; other: number };

export type GameAction = BattingAction | FieldingAction;

export type PlayType =
  | ('single' | 'double' | 'triple' | 'homerun' | 'walk' | 'intentional-walk' | 'hbp')
  | (
      | 'strikeout'
      | 'lineout'
      | 'popout'
      | 'flyout'
      | 'groundout'
      | 'force-out'
      | 'double-play'
      | 'reached-on-error'
    )
  | ('sacrifice' | 'bunt-single' | 'bunt-force' | 'bunt-popout')
  | ('steal' | 'extra-base' | 'wild-pitch' | 'passed-ball');

export interface Move {
  player: number;
  from: number;
  /** For an out, the base that the player was making for. */
  to: number;
  out: boolean;
}

/** The dice of a plate appearance, and the cell that they found. */
export interface RollEvent extends DiceThrow {
  type: 'roll';
  /** Whose card was read, and which: `players[player].batting[index]`, or `pitching`. */
  card: PlayerKind;
  team: TeamIndex;
  player: number;
  index: number;
  /** The d6. */
  column: number;
  d100: number;
  /** Null if the d100 gave a wild pitch or a passed ball, so that no cell was read. */
  result: CardResult | null;
}

/** A further d20, and what a chart made of it. */
export interface ChartEvent {
  type: 'chart';
  chart: 'redirect' | 'keep' | 'fielder' | 'error' | 'bunt' | 'steal' | 'extra-base';
  /** Null where a keep number of 0 needs no roll. */
  d20: number | null;
  /** The rating that it was compared with, if any. */
  upTo: number | null;
  /** As the chart words it. */
  result: string;
}

export interface PlayEvent {
  type: 'play';
  play: PlayType;
  inning: number;
  /** The batting team, its batter with his slot, and the other's pitcher. */
  team: TeamIndex;
  batter: number;
  slot: number;
  pitcher: number;
  fielder: { position: FieldPosition; player: number } | null;
  /** Whether that fielder made an error. */
  error: boolean;
  moves: Move[];
  /** After the play. */
  outs: number;
  score: [number, number];
}

export type GameEvent =
  | RollEvent
  | ChartEvent
  | PlayEvent
  /** `replaces` is the player who left, or with whom positions were changed. */
  | {
      type: 'substitution';
      team: TeamIndex;
      role: BattingLine['role'];
      player: number;
      replaces: number;
      switched: boolean;
    }
  | { type: 'tired'; team: TeamIndex; player: number }
  | { type: 'inning'; inning: number; team: TeamIndex }
  | { type: 'final'; score: [number, number] };

export const otherTeam = (team: TeamIndex) => (1 - team) as TeamIndex;
export const pitcherOf = (team: TeamState): PitchingLine => team.pitching[team.pitching.length - 1]!;
export const batterOf = (team: TeamState): BattingLine => team.batting[team.lineup[team.up]!.line]!;

export function fielderAt(team: TeamState, position: FieldPosition): number {
  if (position === 'P') return pitcherOf(team).player;
  let slot = 0;
  while (team.lineup[slot]!.position !== position) slot++;
  return team.lineup[slot]!.player;
}

export function newBattingLine(player: number, slot: number, role: BattingLine['role']): BattingLine {
  return {
    player,
    slot,
    role,
    pa: 0,
    ab: 0,
    r: 0,
    h: 0,
    doubles: 0,
    triples: 0,
    hr: 0,
    rbi: 0,
    bb: 0,
    hbp: 0,
    so: 0,
    sh: 0,
    sf: 0,
    sb: 0,
    cs: 0,
  };
}

export function newPitchingLine(player: number, lead: number): PitchingLine {
  return {
    player,
    lead,
    reached: 0,
    tired: false,
    decision: null,
    outs: 0,
    bf: 0,
    h: 0,
    r: 0,
    er: 0,
    hr: 0,
    bb: 0,
    hbp: 0,
    so: 0,
    wp: 0,
  };
}
