/** The settings of a Draftmancer list, and the layouts and rounds that they describe. */
import * as z from 'zod';
import { CardmillError, type Problem } from '../../../core/errors.ts';
import { groupBy } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { suggest } from '../../../core/suggest.ts';
import { checkDocument, type Document, documentOf } from '../../../tables/document.ts';
import { quote } from '../../../tables/text.ts';
import type { RecipeInput } from '../../recipe/schema.ts';
import { CUBE_PACK_SIZE } from '../card-lines.ts';
import type { Sheet, SheetSection } from './draftmancer-sections.ts';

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

const perPick = (least: number) =>
  z.union([z.int().min(least), z.array(z.int().min(least)).min(1)]).optional();

const settingsSchema = z.looseObject({
  name: z.string().optional(),
  cardsPerBooster: z.int().min(1).optional(),
  withReplacement: z.boolean().default(false),
  refillWhenEmpty: z.boolean().default(false),
  duplicateProtection: z.boolean().default(true),
  colorBalance: z.boolean().default(false),
  layoutWithReplacement: z.boolean().default(true),
  boostersPerPlayer: z.int().min(1).optional(),
  boosterSettings: z.array(z.looseObject({ picks: perPick(1), burns: perPick(0) })).default([]),
  layouts: z.record(z.string(), layoutSchema).default({}),
  predeterminedLayouts: z
    .array(
      z.union([
        z.string(),
        choice,
        z.array(z.union([z.string(), choice])).min(1),
        z.record(z.string(), weight),
      ]),
    )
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
type Slot = z.output<typeof slotSchema>;
type Collation = z.output<typeof collationSchema>;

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

const PLAY_SETTINGS = new Set([
  'cardBack',
  'cardTitleHeightFactor',
  'showSlots',
  'showSheets',
  'botModel',
  'cubeCobraID',
]);

function unused(document: Document, path: PropertyKey[], value: object, { shape }: z.ZodObject): Problem[] {
  return Object.keys(value)
    .filter((key) => !Object.hasOwn(shape, key))
    .slice(0, 100)
    .map((key) => ({
      code: 'unused-setting',
      file: document.file,
      line: document.lineOf([...path, key]),
      message: `the setting ${quote(key)} ${PLAY_SETTINGS.has(key) ? "only concerns Draftmancer's own table, and " : ''}is not acted on`,
    }));
}

export interface Layout {
  name: string;
  weight: number;
  slots: { name: string; count: number; foil: boolean; choices: { sheet: Sheet; weight: number }[] }[];
}

/** The shapes of pack, from the settings, from the section [Layouts], or else from the counts in the sheets' headers. */
export function readLayouts(
  settings: Settings,
  section: SheetSection | undefined,
  sheets: Sheet[],
  document: Document,
): Layout[] {
  if (section) return layoutsOfSection(section, settings, sheets, document.file);
  const stated = Object.entries(settings.layouts);
  if (stated.length === 0) return [layoutOfHeaders(settings, sheets, document.file)];
  const sheetNamed = finder('sheet', new Map(sheets.map((sheet) => [sheet.name, sheet])), document);
  return stated.map(([name, { weight, slots }]) => {
    const listed: Slot[] = Array.isArray(slots)
      ? slots
      : Object.entries(slots).map(([name, count]) => ({ name, count, foil: false }));
    const resolved = listed.map((slot, at) => {
      const path = ['layouts', name, 'slots', Array.isArray(slots) ? at : slot.name];
      const choices = (slot.sheets ?? [{ name: slot.name, weight: 1 }]).map((choice) => ({
        sheet: sheetNamed(choice.name, path),
        weight: choice.weight,
      }));
      return {
        name: slot.name,
        count: slot.count,
        foil: slot.foil,
        choices: choices.filter((choice) => choice.weight > 0),
      };
    });
    // Counts in the sheets' headers add to a layout of this name.
    if (name === 'default' && sheets.some(({ count }) => count))
      resolved.push(...layoutOfHeaders(settings, sheets, document.file).slots);
    return { name, weight, slots: resolved.filter(({ count }) => count > 0) };
  });
}

/** Each layout is a line `- Name (weight)`, and then a line `count Sheet` for each slot. */
function layoutsOfSection(
  section: SheetSection,
  settings: Settings,
  sheets: Sheet[],
  file: string | undefined,
): Layout[] {
  const fail = (line: number, message: string, cure: string) =>
    new CardmillError({ code: 'bad-list', file, line, message, cure });
  if (Object.keys(settings.layouts).length > 0)
    throw fail(section.line, 'layouts are given here and under [Settings]', 'Keep one of the two');
  const sheetNamed = finder('sheet', new Map(sheets.map((sheet) => [sheet.name, sheet])), {
    file,
    lineOf: ([line]) => Number(line),
  });
  const layouts: Layout[] = [];
  for (const { line, text } of section.lines) {
    const [, name, weight] = /^-\s*(.*\S)\s*\((\d+)\)$/.exec(text) ?? [];
    const [, count, sheet] = /^(\d+)\s+(.+)$/.exec(text) ?? [];
    const layout = layouts.at(-1);
    if (name) layouts.push({ name, weight: Number(weight), slots: [] });
    else if (sheet && layout)
      layout.slots.push({
        name: sheet,
        count: Number(count),
        foil: false,
        choices: [{ sheet: sheetNamed(sheet, [line]), weight: 1 }],
      });
    else
      throw fail(
        line,
        `${quote(text)} is neither a layout nor a slot of one`,
        'Write "- Name (weight)", and under it "count Sheet" for each slot',
      );
  }
  return layouts;
}

function layoutOfHeaders(settings: Settings, sheets: Sheet[], file: string | undefined): Layout {
  const counted = sheets.filter(({ count }) => count !== undefined);
  if (counted.length === 0 && sheets.length > 1) {
    const message = 'nothing says how many cards a pack takes from each sheet';
    const cure = `Write a count in each header, as in [${sheets[0]!.name}(10)], or give "layouts" under [Settings]`;
    throw new CardmillError({ code: 'no-layout', file, line: sheets[0]!.line, message, cure });
  }
  const slots = (counted.length > 0 ? counted : sheets).map((sheet) => ({
    name: sheet.name,
    count: sheet.count ?? settings.cardsPerBooster ?? CUBE_PACK_SIZE,
    foil: false,
    choices: [{ sheet, weight: 1 }],
  }));
  return { name: 'default', weight: 1, slots: slots.filter(({ count }) => count > 0) };
}

/** A layout that is named without a weight keeps its own. */
export function readRounds(settings: Settings, layouts: Layout[], document: Document): RecipeInput['rounds'] {
  if (settings.predeterminedLayouts.length === 0) return undefined;
  const layoutNamed = finder('layout', new Map(layouts.map((layout) => [layout.name, layout])), document);
  return settings.predeterminedLayouts.map((round, at) => {
    const isChoice = (value: object): value is z.output<typeof choice> =>
      'name' in value && typeof value.name === 'string';
    const choices =
      typeof round === 'string' || Array.isArray(round) || isChoice(round)
        ? [round].flat()
        : Object.entries(round).map(([name, weight]) => ({ name, weight }));
    const weights = choices.map((choice): [string, number] => {
      const { name, weight } = layoutNamed(typeof choice === 'string' ? choice : choice.name, [
        'predeterminedLayouts',
        at,
      ]);
      return [name, typeof choice === 'string' ? weight : choice.weight];
    });
    return weights.length === 1 ? weights[0]![0] : totalsByName(weights);
  });
}

export function totalsByName(weights: [name: string, weight: number][]): Record<string, number> {
  return Object.fromEntries(
    [...groupBy(weights, ([name]) => name)].map(([name, same]) => [
      name,
      sum(same.map(([, weight]) => weight)),
    ]),
  );
}

function finder<Item>(
  kind: string,
  items: Map<string, Item>,
  { file, lineOf }: Pick<Document, 'file' | 'lineOf'>,
) {
  const lowered = new Map([...items].map(([name, item]) => [name.toLowerCase(), item]));
  return (name: string, path: PropertyKey[]): Item => {
    const item = items.get(name) ?? lowered.get(name.toLowerCase());
    if (item) return item;
    const [message, cure] = [`there is no ${kind} named ${quote(name)}`, suggest(name, items.keys())];
    throw new CardmillError({ code: `unknown-${kind}`, file, line: lineOf(path), message, cure });
  };
}
