/**
 * The computer's choices before a game: the starting pitcher, the lineup, the bench and the bullpen. It gives the
 * work to whoever is furthest behind his real share of the season, so a first game gets the regulars and the ace.
 *
 *     const setup = createGameSetup(away, home, { seed: 'friday' });
 */
import { CardmillError } from '../../../core/errors.ts';
import { sum } from '../../../core/stats.ts';
import { between } from '../chances.ts';
import { type PlayerCard, seasonFactsOf, type Totals } from '../player.ts';
import { expectedLine } from '../simulate.ts';
import { timesOnBaseOf, totalBasesOf } from '../stats.ts';
import { OUTFIELD, type Position } from '../vocabulary.ts';
import { type RosterPlayer, STANDARD_BATTING_ID, type Team, teamTitle } from './league.ts';
import { type Profile, profilesOf } from './profile.ts';
import { GAME_VERSION, type GameSetup, type LineupSlot, type TeamPlan, type TeamState } from './state.ts';

/** What a manager knows of a player: how good he is, and how he was really used. */
export interface Scouting {
  /** On-base and total bases together, for a batter; allowed, for a pitcher. */
  hitting: number;
  allowing: number;
  /** How well he suits the top of the order. */
  leading: number;
  /** Real counts for each plate appearance. */
  bunts: number;
  intentionalWalks: number;
  onFirst: number;
  /** Tries at a steal for each time on first. */
  steals: number;
  saves: number;
  /** Real playing time, for each of the team's games. */
  pa: number;
  starts: number;
  reliefOuts: number;
  /** The outs of a usual start, and of a usual relief outing. */
  startLength: number;
  reliefLength: number;
  playsField: boolean;
}

interface Staff {
  players: Scouting[];
  /** Those who play in the field or at DH, those who start, and those who relieve. */
  hitters: number[];
  starters: number[];
  relievers: number[];
  /** The team's real tries at a steal, and sacrifice bunts, for each game. */
  steals: number;
  bunts: number;
  /** Those who did more for another team. */
  traded: number[];
  /** For each of `FILL_ORDER`: who plays there, and in what share of the games. */
  candidates: { player: number; share: number }[][];
}

/** A team's season so far. The lists are by player. */
export interface Usage {
  games: number;
  pa: number[];
  /** By player, and then by place in `FILL_ORDER`. */
  positionStarts: number[];
  starts: number[];
  startOuts: number[];
  reliefOuts: number[];
  /** The team's tries at a steal, and its sacrifice bunts. */
  steals: number;
  bunts: number;
  /** The game in which each last started, last relieved, and relieved before that. */
  lastStart: number[];
  lastRelief: number[];
  earlierRelief: number[];
}

/** The positions that are hardest to fill come first. */
const FILL_ORDER: readonly Position[] = ['C', 'SS', '2B', 'CF', '3B', 'RF', 'LF', '1B', 'DH'];
const PA_A_START = 4.2;
const MAX_BENCH = 6;
const MAX_BULLPEN = 8;
const MAX_REST = 4;
/** A regular who is this many games, and three tenths, ahead of his real season gives way even to a player out of position. */
const OVERUSED = 8;
const NEVER = -100;

const staffs = new WeakMap<Team, Staff>();

export function staffOf(team: Team): Staff {
  let staff = staffs.get(team);
  if (!staff) {
    staff = makeStaff(team);
    staffs.set(team, staff);
  }
  return staff;
}

