import * as z from 'zod';
import { cardNumber, filterSchema } from './filter-schema.ts';

export const name = z.string().min(1).max(200);
export const HEAVIEST_WEIGHT = 1e15;
export const weight = z.number().min(0).max(HEAVIEST_WEIGHT);

const cardReference = z.union([z.string(), z.int()]).describe("A card's id, number or name.");

const entry = z.union([
  cardReference,
  z.strictObject({ card: cardReference, copies: weight.optional(), variant: name.optional() }),
]);

export const selection = z
  .union([name, filterSchema, z.array(entry)])
  .describe('The name of a group, a filter, or a list of cards. Left out, it is every card.');

const copies = z
  .union([weight, z.array(z.strictObject({ where: filterSchema, copies: weight }))])
  .describe(
    "Each card's print count or weight; the first rule that fits counts. Else the list's count, or 1.",
  );

const holdsCards = {
  cards: selection.optional(),
  variant: name.optional().describe('The variant that its cards are dealt in.'),
  optional: z
    .boolean()
    .optional()
    .describe('With no cards it is left out of mixes and upgrades, with a warning.'),
};

const drawnAtRandom = {
  ...holdsCards,
  copies: copies.optional(),
  unique: z.boolean().default(true).describe('No card twice in one slot. False draws with replacement.'),
  balance: z.array(name).max(30).optional().describe('Each of these colours comes in every slot it fills.'),
  bestEffort: z.boolean().optional().describe("Warn of a colour that can't be promised, rather than refuse."),
};

const belt = z.strictObject({
  kind: z.literal('belt').describe('An endless queue, refilled with an arrangement of all its cards.'),
  ...holdsCards,
  copies: copies.optional(),
  spacing: z.int().min(0).max(100).default(12).describe('A card never recurs within this many cards.'),
  cover: z
    .record(name, z.int().min(1).max(200))
    .optional()
    .describe('Aspect: N. Every N consecutive cards hold that aspect.'),
});

const sheet = z.strictObject({
  kind: z.literal('sheet').describe('Weighted draws; every pack starts from the whole sheet.'),
  ...drawnAtRandom,
});

const cube = z.strictObject({
  kind: z.literal('cube').describe('A finite pile: a copy that is dealt is gone.'),
  ...drawnAtRandom,
  refill: z.boolean().default(false).describe('Start again when it is empty, rather than stop.'),
});

const run = z.strictObject({
  kind: z.literal('run').describe('A print run: cards in a fixed order that wraps round.'),
  ...holdsCards,
  start: z
    .enum(['each-pack', 'once'])
    .default('each-pack')
    .describe('Whether each pack starts at a random place, or goes on where the last one ended.'),
  step: z.int().min(1).default(1).describe('A pack starts at a multiple of this many cards.'),
  stripes: z
    .strictObject({
      columns: z.int().min(1).describe('Cards in a row of the printed sheet.'),
      heights: z.record(z.string().regex(/^[1-9]\d{0,3}$/), weight).describe('Rows in a stripe: weight.'),
    })
    .optional()
    .describe('Read the cards as a grid, in stripes, rather than in sequence.'),
  complete: filterSchema
    .optional()
    .describe('It is an error if a card that fits this filter is not in the run.'),
});

const fixed = z.strictObject({
  kind: z.literal('fixed').describe('The same cards in every pack.'),
  ...holdsCards,
});

const distance = z.strictObject({
  kind: z.literal('distance').describe('The further a card number is from the start, the rarer the card.'),
  ...holdsCards,
  start: cardNumber,
  spread: z.number().min(1).max(1e9).default(40).describe('About half the draws fall within this distance.'),
  radius: z.int().min(0).default(200).describe('Cards beyond this distance are the tail.'),
  tail: z
    .number()
    .min(1e-8)
    .max(1)
    .default(0.001)
    .describe('The chance that a pack holds any card beyond the radius stays below this.'),
});

const mix = z.strictObject({
  kind: z.literal('mix').describe('Chooses another source, which then deals the card.'),
  of: z.record(name, weight).describe('Source: weight.'),
  by: z
    .enum(['chance', 'belt', 'turn', 'box'])
    .default('chance')
    .describe(
      'chance: independently. belt: from shuffled boots of the weights. turn: in rotation, from a seeded ' +
        'start. box: the weights are the exact counts in each box.',
    ),
  per: z.enum(['card', 'slot']).default('card').describe('Choose for each card, or once for the whole slot.'),
});

export const sourceSchema = z.discriminatedUnion('kind', [belt, sheet, cube, run, fixed, distance, mix]);

export type Source = z.output<typeof sourceSchema>;
export type Selection = z.output<typeof selection>;
