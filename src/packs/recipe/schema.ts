/**
 * The recipe format, as a schema: sources hold cards, slots draw from sources, and upgrades sometimes change a card.
 * `schemas/recipe.schema.json` is made from it.
 *
 * A new key is optional and has no default here, since servers store a hash of each checked recipe.
 */
import * as z from 'zod';
import { cardNumber, filterSchema } from './filter.ts';

const name = z.string().min(1).max(200);
export const MAX_WEIGHT = 1e15;
const weight = z.number().min(0).max(MAX_WEIGHT);

const cardReference = z.union([z.string(), z.int()]).describe("A card's id, number or name.");

const entry = z.union([
  cardReference,
  z.strictObject({ card: cardReference, copies: weight.optional(), variant: name.optional() }),
]);

const selection = z
  .union([name, filterSchema, z.array(entry)])
  .describe('The name of a group, a filter, or a list of cards. Left out, it is every card.');

const copies = z
  .union([weight, z.array(z.strictObject({ where: filterSchema, copies: weight }))])
  .describe(
    "Each card's print count or weight; the first rule that fits counts. Else the list's count, or 1.",
  );

const cardFields = {
  cards: selection.optional(),
  variant: name.optional().describe('The variant that its cards are dealt in.'),
  optional: z
    .boolean()
    .optional()
    .describe('With no cards it is left out of mixes and upgrades, with a warning.'),
};

const sheetFields = {
  ...cardFields,
  copies: copies.optional(),
  unique: z.boolean().default(true).describe('No card twice in one slot. False draws with replacement.'),
  uniqueBy: z
    .enum(['card', 'name'])
    .optional()
    .describe(
      'What counts as a repeat besides the same entry: a card in another variant, or any card of its name.',
    ),
  balance: z.array(name).max(30).optional().describe('Each of these colours comes in every slot it fills.'),
  forceBalance: z
    .boolean()
    .optional()
    .describe(
      "Every slot with room for the colours gets one card of each, even where that changes cards' rates.",
    ),
  bestEffort: z
    .boolean()
    .optional()
    .describe("Warn, rather than refuse, where balance or uniqueBy can't be promised."),
};

const belt = z.strictObject({
  kind: z.literal('belt').describe('An endless queue, refilled with an arrangement of all its cards.'),
  ...cardFields,
  copies: copies.optional(),
  spacing: z.int().min(0).max(100).default(12).describe('A card never recurs within this many cards.'),
  cover: z
    .record(name, z.int().min(1).max(200))
    .optional()
    .describe('Aspect: N. Every N consecutive cards hold that aspect.'),
});

const sheet = z.strictObject({
  kind: z.literal('sheet').describe('Weighted draws; every pack starts from the whole sheet.'),
  ...sheetFields,
});

const cube = z.strictObject({
  kind: z.literal('cube').describe('A finite pile: a copy that is dealt is gone.'),
  ...sheetFields,
  refill: z.boolean().default(false).describe('Start again when it is empty, rather than stop.'),
});

const run = z.strictObject({
  kind: z.literal('run').describe('A print run: cards in a fixed order that wraps round.'),
  ...cardFields,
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
  bestEffort: z
    .boolean()
    .optional()
    .describe(
      'Warn, rather than refuse, of a short last row, a stripe taller than the sheet or a step that skips cards.',
    ),
});

const fixed = z.strictObject({
  kind: z.literal('fixed').describe('The same cards in every pack.'),
  ...cardFields,
});

