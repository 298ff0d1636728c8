/**
 * The rules of a ball game: a setup, a seed and actions. The same three always give the same game.
 *
 *     let { state } = startGame(setup);
 *     legalGameActions(setup, state, state.batting); // [{ type: 'swing' }, …]
 *     const { state: next, events } = actInGame(setup, state, { type: 'swing' });
 *     resumeGame({ setup, actions }); // after a reload
 *
 * Either manager may act between throws, and only the batting team's `swing` or `bunt` throws the dice.
 */
import { CardmillError } from '../../../core/errors.ts';
import { Random } from '../../../core/random.ts';
import { FIELD_POSITIONS } from '../vocabulary.ts';
import { teamTitle } from './league.ts';
import { bunt, steal, swing, tryForExtraBase, walk } from './plays.ts';
import { Scorer } from './scorer.ts';
import {
  type BattingLine,
  GAME_VERSION,
  type GameAction,
  type GameEvent,
  type GameSetup,
  type GameState,
  newBattingLine,
  newPitchingLine,
  otherTeam,
  pitcherOf,
  type SavedGame,
  type TeamIndex,
  type TeamPlan,
  type TeamState,
} from './state.ts';

export interface GameStep {
  state: GameState;
  events: GameEvent[];
}

/** What is wrong with a team's plan, in sentences; nothing, if a game can start with it. */
export function checkPlan({ team, lineup, pitcher, bench, bullpen }: TeamPlan): string[] {
  const starters = lineup.map(({ player }) => player);
  if (![...starters, pitcher, ...bench, ...bullpen].every((player) => team.players[player]))
    return ['A player is not on the team.'];
  const nameOf = (player: number) => team.players[player]!.name;
  const hasDh = lineup.some(({ position }) => position === 'DH');
  const needed = hasDh ? [...FIELD_POSITIONS.slice(1), 'DH'] : FIELD_POSITIONS;
  const listed = [...starters, ...bench];
  return [
    lineup.length === needed.length ? [] : `A lineup has ${needed.length} batters.`,
    needed.flatMap((wanted) =>
      lineup.some(({ position }) => position === wanted) ? [] : `No one is at ${wanted}.`,
    ),
    listed.flatMap((player, at) => (listed.indexOf(player) < at ? `${nameOf(player)} is listed twice.` : [])),
    bench.flatMap((player) =>
      player === pitcher || bullpen.includes(player) ? `${nameOf(player)} is listed twice.` : [],
    ),
    [pitcher, ...bullpen].flatMap((player) =>
      team.players[player]!.pitching.length > 0 ? [] : `${nameOf(player)} has no pitching card.`,
    ),
    lineup.flatMap(({ player, position }) =>
      position === 'DH' || (position === 'P') === (player === pitcher)
        ? []
        : `${nameOf(pitcher)} is pitching, and may bat only at P or DH.`,
    ),
  ].flat();
}

export function startGame(setup: GameSetup): GameStep {
  if (setup.version !== GAME_VERSION) {
    throw new CardmillError({
      code: 'newer-version',
      message: `the game is of version ${setup.version}`,
      cure: 'Upgrade cardmill',
    });
  }
  const problems = setup.teams.flatMap((plan) =>
    checkPlan(plan).map((fault) => ({ code: 'bad-lineup', message: `${teamTitle(plan.team)}: ${fault}` })),
  );
  if (problems.length > 0) throw new CardmillError(problems);
  return { state: firstState(setup), events: [{ type: 'inning', inning: 1, team: 0 }] };
}

/** The same for a setup that is known to be sound. */
export function firstState({ seed, teams }: GameSetup): GameState {
  const teamState = ({ lineup, pitcher }: TeamPlan, innings: number[]): TeamState => ({
    lineup: lineup.map(({ player, position }, line) => ({ player, position, line })),
    up: 0,
    batting: lineup.map(({ player, position }, slot) => newBattingLine(player, slot, position)),
    pitching: [newPitchingLine(pitcher, 0)],
    innings,
    runs: 0,
    left: 0,
    errors: 0,
    passedBalls: 0,
    doublePlays: 0,
  });
  return {
    step: 0,
    inning: 1,
    batting: 0,
    outs: 0,
    missedOuts: 0,
    bases: [null, null, null],
    teams: [teamState(teams[0], [0]), teamState(teams[1], [])],
    extraBase: null,
    ofRecord: [0, 0],
    over: false,
    random: Random.fromSeed(seed, 'dice').save(),
  };
}