function makeStaff(team: Team): Staff {
  const players = team.players.map((player, at) => scout(player, profilesOf(team)[at]!, team.games));
  const everyone = [...players.keys()];
  const pitchers = everyone.filter((at) => team.players[at]!.pitching.length > 0);
  const starts = sum(players.map((player) => player.starts));
  for (const at of pitchers)
    players[at]!.starts = starts > 0 ? players[at]!.starts / starts : 1 / pitchers.length;
  const hitters = everyone.filter((at) => players[at]!.playsField);
  const candidates = FILL_ORDER.map((position) => {
    const games = (at: number) => team.players[at]!.time.positions[position] ?? 0;
    const mayPlay = (at: number) => {
      const known = Object.keys(team.players[at]!.time.positions) as Position[];
      const isOutfielder = OUTFIELD.includes(position) && known.some((each) => OUTFIELD.includes(each));
      return position === 'DH' || known.length === 0 || games(at) > 0 || isOutfielder;
    };
    const total = Math.max(sum(hitters.map(games)), team.games / 2);
    return hitters.filter(mayPlay).map((player) => ({ player, share: games(player) / total }));
  });
  const starters = pitchers.filter((at) => players[at]!.starts > 0);
  const traded = everyone.filter((at) => team.players[at]!.mainTeams.length > 0);
  return {
    players,
    steals: sum(players.map(({ pa, steals, onFirst }) => pa * onFirst * steals)),
    bunts: sum(players.map(({ pa, bunts }) => (pa * bunts) / (1 - Math.min(0.5, bunts)))),
    hitters,
    traded,
    starters,
    relievers: pitchers.filter((at) => team.players[at]!.time.reliefs > 0),
    candidates,
  };
}

function scout({ batting, pitching, time }: RosterPlayer, profile: Profile, games: number): Scouting {
  const total = (cards: PlayerCard[], field: keyof Totals) =>
    sum(cards.map((card) => seasonFactsOf(card).totals?.[field] ?? 0));
  const line = expectedLine({ batter: profile.batting[0]!.card });
  const allowed = profile.pitching[0] && expectedLine({ pitcher: profile.pitching[0].card });
  const valueOfLine = (each: typeof line) => 1.7 * timesOnBaseOf(each) + totalBasesOf(each);
  const pa =
    sum(batting.map((card) => seasonFactsOf(card).stats?.pa ?? 0)) +
    total(batting, 'sh') +
    total(batting, 'ibb');
  const isCounted = (field: keyof Totals) => seasonFactsOf(batting[0]!).totals?.[field] !== undefined;
  const tries = isCounted('cs')
    ? total(batting, 'sb') + total(batting, 'cs')
    : (total(batting, 'sb') * 20) / Math.max(5, profile.stealing);
  const onFirst = line.singles + line.walks + line.hbp;
  const steals = Math.min(1, tries / (pa * onFirst) || 0);
  const stretch = time.outs / (time.starts * profile.starter + time.reliefs * profile.reliever) || 3;
  const positions = Object.keys(time.positions);
  const mostlyPitched = time.outs > time.pa * 1.4;
  return {
    hitting: valueOfLine(line),
    allowing: allowed ? valueOfLine(allowed) : 0,
    leading: timesOnBaseOf(line) + 0.2 * steals - 4 * line.homeruns,
    bunts: batting[0]!.id === STANDARD_BATTING_ID ? 0.08 : total(batting, 'sh') / pa || 0,
    intentionalWalks: total(batting, 'ibb') / pa || 0,
    onFirst,
    steals,
    saves: total(pitching, 'saves') / total(pitching, 'games') || 0,
    pa: time.pa / games,
    starts: time.starts,
    reliefOuts: (time.reliefs * profile.reliever * stretch) / games,
    startLength: profile.starter * stretch,
    reliefLength: Math.max(1, profile.reliever * stretch),
    playsField:
      time.pa > 0 && (positions.length > 0 ? positions.some((position) => position !== 'P') : !mostlyPitched),
  };
}

export function newUsage({ players }: Team): Usage {
  const filled = (value: number, each = 1) => new Array<number>(players.length * each).fill(value);
  return {
    games: 0,
    steals: 0,
    bunts: 0,
    pa: filled(0),
    positionStarts: filled(0, FILL_ORDER.length),
    starts: filled(0),
    startOuts: filled(0),
    reliefOuts: filled(0),
    lastStart: filled(NEVER),
    lastRelief: filled(NEVER),
    earlierRelief: filled(NEVER),
  };
}

/** Adds a finished game to the team's season, in place. */
export function recordUsage(usage: Usage, { lineup }: TeamPlan, { batting, pitching }: TeamState): void {
  for (const { player, position } of lineup) {
    if (position !== 'P') usage.positionStarts[player * FILL_ORDER.length + FILL_ORDER.indexOf(position)]!++;
  }
  for (const { player, pa, sh, sb, cs } of batting) {
    usage.pa[player]! += pa - sh;
    usage.steals += sb + cs;
    usage.bunts += sh;
  }
  for (const line of pitching) {
    const { player, outs } = line;
    if (line === pitching[0]) {
      usage.starts[player]!++;
      usage.startOuts[player]! += outs;
      usage.lastStart[player] = usage.games;
    } else {
      usage.reliefOuts[player]! += outs;
      usage.earlierRelief[player] = usage.lastRelief[player]!;
      usage.lastRelief[player] = usage.games;
    }
  }
  usage.games++;
}

