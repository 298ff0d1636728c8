/** What `simulate` and its campaigns share: choosing stages, and wording the results. */
import { CardmillError } from '../../core/errors.ts';
import { rateInterval, sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import type { BotName } from '../../game/bots/names.ts';
import type { Game } from '../../game/game.ts';
import type { Stage } from '../../game/model.ts';
import { battleOnAllCores, type Match, type Result } from '../../node/battles.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';

export interface MatchOptions {
  game?: string;
  stage?: string[];
  bot?: BotName[];
  battles?: number;
  seed?: string;
  format: string;
}

export function stagesNamed(game: Game, names: readonly string[]): Stage[] {
  const stages = [...game.stages.values()];
  const answersTo = (stage: Stage, name: string) =>
    name === 'all' || stage.id === name || stage.region === name;
  for (const name of names) {
    if (stages.some((stage) => answersTo(stage, name))) continue;
    const cure = suggest(name, [...game.stages.keys(), ...game.regions.map(({ id }) => id)]);
    throw new CardmillError({
      code: 'unknown-stage',
      message: `the game has no stage or region "${name}"`,
      cure,
    });
  }
  return stages.filter((stage) => names.some((name) => answersTo(stage, name)));
}

export async function runMatches(
  matches: Match[],
  bots: readonly BotName[],
  battles: number,
): Promise<Result[]> {
  const progress = startProgress('battles', matches.length * bots.length * battles);
  return battleOnAllCores(matches, bots, battles, progress.advance).finally(progress.stop);
}

export function summary({ bot, battles, wins, rounds, actions, losses }: Result) {
  const winRate = wins / battles;
  return {
    bot,
    battles,
    wins,
    winRate,
    interval: rateInterval(wins, battles),
    rounds: rounds / battles,
    actions: actions / battles,
    losses,
  };
}

export function resultLines(heading: string, results: Result[]): string[] {
  const percent = (share: number) => Math.round(100 * share);
  const rows = results.map((result) => {
    const { bot, battles, winRate, interval, rounds, losses } = summary(result);
    const lost = sum(Object.values(losses));
    const causes = Object.entries(losses)
      .sort((a, b) => b[1] - a[1])
      .map(([cause, count]) => `${cause} ${percent(count / lost)}%`);
    const range = `${interval.map(percent).join('–')}%`;
    return [result.group, bot, battles, `${percent(winRate)}%`, range, rounds.toFixed(1), causes.join(', ')];
  });
  return tableLines([heading, 'Bot', 'Battles', 'Wins', '95% interval', 'Rounds', 'Lost to'], rows);
}