const isFor = (player: number) => (line: { player: number }) => line.player === player;
export const hasPlayed = (team: TeamState, player: number) =>
  team.batting.some(isFor(player)) || team.pitching.some(isFor(player));

/** The slot in which the pitcher bats, or -1 with a designated hitter. */
function pitchersSlot({ lineup }: TeamState): number {
  for (let slot = lineup.length - 1; slot >= 0; slot--) if (lineup[slot]!.position === 'P') return slot;
  return -1;
}

/** Whether someone has batted or run for the pitcher, so that a new one must come in. */
export function needsPitcher(team: TeamState): boolean {
  const slot = pitchersSlot(team);
  return slot >= 0 && team.lineup[slot]!.player !== pitcherOf(team).player;
}

/** Those of the bullpen who may come in. One who is in the field changes places with a pitcher who bats. */
export function relieversOf({ bullpen }: TeamPlan, team: TeamState): number[] {
  return bullpen.filter((player) => {
    if (!hasPlayed(team, player)) return true;
    const position = team.lineup.find(isFor(player))?.position;
    return (
      position !== undefined &&
      !team.pitching.some(isFor(player)) &&
      (position === 'DH' || pitchersSlot(team) >= 0)
    );
  });
}

/** A pitcher may leave for a pinch hitter or runner only while there is a fresh one to follow. */
export function mayLeave(plan: TeamPlan, team: TeamState, slot: number): boolean {
  return team.lineup[slot]!.position !== 'P' || plan.bullpen.some((player) => !hasPlayed(team, player));
}

/** What this team's manager may do now. It is empty while the other must decide something, and once the game is over. */
export function legalGameActions(setup: GameSetup, state: GameState, side: TeamIndex): GameAction[] {
  const [plan, team] = [setup.teams[side], state.teams[side]];
  const isBatting = side === state.batting;
  if (state.over) return [];
  if (state.extraBase) return isBatting ? [{ type: 'send' }, { type: 'hold' }] : [];
  const relieve = relieversOf(plan, team).map((player): GameAction => ({ type: 'relieve', player }));
  if (needsPitcher(state.teams[otherTeam(state.batting)])) return isBatting ? [] : relieve;
  const bench = plan.bench.filter((player) => !hasPlayed(team, player));
  if (!isBatting) {
    const fielders = [...team.lineup.keys()].filter(
      (slot) => !['P', 'DH'].includes(team.lineup[slot]!.position),
    );
    return [
      { type: 'intentional-walk' },
      ...relieve,
      ...fielders.flatMap((slot) => bench.map((player): GameAction => ({ type: 'replace', slot, player }))),
      ...fielders.flatMap((slot) =>
        fielders.flatMap((other): GameAction | [] => (other > slot ? { type: 'switch', slot, other } : [])),
      ),
    ];
  }
  const occupied = [1, 2, 3].filter((base) => state.bases[base - 1]);
  const substitutesFor = (slot: number) => (mayLeave(plan, team, slot) ? bench : []);
  return [
    { type: 'swing' },
    ...(occupied.length > 0 && state.outs < 2 ? [{ type: 'bunt' } as const] : []),
    ...occupied.flatMap((from): GameAction | [] =>
      from < 3 && !state.bases[from] ? { type: 'steal', from } : [],
    ),
    ...substitutesFor(team.up).map((player): GameAction => ({ type: 'pinch-hit', player })),
    ...occupied.flatMap((from) =>
      substitutesFor(team.batting[state.bases[from - 1]!.line]!.slot).map(
        (player): GameAction => ({ type: 'pinch-run', from, player }),
      ),
    ),
  ];
}

