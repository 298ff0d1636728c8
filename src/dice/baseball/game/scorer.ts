/** The official scorer's part: moves runners, credits runs and outs, and ends innings and the game. It rolls no dice. */
import { RULES } from '../chart.ts';
import type { FieldPosition } from '../vocabulary.ts';
import { type Profile, profilesOf } from './profile.ts';
import {
  type BattingLine,
  batterOf,
  fielderAt,
  type GameEvent,
  type GameSetup,
  type GameState,
  INNINGS,
  type Move,
  otherTeam,
  type PitchingLine,
  type PlayType,
  pitcherOf,
  type Runner,
  type TeamState,
} from './state.ts';

export const HOME = 4;
/** Cards that can make no outs, or no runs, would play for ever. The game is called after this many actions. */
const MAX_STEPS = 2000;
const OUTS_FOR_A_WIN = 15;

/** Changes the state that it is given. Without `events` it makes none, which is what a replay wants. */
export class Scorer {
  readonly state: GameState;
  readonly events: GameEvent[] | undefined;
  batting!: TeamState;
  fielding!: TeamState;
  batters!: Profile[];
  fielders!: Profile[];
  private readonly setup: GameSetup;
  private moves: Move[] = [];

  constructor(setup: GameSetup, state: GameState, events?: GameEvent[]) {
    this.setup = setup;
    this.state = state;
    this.events = events;
    this.takeSides();
  }

  private takeSides(): void {
    const { state, setup } = this;
    this.batting = state.teams[state.batting];
    this.fielding = state.teams[otherTeam(state.batting)];
    this.batters = profilesOf(setup.teams[state.batting].team);
    this.fielders = profilesOf(setup.teams[otherTeam(state.batting)].team);
  }

  get batter(): BattingLine {
    return batterOf(this.batting);
  }

  get pitcher(): PitchingLine {
    return pitcherOf(this.fielding);
  }

  /** Whether the home team has taken the lead in its last turn at bat. */
  get isWalkOff(): boolean {
    return this.state.batting === 1 && this.state.inning >= INNINGS && this.batting.runs > this.fielding.runs;
  }

  lineAt(base: number): BattingLine {
    return this.batting.batting[this.state.bases[base - 1]!.line]!;
  }

  /** Gives the runs that scored, 0 or 1. Only a home run scores runs after the winning one. */
  move(from: number, to: number, earned = true, isHomerun = false): number {
    const { bases } = this.state;
    const runner = from === 0 ? this.newRunner(earned) : bases[from - 1]!;
    if (from > 0) bases[from - 1] = null;
    if (to >= HOME && this.isWalkOff && !isHomerun) {
      this.batting.left++;
      return 0;
    }
    if (this.events)
      this.moves.push({
        player: this.batting.batting[runner.line]!.player,
        from,
        to: Math.min(to, HOME),
        out: false,
      });
    if (to < HOME) bases[to - 1] = runner;
    else this.score(runner, earned);
    return to < HOME ? 0 : 1;
  }

  /** Moves every runner, the leading one first, and gives the runs. */
  advance(bases: number, earned = true, isHomerun = false): number {
    let runs = 0;
    for (let from = 3; from > 0; from--)
      if (this.state.bases[from - 1]) runs += this.move(from, from + bases, earned, isHomerun);
    return runs;
  }

  putOut(from: number): void {
    if (this.events)
      this.moves.push({
        player: (from === 0 ? this.batter : this.lineAt(from)).player,
        from,
        to: from + 1,
        out: true,
      });
    if (from > 0) this.state.bases[from - 1] = null;
    this.state.outs++;
    this.pitcher.outs++;
  }

  private newRunner(earned: boolean): Runner {
    const { batting, fielding } = this;
    this.pitcher.reached++;
    return { line: batting.lineup[batting.up]!.line, pitcher: fielding.pitching.length - 1, earned };
  }