export interface PlanOptions {
  usesDh?: boolean | undefined;
  /** The starting pitcher, in place of the one whose turn it is. */
  pitcher?: number | undefined;
  /** A player who was on both teams plays for the one where he did more. */
  opponent?: Team | undefined;
  /** The season so far. Without it, the whole roster is available. */
  usage?: Usage | undefined;
}

/** What keeps a team from taking the field, if anything. */
export function rosterFault(team: Team): string | undefined {
  if (staffOf(team).starters.length === 0) return 'has no pitcher';
  return team.players.length < 9
    ? `has only ${team.players.length} of the 9 players that a game needs`
    : undefined;
}

export function planGame(team: Team, options: PlanOptions = {}): TeamPlan {
  const fault = rosterFault(team);
  if (fault) {
    const cure = "Give both batting and pitching tables, with each team's name spelt alike in them";
    throw new CardmillError({ code: 'short-roster', message: `${teamTitle(team)} ${fault}`, cure });
  }
  const { opponent, usage = newUsage(team) } = options;
  const staff = staffOf(team);
  const { players } = staff;
  const today = usage.games + 1;
  const rival = opponent && opponent.year === team.year ? opponent.id : undefined;
  const isAway = players.map(() => false);
  for (const at of staff.traded) isAway[at] = team.players[at]!.mainTeams.includes(rival!);
  // In games behind each player's real share.
  const need = players.map(({ pa }, at) => (pa * today - usage.pa[at]!) / PA_A_START);

  const pitcher = options.pitcher ?? pickStarter(staff, usage, isAway);
  const taken = isAway.slice();
  const usesDh = options.usesDh ?? team.usesDh;
  const fielders = FILL_ORDER.slice(0, usesDh ? undefined : -1).map((position, place): LineupSlot => {
    // A pitcher who hits well may be his own designated hitter.
    taken[pitcher] = position !== 'DH';
    let player = -1;
    let best = -Infinity;
    for (const { player: each, share } of staff.candidates[place]!) {
      if (taken[each]) continue;
      const started = usage.positionStarts[each * FILL_ORDER.length + place]!;
      const score = need[each]! + Math.max(-2, share * today - started) + share;
      if (score <= best) continue;
      player = each;
      best = score;
    }
    if (player < 0 || need[player]! < -OVERUSED - (0.3 * players[player]!.pa * today) / PA_A_START)
      player = anyPlayer(staff, need, taken, isAway, player);
    taken[player] = true;
    isAway[player] = false;
    return { player, position };
  });
  taken[pitcher] = true;

  const isWholeRoster = !options.usage;
  const owedOutings = (at: number) =>
    (players[at]!.reliefOuts * today - usage.reliefOuts[at]!) / players[at]!.reliefLength;
  const isRested = (at: number) =>
    usage.earlierRelief[at]! < usage.games - 2 && usage.lastStart[at]! < usage.games - 1;
  // A regular who once mopped up is of more use on the bench.
  const isReliever = (at: number) =>
    taken[at] || !players[at]!.playsField || players[at]!.reliefOuts > players[at]!.pa / 3;
  const bullpen = highestFirst(
    staff.relievers.filter(
      (at) => at !== pitcher && !isAway[at] && isRested(at) && isReliever(at) && owedOutings(at) > -2,
    ),
    owedOutings,
    isWholeRoster ? Infinity : MAX_BULLPEN,
  );
  const bench = highestFirst(
    staff.hitters.filter((at) => !taken[at] && !bullpen.includes(at)),
    (at) => need[at]!,
    isWholeRoster ? Infinity : MAX_BENCH,
  );
  const { startLength } = players[pitcher]!;
  const behind = startLength * usage.starts[pitcher]! - usage.startOuts[pitcher]!;
  return {
    team,
    lineup: battingOrder(players, fielders, usesDh ? undefined : pitcher),
    pitcher,
    bench,
    bullpen,
    starterOuts: startLength + between(-6, behind / 2, 12),
    stealing: eagerness(staff.steals * usage.games - usage.steals),
    bunting: eagerness(staff.bunts * usage.games - usage.bunts),
    benchOwed: bench.filter((at) => need[at]! > 0.25).length,
  };
}

