/**
 * The computer's choices during a game. Players steal, bunt and are walked about as often as they really were.
 * Its hunches come from a random source of its own, so they never change the dice.
 *
 *     const { state, events, actions } = playGame(setup); // the computer manages both teams
 *     const action = managerAction(setup, state, 1);      // or only the home team
 */
import { Random } from '../../../core/random.ts';
import { D20 } from '../../card.ts';
import {
  firstState,
  type GameStep,
  hasPlayed,
  mayLeave,
  needsPitcher,
  perform,
  relieversOf,
  startGame,
} from './engine.ts';
import { type Scouting, staffOf } from './lineup.ts';
import { gloveAt, profilesOf } from './profile.ts';
import { Scorer } from './scorer.ts';
import {
  batterOf,
  type ExtraBase,
  type GameAction,
  type GameEvent,
  type GameSetup,
  type GameState,
  INNINGS,
  otherTeam,
  pitcherOf,
  type TeamIndex,
  type TeamPlan,
  type TeamState,
} from './state.ts';

/** The share of plate appearances in which each tactic is considered, from which a real rate gives its chance. */
const OPENINGS = { intentionalWalk: 0.085, buntNoneOut: 0.075, buntOneOut: 0.105 };
/** Throws of the dice with second base open, for each time on first. */
const STEAL_OPENINGS = 1.04;
const STEAL_OF_THIRD = 0.2;
const BUNT_SUCCESS = 0.8;
/** With a lead or a deficit of more than this, no one steals or bunts, and the reserves may play. */
const ROUT = 5;
/** The chance that makes a try for third, or for home, worth its risk: with none, one and two out. */
const WORTH_TRYING = { third: [0.8, 0.75, 0.9], home: [0.85, 0.7, 0.45] };

const SWING: GameAction = { type: 'swing' };

/** One team's manager for one game. */
class Manager {
  private readonly plan: TeamPlan;
  private readonly side: TeamIndex;
  private readonly players: Scouting[];
  private readonly opponents: Scouting[];

  constructor(setup: GameSetup, side: TeamIndex) {
    this.plan = setup.teams[side];
    this.side = side;
    this.players = staffOf(this.plan.team).players;
    this.opponents = staffOf(setup.teams[otherTeam(side)].team).players;
  }

  private leadIn({ teams }: GameState): number {
    return teams[this.side].runs - teams[otherTeam(this.side)].runs;
  }

  /** Undefined if the manager lets the batter hit. */
  inField(state: GameState, random: Random): GameAction | undefined {
    if (state.extraBase) return undefined;
    const team = state.teams[this.side];
    const { bases } = state;
    const isFreshInning = state.outs === 0 && !bases[0] && !bases[1] && !bases[2];
    const { tired, reached, bf } = pitcherOf(team);
    const isDone =
      bf > 0 &&
      (tired || (isFreshInning ? this.outsLeft(team) < 1.5 : reached > 1 && this.outsLeft(team) < -1));
    if (isDone || (isFreshInning && (needsPitcher(team) || this.wantsCloser(state)))) {
      const player = this.pickReliever(state);
      if (player !== undefined) return { type: 'relieve', player };
    }
    if (state.outs === 0 || bases[0] || (!bases[1] && !bases[2])) return undefined;
    const { intentionalWalks } = this.opponents[batterOf(state.teams[state.batting]).player]!;
    return intentionalWalks > 0 && random.chance(intentionalWalks / OPENINGS.intentionalWalk)
      ? { type: 'intentional-walk' }
      : undefined;
  }

  /** How many more outs the manager wants of the pitcher. Earned runs shorten an outing, and few of them lengthen it. */
  private outsLeft(team: TeamState): number {
    const { player, outs, er } = pitcherOf(team);
    if (team.pitching.length > 1) return this.players[player]!.reliefLength - outs - Math.max(0, er - 1);
    const { starterOuts } = this.plan;
    return starterOuts * (1.25 - 0.09 * er) - outs;
  }

  private isSave(state: GameState): boolean {
    const lead = this.leadIn(state);
    return state.inning >= INNINGS && lead > 0 && lead <= 3;
  }

  private wantsCloser(state: GameState): boolean {
    const team = state.teams[this.side];
    if (!this.isSave(state) || team.pitching.length === 1 || pitcherOf(team).bf === 0) return false;
    const { saves } = this.players[pitcherOf(team).player]!;
    return relieversOf(this.plan, team).some((player) => this.players[player]!.saves > saves + 0.25);
  }

  /** The closer for a save. Otherwise, of those most in need of work, the best in a close game and the worst in a rout. */
  private pickReliever(state: GameState): number | undefined {
    const { players } = this;
    const available = relieversOf(this.plan, state.teams[this.side]);
    const margin = Math.abs(this.leadIn(state));
    const isSave = this.isSave(state);
    const urgency = margin > 3 ? -1 : state.inning >= 7 && margin <= 2 ? 1 : 0;
    let choice: number | undefined;
    let best = -Infinity;
    for (let at = 0; at < available.length; at++) {
      const { saves, allowing } = players[available[at]!]!;
      const score = saves * (isSave ? 20 : -4) - 10 * urgency * allowing - at;
      if (score <= best) continue;
      choice = available[at];
      best = score;
    }
    return choice;
  }

