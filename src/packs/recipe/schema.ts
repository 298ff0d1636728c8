import * as z from 'zod';
import { filterSchema } from './filter-schema.ts';
import { name, sourceSchema, weight } from './source-schema.ts';

export const MOST_CARDS_A_PACK = 1000;

const DECIMAL = String.raw`(\d+(?:\.\d+)?)`;
const WRITTEN_CHANCE = new RegExp(String.raw`^${DECIMAL}\s*(?:%|(?:/|in)\s*${DECIMAL})$`);

/** The value of `0.02`, `1/50`, `1 in 50` or `2%`; NaN for other text. */
export function chanceValue(chance: number | string): number {
  if (typeof chance === 'number') return chance;
  const [, part, whole = '100'] = WRITTEN_CHANCE.exec(chance.trim()) ?? [];
  return Number(part) / Number(whole);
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
  count: z.int().min(0).max(MOST_CARDS_A_PACK).optional().describe('1 by default; for fixed contents, all.'),
  variant: name.optional().describe('The variant that its cards are dealt in.'),
});

const upgrade = z.strictObject({
  slot: name.describe('The name of the slot that it applies to.'),
  position: z.int().min(1).optional().describe('Which card of that name, from 1. By default each of them.'),
  chance,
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
    .describe('The layout of the first pack, the second and so on, repeating: a name, or layout: weight.'),
  upgrades: z.record(name, upgrade).default({}),
});

/** A recipe as it is written. */
export type RecipeInput = z.input<typeof recipeSchema>;
/** A checked recipe, with what it extends merged in and its defaults filled. */
export type Recipe = z.output<typeof recipeSchema>;
export type Slot = z.output<typeof slot>;
export type Split = z.output<typeof split>;