/** A team that has fallen behind its real count of a tactic tries it more often. */
const eagerness = (behind: number) => between(0.5, 1 + behind / 15, 2);

/** The few with the highest scores. For lists this short an insertion sort is much quicker than `sort`. */
function highestFirst<Item>(items: readonly Item[], scoreOf: (item: Item) => number, most: number): Item[] {
  const sorted: Item[] = [];
  const scores: number[] = [];
  for (const item of items) {
    const score = scoreOf(item);
    let at = sorted.length;
    for (; at > 0 && scores[at - 1]! < score; at--) {
      sorted[at] = sorted[at - 1]!;
      scores[at] = scores[at - 1]!;
    }
    sorted[at] = item;
    scores[at] = score;
  }
  return sorted.length > most ? sorted.slice(0, most) : sorted;
}

function pickStarter({ players, starters }: Staff, usage: Usage, isAway: readonly boolean[]): number {
  let [pitcher, best] = [starters[0]!, -Infinity];
  for (const at of starters) {
    const { starts } = players[at]!;
    const isRested = usage.games - usage.lastStart[at]! > Math.min(MAX_REST, Math.floor(0.9 / starts) - 1);
    const score =
      starts * (usage.games + 1) - usage.starts[at]! - (isRested ? 0 : 3) - (isAway[at] ? 1000 : 0);
    if (score <= best) continue;
    pitcher = at;
    best = score;
  }
  return pitcher;
}

/** Whoever is most in need of play, at a position that may not be his. Pitchers come next to last, and those lent to the opponent last. */
function anyPlayer(
  { players }: Staff,
  need: readonly number[],
  taken: readonly boolean[],
  isAway: readonly boolean[],
  regular: number,
): number {
  let [player, best] = regular < 0 ? [-1, -Infinity] : [regular, need[regular]! + OVERUSED];
  for (const [at, { playsField }] of players.entries()) {
    const score = need[at]! - (playsField ? 0 : 1000) - (isAway[at] ? 2000 : 0);
    if ((!taken[at] || isAway[at]) && score > best) [player, best] = [at, score];
  }
  return player;
}

/** Of the five best hitters, the one who best suits it leads off, and the two best of the rest bat third and fourth. */
function battingOrder(
  players: readonly Scouting[],
  fielders: LineupSlot[],
  pitcher: number | undefined,
): LineupSlot[] {
  const bats = pitcher !== undefined && players[pitcher]!.playsField;
  const batters = bats ? [...fielders, { player: pitcher, position: 'P' as const }] : fielders;
  const order = highestFirst(batters, ({ player }) => players[player]!.hitting, Infinity);
  let lead = 0;
  for (let at = 1; at < 5; at++)
    if (players[order[at]!.player]!.leading > players[order[lead]!.player]!.leading) lead = at;
  const [first] = order.splice(lead, 1);
  const [second] = order.splice(2, 1);
  order.unshift(first!, second!);
  if (pitcher !== undefined && !bats) order.push({ player: pitcher, position: 'P' });
  return order;
}

export interface GameOptions {
  seed: string;
  /** The home team's custom if absent. */
  usesDh?: boolean | undefined;
  /** The starting pitchers of the visitors and the home team; each team's ace if absent. */
  pitchers?: readonly [number | undefined, number | undefined] | undefined;
}

/** One game, with both teams' usual lineups. */
export function createGameSetup(
  away: Team,
  home: Team,
  { seed, usesDh = home.usesDh, pitchers }: GameOptions,
): GameSetup {
  return {
    version: GAME_VERSION,
    seed,
    teams: [
      planGame(away, { usesDh, opponent: home, pitcher: pitchers?.[0] }),
      planGame(home, { usesDh, opponent: away, pitcher: pitchers?.[1] }),
    ],
  };
}