  private score(runner: Runner, earned: boolean): void {
    const { state, batting, fielding } = this;
    const charged = fielding.pitching[runner.pitcher]!;
    batting.batting[runner.line]!.r++;
    batting.innings[state.inning - 1]!++;
    batting.runs++;
    charged.r++;
    if (earned && runner.earned && state.outs + state.missedOuts < 3) charged.er++;
    if (batting.runs !== fielding.runs + 1) return;
    state.ofRecord[state.batting] = batting.pitching.length - 1;
    state.ofRecord[otherTeam(state.batting)] = runner.pitcher;
  }

  /** Ends a play in which the batter's turn is over. */
  endAppearance(play: PlayType, fielder?: FieldPosition, error = false): void {
    this.batter.pa++;
    this.pitcher.bf++;
    this.report(play, this.batter, fielder, error);
    this.batting.up = (this.batting.up + 1) % this.batting.lineup.length;
  }

  report(play: PlayType, batter: BattingLine, position?: FieldPosition, error = false): void {
    if (error) this.fielding.errors++;
    if (!this.events) return;
    const { inning, batting: team, outs, teams } = this.state;
    const fielder = position ? { position, player: fielderAt(this.fielding, position) } : null;
    this.events.push({
      ...{
        type: 'play',
        play,
        inning,
        team,
        batter: batter.player,
        slot: batter.slot,
        pitcher: this.pitcher.player,
      },
      ...{ fielder, error, moves: this.moves, outs, score: [teams[0].runs, teams[1].runs] },
    });
    this.moves = [];
  }

  /** After each action: tires the pitcher, and ends the half inning or the game if it is over. */
  endStep(): void {
    const { state } = this;
    state.step++;
    if (this.isWalkOff || state.step >= MAX_STEPS) this.endGame();
    else if (state.outs < 3) this.checkTiring();
    else {
      const lead = state.teams[1].runs - state.teams[0].runs;
      if (state.inning >= INNINGS && (state.batting === 0 ? lead > 0 : lead < 0)) this.endGame();
      else this.changeSides();
    }
  }

  private checkTiring(): void {
    const { pitcher } = this;
    if (pitcher.tired) return;
    const profile = this.fielders[pitcher.player]!;
    const past =
      pitcher.outs - 3 * (this.fielding.pitching.length === 1 ? profile.starter : profile.reliever);
    pitcher.tired =
      past >= 0 && (pitcher.reached >= RULES.runnersToTire || past >= 3 * RULES.inningsToExhaust);
    if (pitcher.tired)
      this.events?.push({ type: 'tired', team: otherTeam(this.state.batting), player: pitcher.player });
  }

  private strandRunners(): void {
    const { bases } = this.state;
    for (let at = 0; at < 3; at++) {
      if (bases[at]) this.batting.left++;
      bases[at] = null;
    }
  }

  private changeSides(): void {
    const { state } = this;
    this.strandRunners();
    this.pitcher.reached = 0;
    this.checkTiring();
    state.outs = 0;
    state.missedOuts = 0;
    state.inning += state.batting;
    state.batting = otherTeam(state.batting);
    this.takeSides();
    this.batting.innings.push(0);
    this.events?.push({ type: 'inning', inning: state.inning, team: state.batting });
  }

  private endGame(): void {
    const { state } = this;
    const [away, home] = state.teams;
    this.strandRunners();
    state.over = true;
    state.extraBase = null;
    this.events?.push({ type: 'final', score: [away.runs, home.runs] });
    if (away.runs === home.runs) return;
    const winners = away.runs > home.runs ? 0 : 1;
    const { pitching } = state.teams[winners];
    const wentTooShort =
      state.ofRecord[winners] === 0 && pitching[0]!.outs < OUTS_FOR_A_WIN && pitching.length > 1;
    const last = pitching[pitching.length - 1]!;
    if (pitching.length > 1 && last.lead > 0 && (last.lead <= 3 ? last.outs > 0 : last.outs >= 9))
      last.decision = 'S';
    pitching[wentTooShort ? 1 : state.ofRecord[winners]]!.decision = 'W';
    state.teams[otherTeam(winners)].pitching[state.ofRecord[otherTeam(winners)]]!.decision = 'L';
  }
}
