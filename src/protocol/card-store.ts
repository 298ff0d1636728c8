/** What the dice card store takes and answers. Its OpenAPI document is made from these. */
import { z } from 'zod';
import { identifier, label } from './fields.ts';

const count = z.int().min(0);
const contractName = z.string().trim().min(1).max(100).describe('A built-in or saved contract, or `auto`.');
const chances = z.record(z.string(), z.number().min(0)).describe('Chances out of 108, by outcome.');

const cardResult = z.looseObject({
  outcome: z.string(),
  from: z.int().min(1).max(20),
  to: z.int().min(1).max(20),
  text: z.string(),
  bold: z.boolean(),
});
const cardRow = z.looseObject({ roll: z.int().min(2).max(12), results: z.array(cardResult).min(1).max(2) });

export const builtCard = z
  .looseObject({
    name: z.string(),
    kind: z.string(),
    contract: z.string(),
    raw: chances,
    fitted: chances,
    columns: z.array(z.looseObject({ column: z.int(), rows: z.array(cardRow).length(11) })).length(3),
  })
  .describe('A card as `dice build --format jsonl` writes it. It may have any further fields.');

export const previewRequest = z.looseObject({
  name: z.string(),
  kind: z.enum(['batter', 'pitcher']),
  chances,
  contract: z.union([contractName, z.looseObject({}).describe('A whole contract.')]).optional(),
  maxSplits: z.int().min(0).max(11).optional(),
});

export const contractChoice = z.strictObject({ contract: contractName });

const cardSetHead = z.object({
  name: z.string(),
  contract: contractName,
  cards: count,
  revision: z.string().describe('Changes whenever the set does.'),
});
export const cardSetList = z.object({ cardsets: z.array(cardSetHead) });
export const cardSet = cardSetHead.extend({
  overrides: z.array(z.object({ player: z.string(), contract: contractName })),
});

export const cardId = z.object({ id: z.string() });

const cardSummary = cardId.extend({
  player: z.string().describe("The card's own `id` field, or else its name."),
  name: z.string(),
  kind: z.string(),
  side: z.string().nullable(),
  team: z.string().nullable(),
  contract: z.string(),
});
export const cardPageQuery = z.object({
  after: identifier.default('0').describe('`next` of the page before.'),
  limit: z.coerce.number().int().min(1).max(1000).default(1000),
});
export const pictureQuery = z.object({
  size: z.string().max(40).default('poker').describe('A card size by name, or in millimetres: `63x88`.'),
  bleed: z.coerce.number().default(0).describe('In millimetres.'),
});
export const cardPage = z.object({
  cards: z.array(cardSummary),
  next: z.string().nullable().describe('Give it as `after` for the next page.'),
});

export const imported = z.object({ added: count, replaced: count, unchanged: count });

export const saveRequest = z.strictObject({
  revision: z
    .string()
    .nullable()
    .optional()
    .describe('The one that the set must be at; null if it must be new.'),
  contract: contractName.optional().describe("The set's default."),
  contracts: z.array(z.looseObject({})).max(500).default([]).describe('Whole contracts to save.'),
  replaceContracts: z
    .boolean()
    .default(false)
    .describe('Whether those may differ from saved ones of their names.'),
  overrides: z
    .array(z.strictObject({ player: label(500), contract: contractName.nullable() }))
    .max(20_000)
    .default([]),
  cards: z.array(z.string()).default([]).describe("Each card's JSON, as text."),
  remove: z.array(identifier).default([]).describe('The ids of cards to delete first.'),
});
export const saved = imported.extend({ removed: count, set: cardSet });

export const failure = z.object({
  error: z.object({
    code: z.string(),
    message: z.string().describe('In plain words, fit to show.'),
    problems: z
      .array(
        z.object({
          code: z.string(),
          message: z.string(),
          cure: z.string().optional(),
          line: z.int().optional(),
        }),
      )
      .optional(),
    retryAfterMs: z.number().optional(),
  }),
});

const cardChange = cardSummary.pick({ id: true, name: true, side: true }).extend({
  from: z.string().describe('The contract that the card has.'),
  to: z.string().describe('The contract that it gets.'),
  cells: count.describe('How many of its 33 cells change.'),
  fitted: z.array(z.object({ outcome: z.string(), from: z.number(), to: z.number() })),
});
export const rebuild = z.object({
  plan: z.string().describe('Send it back to do exactly this.'),
  unchanged: count,
  changes: z.array(cardChange),
  skipped: z.array(z.object({ id: z.string(), name: z.string(), reason: z.string() })),
});
export const rebuildRequest = z.strictObject({ plan: z.string() });

export type CardSet = z.infer<typeof cardSet>;
export type CardSetList = z.infer<typeof cardSetList>;
export type CardSummary = z.infer<typeof cardSummary>;
export type CardPage = z.infer<typeof cardPage>;
export type Imported = z.infer<typeof imported>;
export type SaveRequest = z.input<typeof saveRequest>;
export type Saved = z.infer<typeof saved>;
export type CardChange = z.infer<typeof cardChange>;
export type Rebuild = z.infer<typeof rebuild>;
