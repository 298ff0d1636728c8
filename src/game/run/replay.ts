/** A run is its set's version, the player's choices, a seed and actions: that is all a replay needs to hold. */
import * as z from 'zod';
import { CardmillError } from '../../core/errors.ts';
import { checkDocument, readDocument } from '../../tables/document.ts';
import { atAction } from '../battle/replay.ts';
import type { RunAction, RunChoice, RunSet, RunSetup } from './model.ts';
import { abandonRun, actInRun, createRunSetup, type RunTransition, startRun } from './run.ts';

export interface RunReplay extends RunChoice {
  format: 1;
  kind: 'run';
  /** The version of the set that it was played with. */
  set: string;
  seed: string;
  actions: (RunAction | { type: 'abandon' })[];
}

export function makeRunReplay(setup: RunSetup, seed: string, actions: RunReplay['actions']): RunReplay {
  const { set, stake, colours, draft } = setup;
  return {
    format: 1,
    kind: 'run',
    set: set.version,
    seed,
    stake,
    ...(colours && { colours }),
    ...(draft && { draft }),
    actions,
  };
}

const runReplaySchema = z.object({
  format: z.literal(1, 'must be 1, the format of runs that this cardmill reads'),
  kind: z.literal('run'),
  set: z.string(),
  seed: z.string(),
  stake: z.int(),
  colours: z.array(z.string()).optional(),
  draft: z.boolean().optional(),
  actions: z.array(z.looseObject({ type: z.string() })).max(100_000),
});

export function parseRunReplay(input: string | Uint8Array, file?: string): RunReplay {
  return checkDocument(readDocument(input, { file }), runReplaySchema) as unknown as RunReplay;
}

/** The set must be of the version that the run was played with. */
export function runReplaySetup(replay: RunReplay, set: RunSet): RunSetup {
  if (set.version === replay.set) return createRunSetup(set, replay);
  throw new CardmillError({
    code: 'other-content',
    message: `this run was played with the set ${replay.set}, and this one is ${set.version}`,
    cure: 'Give the game that it was played with',
  });
}

/** The run's start, and then what each action led to. */
export function* replayRun(
  setup: RunSetup,
  { seed, actions }: Pick<RunReplay, 'seed' | 'actions'>,
): Generator<RunTransition> {
  let now: RunTransition = { state: startRun(setup, seed), events: [] };
  yield now;
  for (const [index, action] of actions.entries()) {
    const { state } = now;
    now = atAction(index, action, () =>
      action.type === 'abandon' ? abandonRun(setup, state) : actInRun(setup, state, action),
    );
    yield now;
  }
}
