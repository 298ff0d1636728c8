import { addTally, emptyTally, type Series, type Tally } from '../game/bots/simulate.ts';
import type { BotName } from '../game/model.ts';
import type { BattleSetup } from '../game/view.ts';
import { mapOnAllCores } from './pool.ts';

/** Matches with the same group and bot are reported together. */
export interface Match {
  group: string;
  setup: BattleSetup;
  seed: string;
}

export interface Result extends Tally {
  group: string;
  bot: BotName;
}

const BATTLES_A_TASK = 50;

/** Each bot plays each match `battles` times. `onProgress` hears how many more are done. */
export async function battleOnAllCores(
  matches: Match[],
  bots: readonly BotName[],
  battles: number,
  onProgress: (battles: number) => void,
): Promise<Result[]> {
  const results = new Map<string, Result>();
  const tasks: Series[] = [];
  const owners: Result[] = [];
  for (const { group, setup, seed } of matches) {
    for (const bot of bots) {
      const key = `${bot} ${group}`;
      if (!results.has(key)) results.set(key, { group, bot, ...emptyTally() });
      for (let from = 0; from < battles; from += BATTLES_A_TASK) {
        tasks.push({ setup, bot, seed, from, to: Math.min(battles, from + BATTLES_A_TASK) });
        owners.push(results.get(key)!);
      }
    }
  }
  let done = 0;
  for await (const tally of mapOnAllCores<Series, Tally>('game-battles', tasks)) {
    addTally(owners[done++]!, tally);
    onProgress(tally.battles);
  }
  return [...results.values()];
}
