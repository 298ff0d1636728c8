import { type RunSeries, type RunTally, simulateRuns } from '../../game/bots/runs.ts';
import type { RunSet } from '../../game/run/model.ts';

export interface RunsTask extends RunSeries {
  set: RunSet;
}

// A pool serves one command, and so one set. Keeping the first copy keeps the plans of its packs.
let set: RunSet | undefined;

export default function run(task: RunsTask): RunTally {
  set ??= task.set;
  return simulateRuns(set, task);
}
