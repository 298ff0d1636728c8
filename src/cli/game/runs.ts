/** `game simulate --runs`: bots play whole runs. */
import { rateInterval, sum } from '../../core/stats.ts';
import { addRunTallies, type RunTally, seriesRun } from '../../game/bots/runs.ts';
import type { RunBotName } from '../../game/model.ts';
import type { RunSet } from '../../game/run/model.ts';
import { makeRunReplay } from '../../game/run/replay.ts';
import { createRunSetup } from '../../game/run/run.ts';
import { writeUserFile } from '../../node/files.ts';
import { mapOnAllCores } from '../../node/pool.ts';
import type { RunsTask } from '../../node/workers/game-runs.ts';
import { seedOrChoose, writeLines } from '../output.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';
import { loadRuns } from './content.ts';

interface RunOptions {
  game?: string;
  runs: number;
  stake?: number;
  bot?: RunBotName[];
  pair?: string[];
  draft?: boolean;
  etchAtRandom?: boolean;
  keepDeck?: boolean;
  saveReplay?: string;
  seed?: string;
  format: string;
}

const RUNS_A_TASK = 10;

export async function simulateRuns(options: RunOptions): Promise<void> {
  const set = await loadRuns(options.game);
  const {
    runs,
    stake = 0,
    bot: bots = ['simple', 'greedy', 'lookahead'],
    draft,
    etchAtRandom,
    keepDeck,
  } = options;
  const { colours } = createRunSetup(set, {
    stake,
    colours: options.pair?.map((id) => id.toLowerCase()),
    draft,
  });
  const seed = seedOrChoose(options.seed);
  const series = { stake, colours, draft, etchAtRandom, keepDeck, seed };
  if (options.saveReplay) {
    const first = seriesRun(set, { ...series, bot: bots[0]! }, 0);
    await writeUserFile(
      options.saveReplay,
      `${JSON.stringify(makeRunReplay(first.setup, first.seed, first.actions))}\n`,
    );
  }

  const tasks = bots.flatMap((bot) =>
    Array.from({ length: Math.ceil(runs / RUNS_A_TASK) }, (_, at): RunsTask => {
      const from = at * RUNS_A_TASK;
      return { ...series, set, bot, from, to: Math.min(runs, from + RUNS_A_TASK) };
    }),
  );
  const tallies = new Map(bots.map((bot) => [bot, addRunTallies()]));
  const progress = startProgress('runs', runs * bots.length);
  let done = 0;
  for await (const tally of mapOnAllCores<RunsTask, RunTally>('game-runs', tasks)) {
    const { bot } = tasks[done++]!;
    tallies.set(bot, addRunTallies(tallies.get(bot)!, tally));
    progress.advance(tally.totals.played!);
  }
  progress.stop();

  const results = bots.map((bot) => ({ bot, stake, ...report(set, tallies.get(bot)!) }));
  if (options.format === 'json')
    return writeLines([JSON.stringify({ seed, content: set.version, runs: results })]);
  return writeLines(reportLines(results));
}

function rate(won: number, played: number) {
  return { played, won, winRate: won / played, interval: rateInterval(won, played) };
}

function report(set: RunSet, tally: RunTally) {
  const { played = 0, won = 0, fights = 0, rounds = 0, etchings = 0, actions = 0 } = tally.totals;
  const rates = (all: Record<string, number>, wins: Record<string, number>) =>
    Object.keys(all)
      .sort()
      .map((name) => ({ name, ...rate(wins[name]!, all[name]!) }));
  return {
    ...rate(won, played),
    fights: fights / played,
    roundsAFight: rounds / fights,
    etchingsAFight: etchings / fights,
    actions: actions / played,
    losses: tally.causes,
    lostTo: tally.lostTo,
    pairs: rates(tally.pairPlayed, tally.pairWon),
    archetypes: rates(tally.archetypePlayed, tally.archetypeWon),
    rares: Object.keys(tally.owned)
      .sort()
      .map((number) => ({
        number,
        name: set.cards[number]!.name,
        owned: tally.owned[number]!,
        kept: tally.kept[number]!,
        won: tally.keptWon[number]!,
        drawn: tally.drawn[number]!,
        played: tally.played[number]!,
      })),
  };
}

function reportLines(results: ({ bot: string; stake: number } & ReturnType<typeof report>)[]): string[] {
  const percent = (share: number) => Math.round(100 * share);
  const wins = ({ played, winRate, interval }: ReturnType<typeof rate>) => [
    played,
    `${percent(winRate)}%`,
    `${interval.map(percent).join('–')}%`,
  ];
  const columns = ['Runs', 'Wins', '95% interval'];
  const rows = results.map((result) => {
    const lost = sum(Object.values(result.losses));
    const causes = Object.entries(result.losses)
      .sort((a, b) => b[1] - a[1])
      .map(([cause, count]) => `${cause} ${percent(count / lost)}%`);
    return [
      result.bot,
      result.stake,
      ...wins(result),
      result.fights.toFixed(1),
      result.roundsAFight.toFixed(1),
      causes.join(', '),
    ];
  });
  const { bot, pairs, archetypes } = results.at(-1)!;
  return [
    ...tableLines(['Bot', 'Stake', ...columns, 'Fights', 'Rounds a fight', 'Lost to'], rows),
    '',
    ...tableLines(
      [`Colours (${bot})`, ...columns],
      pairs.map((pair) => [pair.name, ...wins(pair)]),
    ),
    '',
    ...tableLines(
      [`Main archetype (${bot})`, ...columns],
      archetypes.map((entry) => [entry.name, ...wins(entry)]),
    ),
  ];
}