/** Takes one legal action of either team. The state that was given is left as it was. */
export function actInGame(setup: GameSetup, before: GameState, action: GameAction): GameStep {
  const given = action as Record<string, unknown> | undefined;
  const isSame = (legal: GameAction) => Object.entries(legal).every(([key, value]) => given?.[key] === value);
  if (!([0, 1] as const).some((side) => legalGameActions(setup, before, side).some(isSame))) {
    throw new CardmillError({
      code: 'illegal-action',
      message: `${JSON.stringify(action)} can't be done now`,
      cure: 'Pick one of the legal actions',
    });
  }
  const state = structuredClone(before);
  const events: GameEvent[] = [];
  const random = new Random(state.random);
  perform(new Scorer(setup, state, events), random, action);
  state.random = random.save();
  return { state, events };
}

/** Plays a saved game's actions again, and gives its state with all its events. */
export function resumeGame({ setup, actions }: SavedGame): GameStep {
  let { state, events } = startGame(setup);
  for (const action of actions) {
    const step = actInGame(setup, state, action);
    state = step.state;
    events.push(...step.events);
  }
  return { state, events };
}

/** Carries out an action that is known to be legal, on the scorer's own state. */
export function perform(scorer: Scorer, random: Random, action: GameAction): void {
  const { state, batting } = scorer;
  switch (action.type) {
    case 'swing':
      swing(scorer, random);
      break;
    case 'bunt':
      bunt(scorer, random);
      break;
    case 'steal':
      steal(scorer, random, action.from);
      break;
    case 'intentional-walk':
      walk(scorer, action.type);
      break;
    case 'send':
    case 'hold':
      if (action.type === 'send') tryForExtraBase(scorer, random);
      state.extraBase = null;
      break;
    case 'pinch-hit':
      substitute(scorer, state.batting, batting.up, action.player, 'PH');
      break;
    case 'pinch-run':
      substitute(scorer, state.batting, scorer.lineAt(action.from).slot, action.player, 'PR');
      state.bases[action.from - 1]!.line = batting.batting.length - 1;
      break;
    case 'replace':
      substitute(
        scorer,
        otherTeam(state.batting),
        action.slot,
        action.player,
        scorer.fielding.lineup[action.slot]!.position,
      );
      break;
    case 'switch':
      switchPositions(scorer, action.slot, action.other);
      break;
    case 'relieve':
      relieve(scorer, action.player);
  }
  scorer.endStep();
}

function substitute(
  { state, events }: Scorer,
  side: TeamIndex,
  slot: number,
  player: number,
  role: BattingLine['role'],
): void {
  const { lineup, batting } = state.teams[side];
  events?.push({
    type: 'substitution',
    team: side,
    role,
    player,
    replaces: lineup[slot]!.player,
    switched: false,
  });
  lineup[slot] = { player, position: lineup[slot]!.position, line: batting.length };
  batting.push(newBattingLine(player, slot, role));
}

function switchPositions({ state, fielding, events }: Scorer, slot: number, other: number): void {
  const [first, second] = [fielding.lineup[slot]!, fielding.lineup[other]!];
  [first.position, second.position] = [second.position, first.position];
  const team = otherTeam(state.batting);
  events?.push({
    type: 'substitution',
    team,
    role: first.position,
    player: first.player,
    replaces: second.player,
    switched: true,
  });
}

function relieve(scorer: Scorer, player: number): void {
  const { state, batting, fielding, events } = scorer;
  const team = otherTeam(state.batting);
  const slot = pitchersSlot(fielding);
  const own = fielding.lineup.findIndex(isFor(player));
  if (slot < 0)
    events?.push({
      type: 'substitution',
      team,
      role: 'P',
      player,
      replaces: scorer.pitcher.player,
      switched: false,
    });
  else if (own >= 0) switchPositions(scorer, own, slot);
  else substitute(scorer, team, slot, player, 'P');
  fielding.pitching.push(newPitchingLine(player, fielding.runs - batting.runs));
}