const distance = z.strictObject({
  kind: z.literal('distance').describe('The further a card number is from the start, the rarer the card.'),
  ...cardFields,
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

const sourceSchema = z.discriminatedUnion('kind', [belt, sheet, cube, run, fixed, distance, mix]);

export type Source = z.output<typeof sourceSchema>;
export type SheetRecipe = Extract<Source, { kind: 'sheet' | 'cube' }>;
export type Selection = z.output<typeof selection>;

export const MAX_PACK_SIZE = 1000;
export const MAX_SEATS = 1000;

const DECIMAL = String.raw`(\d+(?:\.\d+)?)`;
const WRITTEN_CHANCE = new RegExp(String.raw`^${DECIMAL}\s*(?:%|(?:/|in)\s*${DECIMAL})$`);

/** A chance as the fraction that was written: `1 in 50` is 1 and 50, and `2%` is 2 and 100. NaN for other text. */
export function chanceFraction(chance: number | string): [part: number, whole: number] {
  if (typeof chance === 'number') return [chance, 1];
  const [, part, whole = '100'] = WRITTEN_CHANCE.exec(chance.trim()) ?? [];
  return [Number(part), Number(whole)];
}

export function chanceValue(chance: number | string): number {
  const [part, whole] = chanceFraction(chance);
  return part / whole;
}

const chance = z
  .union([z.number(), z.string()])
  .refine(
    (written) => chanceValue(written) >= 0 && chanceValue(written) <= 1,
    'must be a chance from 0 to 1, written like 0.02, 1/50, 1 in 50 or 2%',
  )
  .describe('Written like 0.02, 1/50, 1 in 50 or 2%.');

const slot = z.strictObject({
  name: name
    .optional()
    .describe("Shown on each card; several slots may share it. The default is the source's."),
  from: name.describe('The source that fills it.'),
  count: z.int().min(0).max(MAX_PACK_SIZE).optional().describe('1 by default; for fixed contents, all.'),
  variant: name.optional().describe('The variant that its cards are dealt in.'),
});

const upgrade = z.strictObject({
  slot: name.describe('The name of the slot that it applies to.'),
  position: z.int().min(1).optional().describe('Which card of that name, from 1. By default each of them.'),
  chance,
  by: z
    .enum(['chance', 'belt'])
    .optional()
    .describe(
      'chance (the default): rolled independently. belt: from shuffled boots, so 2/12 is 2 in each 12.',
    ),
  from: name.optional().describe("Deal from this source instead; the slot's own is not touched."),
  variant: name.optional(),
  priority: z.int().default(0).describe('When two upgrades of a card come up, the higher wins.'),
});

const split = z.strictObject({
  cards: z.union([name, filterSchema]).describe('The cards to share out: a group or a filter.'),
  colours: z.array(name).describe('A card goes by the first of these that it has. Cards with none may move.'),
  belts: z.record(
    name,
    z.strictObject({
      share: z.number().positive().max(1e9).describe("The belt's size, as a ratio to the others."),
      aspects: z.array(name).describe('The aspects that belong on it; "neutral" means none.'),
    }),
  ),
});

export const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1, 'must be 1, the recipe format that this cardmill reads'),
  name: name.optional(),
  description: z.string().optional(),
  extends: z.string().min(1).optional().describe('A built-in recipe, or a file, that this one changes.'),
  for: z
    .strictObject({
      sets: z.array(name).optional(),
      listsWith: z
        .array(filterSchema)
        .optional()
        .describe('Any other set that has cards of each of these kinds.'),
    })
    .optional()
    .describe('The lists that a built-in recipe is chosen for.'),
  box: z.int().min(1).max(10_000).default(24).describe('Packs in a box.'),
  unique: z
    .union([z.boolean(), z.literal('where-possible'), z.array(name)])
    .default(false)
    .describe(
      'True: no card twice in one pack. where-possible: the same, but what stands in the way is a warning. ' +
        'Slot names: no card twice among the slots of each name.',
    ),
  groups: z.record(name, filterSchema).default({}).describe('Named filters.'),
  splits: z.record(name, split).default({}).describe('Cards that are shared out between belts.'),
  sources: z.record(name, sourceSchema).default({}),
  slots: z.array(slot).optional().describe('The pack, in order. Give this or layouts.'),
  layouts: z
    .record(name, z.strictObject({ weight: weight.default(1), slots: z.array(slot) }))
    .optional()
    .describe('Several shapes of pack, chosen by weight.'),
  rounds: z
    .array(z.union([name, z.record(name, weight)]))
    .min(1)
    .max(10_000)
    .optional()
    .describe('The layout of the first round, the second and so on, repeating: a name, or layout: weight.'),
  seats: z
    .int()
    .min(1)
    .max(MAX_SEATS)
    .optional()
    .describe('Packs in each round, one for each player at the table. 1 by default.'),
  layoutsBy: z
    .enum(['chance', 'bag'])
    .optional()
    .describe(
      'chance (the default): independently. bag: without replacement, from a bag of the weights for each round.',
    ),
  upgrades: z.record(name, upgrade).default({}),
  draft: z
    .union([name, z.record(z.string(), z.unknown())])
    .optional()
    .describe('How the packs are drafted: built-in rules by name, or changes to them.'),
});

/** A recipe as it is written. */
export type RecipeInput = z.input<typeof recipeSchema>;
/** A checked recipe, with what it extends merged in and its defaults filled. */
export type Recipe = z.output<typeof recipeSchema>;
export type Slot = z.output<typeof slot>;
export type Split = z.output<typeof split>;
