/**
 * Replays. A battle is its content, seed, deck and actions, so that is all a replay needs to hold. A setup that
 * comes from a file is checked as far as the rules and the log rely on it.
 */

import * as z from 'zod';
import { CardmillError } from '../../core/errors.ts';
import { checkBuiltCard } from '../../dice/card-file.ts';
import { checkDocument, readDocument } from '../../tables/document.ts';
import { CONDITION_IDS, COUNT_IDS, MOMENT_IDS } from '../conditions.ts';
import { SETTINGS } from '../content/schema.ts';
import { KEYWORD_IDS, OPS } from '../effects.ts';
import type { CardCounts, Game } from '../model.ts';
import { STATUS_IDS } from '../statuses.ts';
import { type Action, allMoves, type BattleSetup } from '../view.ts';
import { act, concede, createSetup, startBattle, type Transition } from './engine.ts';

const whole = (least: number, most: number) => z.int().min(least).max(most);
const number = z.string().regex(/^\d{5}$/, 'must be a five-digit card number');
const named = { id: z.string(), name: z.string() };

const countsSchema = z
  .record(number, whole(0, 500))
  .refine((deck) => Object.keys(deck).length <= 500, 'must hold at most 500 different cards');

const effects = z
  .array(
    z.strictObject({
      op: z.enum(OPS),
      amount: whole(1, 9990),
      times: whole(1, 20).optional(),
      per: z.enum(COUNT_IDS).optional(),
      every: whole(1, 999).optional(),
      if: z.enum(CONDITION_IDS).optional(),
      reversed: z.literal(true).optional(),
      colour: z.string().optional(),
    }),
  )
  .max(12);
const trigger = z.looseObject({ when: z.enum(MOMENT_IDS), effects });

const side = {
  moves: z.array(z.looseObject({ ...named, effects, text: z.string() })).max(12),
  card: z.unknown().refine((card) => checkBuiltCard(card).length === 0, 'is not a whole dice card'),
};

const shape = z.looseObject({
  format: z.literal([1, 2], 'must be 1 or 2, the battle formats that this cardmill reads'),
  hp: whole(1, 9999).optional(),
  etchings: z
    .array(z.strictObject({ row: whole(2, 12), card: number }))
    .max(11)
    .optional(),
  nudgesPerRound: whole(0, 20).optional(),
  stage: z.string(),
  rules: SETTINGS.rules,
  colours: z.array(z.looseObject(named)).min(1).max(26),
  monster: z.looseObject({
    ...named,
    hp: whole(1, 99_999),
    statuses: z.partialRecord(z.enum(STATUS_IDS), whole(0, 9990)),
    traits: z.array(trigger).max(300),
    ...side,
    wounded: z.looseObject(side).optional(),
  }),
  relics: z.array(z.looseObject({ ...named, triggers: z.array(trigger).max(12) })).max(10),
  deck: countsSchema,
  cards: z.record(
    number,
    z.looseObject({
      name: z.string(),
      colours: z.array(z.string()),
      cost: z.strictObject({ any: whole(0, 99), pips: z.array(z.string()).max(20) }),
      keywords: z.array(z.enum(KEYWORD_IDS)),
      effects,
      trigger: trigger.optional(),
    }),
  ),
});

function isWhole({ colours, monster, relics, deck, cards, etchings = [] }: BattleSetup): boolean {
  const all = Object.values(cards);
  const triggers = [
    ...all.flatMap((card) => card.trigger ?? []),
    ...relics.flatMap((relic) => relic.triggers),
  ];
  const coloursNamed = [...all, ...triggers, ...monster.traits, ...allMoves(monster)]
    .flatMap((owner) => owner.effects.flatMap((effect) => effect.colour ?? []))
    .concat(all.flatMap((card) => card.cost.pips));
  return (
    [...Object.keys(deck), ...etchings.map(({ card }) => card)].every((card) => card in cards) &&
    coloursNamed.every((colour) => colours.some(({ id }) => id === colour)) &&
    [monster, monster.wounded ?? monster].every(({ card, moves }) =>
      Object.keys(card.fitted).every((move) => moves.some(({ id }) => id === move)),
    )
  );
}

const setupSchema = shape.pipe(
  z.custom((setup) => isWhole(setup as BattleSetup), 'names a card, colour or move that it doesn’t hold'),
);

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
    const { state } = now;
    now = atAction(index, action, () =>
      action.type === 'concede' ? concede(state) : act(setup, state, action),
    );
    yield now;
  }
}

/** Takes one step of a replay, and says which action was at fault if it is refused. */
export function atAction<T>(index: number, action: unknown, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
    const message = `action ${index + 1}, ${JSON.stringify(action).slice(0, 80)}: ${error.problems[0]!.message}`;
    throw new CardmillError({
      code: error.code,
      message,
      cure: 'Check the seed, the deck and the actions before it',
    });
  }
}
