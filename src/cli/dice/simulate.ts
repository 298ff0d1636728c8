import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { findOnePlayer, formatRate, type PlayerCard, type StatLine } from '../../dice/baseball/player.ts';
import {
  asStatLine,
  expectedLine,
  type Matchup,
  matchupsOf,
  simulateLine,
  slashLine,
} from '../../dice/baseball/simulate.ts';
import { DEFAULT_LEAGUE_NAME, PLAYS } from '../../dice/baseball/stats.ts';
import { printable, seedOrChoose, warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { asCards, type CardOptions, readEntries, withOverrides } from './cards.ts';
import { slash, titleOf } from './draw.ts';

const MAX_ROLLS = 100_000_000;
const SEASON_LENGTH = 600;

interface SimulateOptions extends CardOptions {
  batter?: string;
  pitcher?: string;
  pa?: number;
  fielding: number;
  seed?: string;
}

interface Run extends Matchup {
  expected: StatLine;
  rolled: StatLine;
}

export async function simulate(paths: string[], options: SimulateOptions): Promise<void> {
  const entries = withOverrides((await readEntries(paths, options)).entries, options);
  const cardsOf = (kind: 'batter' | 'pitcher') => {
    const ofKind = entries.filter((entry) => entry.kind === kind);
    return asCards(options[kind] === undefined ? [] : findOnePlayer(ofKind, options[kind], kind), options);
  };
  const everyone = (options.batter ?? options.pitcher) === undefined;
  const matchups = everyone
    ? (await asCards(entries, options)).map((card): Matchup => ({ [card.kind]: card }))
    : matchupsOf(await cardsOf('batter'), await cardsOf('pitcher'));
  if (
    matchups.some(({ batter, pitcher }) => !(batter && pitcher) && !asStatLine((batter ?? pitcher)!.league))
  ) {
    warn([
      {
        code: 'default-league',
        message: `cards that name no league are rolled against ${DEFAULT_LEAGUE_NAME}`,
      },
    ]);
  }

  const { pa = everyone ? 10_000 : 100_000, fielding } = options;
  if (pa * matchups.length > MAX_ROLLS) {
    const message = `${pa} plate appearances for each of ${matchups.length} cards is past the limit of ${MAX_ROLLS} in all`;
    throw new CardmillError({ code: 'too-large', message, cure: 'Lower --pa, or name a player' });
  }
  const seed = seedOrChoose(options.seed);
  const runs = matchups.map((cards, at): Run => {
    const matchup = { ...cards, fielding };
    return {
      ...cards,
      expected: expectedLine(matchup),
      rolled: simulateLine(matchup, pa, Random.fromSeed(seed, at)),
    };
  });
  if (options.format === 'jsonl') await writeLines(runs.map(jsonLine));
  else await writeLines(everyone ? leagueLines(runs) : runs.flatMap(matchupLines));
}

function jsonLine({ batter, pitcher, expected, rolled }: Run): string {
  const who = (card?: PlayerCard) =>
    card ? { name: card.name, id: card.id, side: card.side, real: card.stats } : null;
  return JSON.stringify({ batter: who(batter), pitcher: who(pitcher), expected, rolled });
}

function leagueLines(runs: Run[]): string[] {
  const rows = runs.map(({ batter, pitcher, expected, rolled }) => {
    const card = (batter ?? pitcher)!;
    const real = asStatLine(card.stats);
    return [
      titleOf(card),
      card.kind,
      real ? slash(real) : '',
      slash(expected),
      slash(rolled),
      card.clamped ? 'clamped' : '',
    ];
  });
  return tableLines(['against the league', 'kind', 'real', 'expected', 'rolled', 'note'], rows);
}

function matchupLines({ batter, pitcher, expected, rolled }: Run): string[] {
  const row = (label: string, line: StatLine) => [
    label,
    ...Object.values(slashLine(line)).map(formatRate),
    ...PLAYS.map((play) => ((line[play] / line.pa) * SEASON_LENGTH).toFixed(1)),
  ];
  const real = [batter, pitcher].flatMap((card) =>
    card && asStatLine(card.stats) ? [row(`real ${card.kind}`, card.stats!)] : [],
  );
  const [first, second] = [batter, pitcher].flatMap((card) => (card ? titleOf(card) : []));
  return [
    printable(
      `${first} against ${second ?? 'the league'}: ${rolled.pa} plate appearances, shown per ${SEASON_LENGTH}`,
    ),
    ...tableLines(
      ['', 'AVG', 'OBP', 'SLG', '1B', '2B', '3B', 'HR', 'BB', 'HBP', 'SO'],
      [row('rolled', rolled), row('expected', expected), ...real],
    ),
    '',
  ];
}
