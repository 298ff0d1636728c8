import * as z from 'zod';
import type { Problem } from '../../../core/errors.ts';
import { checkDocument, type Document, documentOf } from '../../../tables/document.ts';
import { quote } from '../../../tables/text.ts';

const weight = z.number().min(0);
const count = z.int().min(0);
const choice = z.looseObject({ name: z.string(), weight: weight.default(1) });

const slotSchema = z.looseObject({
  name: z.string(),
  count,
  foil: z.boolean().default(false),
  sheets: z.array(choice).min(1).optional(),
});

const layoutSchema = z.looseObject({
  weight: weight.default(1),
  slots: z.union([z.array(slotSchema), z.record(z.string(), count)]),
});

const settingsSchema = z.looseObject({
  name: z.string().optional(),
  cardsPerBooster: z.int().min(1).optional(),
  withReplacement: z.boolean().default(false),
  refillWhenEmpty: z.boolean().default(false),
  duplicateProtection: z.boolean().default(true),
  layouts: z.record(z.string(), layoutSchema).default({}),
  predeterminedLayouts: z
    .array(z.union([z.string(), choice, z.array(z.union([z.string(), choice])).min(1)]))
    .default([]),
});

const collationSchemas = {
  random: z.looseObject({ collation: z.literal('random').optional() }),
  printRun: z.looseObject({ collation: z.literal('printRun'), groupSize: z.int().min(1).default(1) }),
  striped: z.looseObject({
    collation: z.literal('striped'),
    length: z.int().min(1),
    weights: z.array(weight).min(1),
  }),
};

const collationSchema = z.discriminatedUnion('collation', [
  collationSchemas.random,
  collationSchemas.printRun,
  collationSchemas.striped,
]);

export type Settings = z.output<typeof settingsSchema>;
export type Slot = z.output<typeof slotSchema>;
export type Collation = z.output<typeof collationSchema>;

export function readSettings(given: Document | undefined, warnings: Problem[]): Settings {
  const document = given ?? documentOf({});
  const settings = checkDocument(document, settingsSchema);
  warnings.push(...unused(document, [], settings, settingsSchema));
  for (const [name, layout] of Object.entries(settings.layouts)) {
    warnings.push(...unused(document, ['layouts', name], layout, layoutSchema));
    for (const [at, slot] of Array.isArray(layout.slots) ? layout.slots.entries() : []) {
      warnings.push(...unused(document, ['layouts', name, 'slots', at], slot, slotSchema));
    }
  }
  return settings;
}

export function readCollation(options: Document | undefined, warnings: Problem[]): Collation {
  if (!options) return {};
  const collation = checkDocument(options, collationSchema);
  warnings.push(...unused(options, [], collation, collationSchemas[collation.collation ?? 'random']));
  return collation;
}

function unused(document: Document, path: PropertyKey[], value: object, { shape }: z.ZodObject): Problem[] {
  return Object.keys(value)
    .filter((key) => !Object.hasOwn(shape, key))
    .slice(0, 100)
    .map((key) => ({
      code: 'unused-setting',
      file: document.file,
      line: document.lineOf([...path, key]),
      message: `the setting ${quote(key)} is not acted on`,
    }));
}
