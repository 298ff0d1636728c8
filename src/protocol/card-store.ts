/** What the dice card store takes and answers. Its OpenAPI document is made from these. */
import { z } from 'zod';

const count = z.int().min(0);
const contractName = z.string().min(1).max(100).describe('A built-in or saved contract, or `auto`.');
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

const cardSetHead = z.object({ name: z.string(), contract: contractName, cards: count });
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
export const cardPage = z.object({
  cards: z.array(cardSummary),
  next: z.string().nullable().describe('Give it as `after` for the next page.'),
});

export const imported = z.object({ added: count, replaced: count, unchanged: count });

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
export type CardChange = z.infer<typeof cardChange>;
export type Rebuild = z.infer<typeof rebuild>;
