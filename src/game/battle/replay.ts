/** A battle is its content, seed, deck and actions: that is all a replay needs to hold. */
import * as z from 'zod';
import { CardmillError } from '../../core/errors.ts';
import { checkDocument, readDocument } from '../../tables/document.ts';
import type { Game } from '../game.ts';
import type { CardCounts } from '../model.ts';
import type { Action, BattleSetup } from '../view.ts';
import { act, concede, startBattle, type Transition } from './engine.ts';
import { createSetup } from './setup.ts';
import { countsSchema, setupSchema } from './setup-schema.ts';

export interface Replay {
  format: 1;
  /** The version of the content that it was played with. */
  content: string;
  seed: string;
  stage: string;
  deck: CardCounts;
  relics: string[];
  actions: (Action | { type: 'concede' })[];
  /** With this it needs no content, and so replays whatever has become of the game. */
  setup?: BattleSetup;
}

export function makeReplay(setup: BattleSetup, seed: string, actions: Replay['actions']): Replay {
  const { content, stage, deck } = setup;
  return { format: 1, content, seed, stage, deck, relics: setup.relics.map(({ id }) => id), actions, setup };
}

const replaySchema = z.object({
  format: z.literal(1, 'must be 1, the replay format that this cardmill reads'),
  content: z.string(),
  seed: z.string(),
  stage: z.string(),
  deck: countsSchema,
  relics: z.array(z.string()).default([]),
  actions: z.array(z.looseObject({ type: z.string() })).max(100_000),
  setup: setupSchema.optional(),
});

export function parseReplay(input: string | Uint8Array, file?: string): Replay {
  return checkDocument(readDocument(input, { file }), replaySchema) as unknown as Replay;
}

/** The replay's own setup, or else one from the game, which must be of the version that it was played with. */
export function replaySetup(replay: Replay, game?: Game): BattleSetup {
  if (replay.setup) return replay.setup;
  if (game?.version === replay.content) return createSetup(game, replay);
  throw new CardmillError({
    code: 'other-content',
    message: `this battle was played with content ${replay.content}${game ? `, and this game is ${game.version}` : ''}`,
    cure: 'Give the game that it was played with',
  });
}

/** The battle's start, and then what each action led to. */
export function* replayBattle(
  setup: BattleSetup,
  { seed, actions }: Pick<Replay, 'seed' | 'actions'>,
): Generator<Transition> {
  let now = startBattle(setup, seed);
  yield now;
  for (const [index, action] of actions.entries()) {
    try {
      now = action.type === 'concede' ? concede(now.state) : act(setup, now.state, action);
    } catch (error) {
      if (!(error instanceof CardmillError)) throw error;
      const message = `action ${index + 1}, ${JSON.stringify(action).slice(0, 80)}: ${error.problems[0]!.message}`;
      throw new CardmillError({
        code: error.code,
        message,
        cure: 'Check the seed, the deck and the actions before it',
      });
    }
    yield now;
  }
}