  atBat(state: GameState, random: Random): GameAction {
    if (state.extraBase) return { type: isWorthTrying(state.extraBase, state.outs) ? 'send' : 'hold' };
    const team = state.teams[this.side];
    const player = this.pickPinchHitter(state);
    if (player !== undefined) return { type: 'pinch-hit', player };
    const { bases, outs } = state;
    if ((!bases[0] && !bases[1]) || Math.abs(this.leadIn(state)) > ROUT) return SWING;

    const from = bases[1] ? (bases[2] || outs === 2 ? 0 : 2) : 1;
    if (from > 0) {
      const tries = this.players[team.batting[bases[from - 1]!.line]!.player]!.steals;
      // A runner who goes uses up fewer openings than one who waits.
      const chance =
        ((this.plan.stealing * tries) / (STEAL_OPENINGS - 0.4 * tries)) * (from === 2 ? STEAL_OF_THIRD : 1);
      if (chance > 0 && random.chance(chance)) return { type: 'steal', from };
    }
    if (outs === 2 || bases[2]) return SWING;
    const bunts = (this.plan.bunting * this.players[batterOf(team).player]!.bunts) / BUNT_SUCCESS;
    const chance =
      outs === 0 ? bunts / OPENINGS.buntNoneOut : (bunts - OPENINGS.buntNoneOut) / OPENINGS.buntOneOut;
    return chance > 0 && random.chance(chance) ? { type: 'bunt' } : SWING;
  }

  private pickPinchHitter(state: GameState): number | undefined {
    const { plan, players } = this;
    const team = state.teams[this.side];
    const { position, player: batter } = team.lineup[team.up]!;
    if ((position !== 'P' && state.inning < 7) || batterOf(team).role === 'PH') return undefined;
    const lead = this.leadIn(state);
    if (position === 'P') {
      const isDone =
        this.outsLeft(team) < (lead < 0 && state.inning >= 6 ? 4.5 : 1.5) && pitcherOf(team).bf > 0;
      if (!isDone || players[batter]!.playsField || !mayLeave(plan, team, team.up)) return undefined;
      return plan.bench.find((player) => !hasPlayed(team, player));
    }
    // A reserve who is owed play bats for a weaker hitter when the team needs runs, and for anyone in a rout.
    const isRout = Math.abs(lead) > ROUT;
    if (lead > 0 && !isRout) return undefined;
    for (let at = 0; at < plan.benchOwed; at++) {
      const player = plan.bench[at]!;
      if (!isRout && players[player]!.hitting < players[batter]!.hitting + 0.03) continue;
      const canField = position === 'DH' || gloveAt(profilesOf(plan.team)[player]!, position).isRated;
      if (canField && !hasPlayed(team, player)) return player;
    }
    return undefined;
  }
}

function isWorthTrying({ from, upTo, onFly }: ExtraBase, outs: number): boolean {
  return upTo / D20 >= WORTH_TRYING[from === 3 ? 'home' : 'third'][outs]! - (onFly ? 0.05 : 0);
}

const hunchesAt = ({ seed }: GameSetup, step: number, side: TeamIndex) =>
  Random.fromSeed(seed, 'manager', step, side);

/**
 * What the computer would do now for this team. For the team in the field, undefined means that it lets the batter
 * hit; so ask it first. For either, it also means that the other team must act.
 */
export function managerAction(setup: GameSetup, state: GameState, side: TeamIndex): GameAction | undefined {
  if (state.over) return undefined;
  const [manager, random] = [new Manager(setup, side), hunchesAt(setup, state.step, side)];
  if (side !== state.batting) return manager.inField(state, random);
  return !state.extraBase && needsPitcher(state.teams[otherTeam(side)])
    ? undefined
    : manager.atBat(state, random);
}

/** A whole game with the computer managing both teams, exactly as `managerAction` would step by step. */
export function playGame(setup: GameSetup): GameStep & { actions: GameAction[] } {
  const { state, events } = startGame(setup);
  const actions: GameAction[] = [];
  playOut(setup, state, events, () => {
    actions.push(
      (managerAction(setup, state, otherTeam(state.batting)) ?? managerAction(setup, state, state.batting))!,
    );
    return actions.at(-1)!;
  });
  return { state, events, actions };
}

/** The same for a season's thousands of games: no checks, no events, and one stream of hunches. Gives the final state. */
export function playQuickly(setup: GameSetup, hunches: Random): GameState {
  const state = firstState(setup);
  const managers = [new Manager(setup, 0), new Manager(setup, 1)] as const;
  playOut(
    setup,
    state,
    undefined,
    () =>
      managers[otherTeam(state.batting)].inField(state, hunches) ??
      managers[state.batting].atBat(state, hunches),
  );
  return state;
}

function playOut(
  setup: GameSetup,
  state: GameState,
  events: GameEvent[] | undefined,
  next: () => GameAction,
): void {
  const scorer = new Scorer(setup, state, events);
  const random = new Random(state.random);
  while (!state.over) perform(scorer, random, next());
  state.random = random.save();
}
