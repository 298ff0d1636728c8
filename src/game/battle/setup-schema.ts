/** Checks a setup that comes from a file, as far as the rules and the log rely on it. */
import * as z from 'zod';
import { checkBuiltCard } from '../../dice/check.ts';
import { SETTINGS } from '../content/schema.ts';
import { CONDITIONS, COUNTS, KEYWORD_IDS, MOMENTS, OPS, STATUS_IDS } from '../effects.ts';
import type { BattleSetup } from '../view.ts';

const whole = (least: number, most: number) => z.int().min(least).max(most);
const number = z.string().regex(/^\d{5}$/, 'must be a five-digit card number');
const named = { id: z.string(), name: z.string() };

export const countsSchema = z
  .record(number, whole(0, 500))
  .refine((deck) => Object.keys(deck).length <= 500, 'must hold at most 500 different cards');

const effects = z
  .array(
    z.strictObject({
      op: z.enum(OPS),
      amount: whole(1, 9990),
      times: whole(1, 20).optional(),
      per: z.enum(COUNTS).optional(),
      every: whole(1, 999).optional(),
      if: z.enum(CONDITIONS).optional(),
      reversed: z.literal(true).optional(),
      colour: z.string().optional(),
    }),
  )
  .max(12);
const trigger = z.looseObject({ when: z.enum(MOMENTS), effects });

const shape = z.looseObject({
  format: z.literal(1, 'must be 1, the battle format that this cardmill reads'),
  stage: z.string(),
  rules: SETTINGS.rules,
  colours: z.array(z.looseObject(named)).min(1).max(26),
  monster: z.looseObject({
    ...named,
    hp: whole(1, 99_999),
    statuses: z.partialRecord(z.enum(STATUS_IDS), whole(0, 9990)),
    traits: z.array(trigger).max(12),
    moves: z.array(z.looseObject({ ...named, effects, text: z.string() })).max(12),
    card: z.unknown().refine((card) => checkBuiltCard(card).length === 0, 'is not a whole dice card'),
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

function isWhole({ colours, monster, relics, deck, cards }: BattleSetup): boolean {
  const all = Object.values(cards);
  const triggers = [
    ...all.flatMap((card) => card.trigger ?? []),
    ...relics.flatMap((relic) => relic.triggers),
  ];
  const coloursNamed = [...all, ...triggers, ...monster.traits, ...monster.moves]
    .flatMap((owner) => owner.effects.flatMap((effect) => effect.colour ?? []))
    .concat(all.flatMap((card) => card.cost.pips));
  return (
    Object.keys(deck).every((card) => card in cards) &&
    coloursNamed.every((colour) => colours.some(({ id }) => id === colour)) &&
    Object.keys(monster.card.fitted).every((move) => monster.moves.some(({ id }) => id === move))
  );
}

export const setupSchema = shape.pipe(
  z.custom((setup) => isWhole(setup as BattleSetup), 'names a card, colour or move that it doesn’t hold'),
);
