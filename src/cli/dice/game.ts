/** `dice game`: one game's play-by-play and box score. */
import { groupBy } from '../../core/groups.ts';
import { findTeam, makeTeams, type Team, teamTitle } from '../../dice/baseball/game/league.ts';
import { createGameSetup } from '../../dice/baseball/game/lineup.ts';
import { playGame } from '../../dice/baseball/game/manager.ts';
import { boxScore, gameEventText, type TeamBox } from '../../dice/baseball/game/report.ts';
import { type GameEvent, type GameSetup, otherTeam } from '../../dice/baseball/game/state.ts';
import { findOnePlayer, formatInnings } from '../../dice/baseball/player.ts';
import { printable, seedOrChoose, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { asCards, type CardOptions, type Entry, readEntries, withOverrides } from './cards.ts';

interface GameOptions extends CardOptions {
  home: string;
  away: string;
  homePitcher?: string;
  awayPitcher?: string;
  dh?: boolean;
  rolls?: boolean;
  seed?: string;
}

export async function game(paths: string[], options: GameOptions): Promise<void> {
  const { entries, teams: records } = await readEntries(paths, options);
  const teams = makeTeams(withOverrides(entries, options), records);
  const [away, home] = (await withCards(
    [findTeam(teams, options.away), findTeam(teams, options.home)],
    options,
  )) as [Team, Team];
  const seed = seedOrChoose(options.seed);
  const pitchers = [findPitcher(away, options.awayPitcher), findPitcher(home, options.homePitcher)] as const;
  const setup = createGameSetup(away, home, { seed, usesDh: options.dh, pitchers });
  const { state, events } = playGame(setup);
  const boxes = boxScore(setup, state);
  if (options.format !== 'json')
    return writeLines([...playByPlay(setup, events, options.rolls), '', ...boxLines(boxes)]);
  const told = events.map((event) => ({ ...withIds(setup, event), text: gameEventText(setup, event) }));
  return writeLines([JSON.stringify({ seed, away: boxes[0], home: boxes[1], events: told })]);
}

/** Builds only the cards that these teams need. */
async function withCards(teams: Team<Entry>[], options: CardOptions): Promise<Team[]> {
  const entries = [
    ...new Set(
      teams.flatMap(({ players }) => players.flatMap(({ batting, pitching }) => [...batting, ...pitching])),
    ),
  ];
  const cards = new Map((await asCards(entries, options)).map((card, at) => [entries[at]!, card]));
  const built = (sides: Entry[]) => sides.map((entry) => cards.get(entry)!);
  return teams.map((team) => ({
    ...team,
    players: team.players.map((player) => ({
      ...player,
      batting: built(player.batting),
      pitching: built(player.pitching),
    })),
  }));
}

function findPitcher({ players }: Team, wanted: string | undefined): number | undefined {
  const pitchers = players.filter(({ pitching }) => pitching.length > 0);
  return wanted === undefined ? undefined : players.indexOf(findOnePlayer(pitchers, wanted, 'pitcher')[0]!);
}

/** The event with the files' ids in place of the engine's indexes. */
function withIds({ teams }: GameSetup, event: GameEvent): object {
  if (!('team' in event)) return event;
  const side = event.team === 0 ? 'away' : 'home';
  const idOf = (player: number, team = event.team) => teams[team].team.players[player]!.id;
  if (event.type === 'inning') return { ...event, team: side };
  if (event.type !== 'play') {
    return {
      ...event,
      team: side,
      player: idOf(event.player),
      ...('replaces' in event && { replaces: idOf(event.replaces) }),
    };
  }
  const { batter, pitcher, fielder, moves } = event;
  return {
    ...{ ...event, team: side, batter: idOf(batter), pitcher: idOf(pitcher, otherTeam(event.team)) },
    fielder: fielder && { ...fielder, player: idOf(fielder.player, otherTeam(event.team)) },
    moves: moves.map((move) => ({ ...move, player: idOf(move.player) })),
  };
}

function* playByPlay(setup: GameSetup, events: readonly GameEvent[], showRolls = false): Generator<string> {
  const [away, home] = setup.teams.map(({ team }) => team) as [Team, Team];
  const [first, second] = setup.teams.map(({ team, pitcher }) => team.players[pitcher]!.name);
  yield printable(`${teamTitle(away)} (${first}) at ${teamTitle(home)} (${second})`);
  let rolls: string[] = [];
  for (const event of events) {
    const text = printable(gameEventText(setup, event));
    if (event.type === 'roll' || event.type === 'chart') rolls.push(text);
    else if (event.type === 'inning' || event.type === 'final') yield* ['', text];
    else if (event.type !== 'play') yield `  ${text}`;
    else {
      const scored = event.moves.some(({ to, out }) => to === 4 && !out);
      yield `  ${text}${scored ? printable(` (${away.id} ${event.score[0]}, ${home.id} ${event.score[1]})`) : ''}`;
      if (showRolls && rolls.length > 0) yield `      ${rolls.join('; ')}`;
      rolls = [];
    }
    if (showRolls && event.type === 'roll' && event.result) rolls.push(`d100 ${event.d100}`);
  }
}

const BATTING = { AB: 'ab', R: 'r', H: 'h', RBI: 'rbi', BB: 'bb', SO: 'so' } as const;
const PITCHING = { H: 'h', R: 'r', ER: 'er', BB: 'bb', SO: 'so', HR: 'hr', BF: 'bf' } as const;
const NOTES = {
  '2B': 'doubles',
  '3B': 'triples',
  HR: 'hr',
  SB: 'sb',
  CS: 'cs',
  SH: 'sh',
  SF: 'sf',
  HBP: 'hbp',
} as const;

function* boxLines(boxes: TeamBox[]): Generator<string> {
  const innings = boxes[0]!.innings.map((_, at) => at);
  yield* tableLines(
    ['', ...innings.map((at) => String(at + 1)), 'R', 'H', 'E'],
    boxes.map((box) => [
      teamTitle(box),
      ...innings.map((at) => box.innings[at] ?? 'x'),
      box.runs,
      box.hits,
      box.errors,
    ]),
  );
  for (const box of boxes) {
    const batters = [...groupBy(box.batters, ({ slot }) => slot).values()].flatMap((lines) =>
      lines.map((line, at) => [
        `${at > 0 ? ' ' : ''}${line.name}`,
        line.role,
        ...Object.values(BATTING).map((count) => line[count]),
      ]),
    );
    const totals = ['Totals', '', ...Object.values(BATTING).map((count) => box.totals[count])];
    const notes = Object.entries(NOTES).flatMap(([label, count]) => {
      const names = box.batters.flatMap((line) =>
        line[count] > 0 ? `${line.name}${line[count] > 1 ? ` ${line[count]}` : ''}` : [],
      );
      return names.length > 0 ? printable(`${label}: ${names.join(', ')}`) : [];
    });
    yield* ['', ...tableLines([teamTitle(box), '', ...Object.keys(BATTING)], [...batters, totals]), ...notes];
    yield* [`Left on base: ${box.leftOnBase}. Double plays turned: ${box.doublePlays}.`, ''];
    yield* tableLines(
      ['Pitching', 'IP', ...Object.keys(PITCHING)],
      box.pitchers.map((line) => [
        `${line.name}${line.decision ? ` (${line.decision})` : ''}`,
        formatInnings(line.outs),
        ...Object.values(PITCHING).map((count) => line[count]),
      ]),
    );
  }
}
