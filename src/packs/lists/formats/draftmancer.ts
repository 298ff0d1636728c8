/** A Draftmancer custom card list: its cards, with its sheets and layouts as the recipe. */
import * as z from 'zod';
import { CardmillError, cureWith } from '../../../core/errors.ts';
import { sum } from '../../../core/stats.ts';
import { checkDocument, type Document, documentOf } from '../../../tables/document.ts';
import { checkLimit } from '../../../tables/limits.ts';
import { quote } from '../../../tables/text.ts';
import type { Card } from '../../card.ts';
import type { RecipeInput } from '../../recipe/schema.ts';
import {
  addPrinting,
  CardCollector,
  cardLineReader,
  cardReference,
  type Naming,
  namedCard,
  namingKey,
  randomSource,
  type Source,
} from '../card-lines.ts';
import { coloursOfCost, MAGIC_COLOURS, readRarity, squeeze } from '../cells.ts';
import type { ListContents, ListFile } from '../list-file.ts';
import type { ReadingLog } from '../summary.ts';
import { type Sections, type Sheet, splitSections } from './draftmancer-sections.ts';
import {
  type Layout,
  readCollation,
  readLayouts,
  readRounds,
  readSettings,
  type Settings,
  totalsByName,
} from './draftmancer-settings.ts';

/** A round's layout holds for one pack of each player, and a pod has this many unless it says otherwise. */
const USUAL_SEATS = 8;

export function read({ text, file, log, forDetails }: ListFile): ListContents {
  const sections = splitSections(text, file);
  const settings = readSettings(sections.settings, log.warnings);
  const { cards, sheets } = readCards(sections, log);
  if (forDetails) return { cards };
  if (sheets.length === 0)
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'the list has no sheet of cards',
      cure: 'List the cards, one a line, under a header such as [Main]',
    });
  const document = sections.settings ?? documentOf({}, file);
  const layouts = readLayouts(settings, sections.layouts, sheets, document);
  const rounds = readRounds(settings, layouts, document);
  const sources = sourcesOf(sheets, layouts, settings, log);
  if (settings.colorBalance) balanceColours(layouts, sources, log, document);
  const shapes = layouts.map(({ name, weight, slots }) => [
    name,
    { weight, slots: slots.map((slot) => slotOf(slot, sources)) },
  ]);
  const recipe: RecipeInput = {
    version: 1,
    name: settings.name?.slice(0, 200) || 'Draftmancer list',
    unique: settings.duplicateProtection && 'where-possible',
    sources: Object.fromEntries(sources),
    layouts: Object.fromEntries(shapes),
    ...(rounds && { rounds, seats: USUAL_SEATS }),
    ...(!settings.layoutWithReplacement && { layoutsBy: 'bag' }),
    ...draftRules(settings),
  };
  return { cards, recipe, sourceLines: Object.fromEntries(sheets.map(({ name, line }) => [name, line])) };
}

/** The settings that concern picking, for a draft to follow. */
function draftRules({
  boostersPerPlayer,
  boosterSettings,
  predeterminedLayouts,
}: Settings): Pick<RecipeInput, 'draft'> {
  const packs = boostersPerPlayer ?? (predeterminedLayouts.length || undefined);
  const rounds = boosterSettings.map(({ picks = 1, burns = 0 }) => ({ take: picks, burn: burns }));
  if (!packs && rounds.length === 0) return {};
  return { draft: { extends: 'magic', ...(packs && { packs }), ...(rounds.length > 0 && { rounds }) } };
}

const pictureSchema = { image: z.string().nullish(), image_uris: z.record(z.string(), z.string()).nullish() };

const customCardSchema = z.looseObject({
  name: z.string().trim().min(1),
  set: z.string().nullish(),
  collector_number: z.coerce.string().nullish(),
  mana_cost: z.string().nullish(),
  type: z.string().nullish(),
  subtypes: z.array(z.string()).nullish(),
  rarity: z.string().nullish(),
  colors: z.array(z.string()).nullish(),
  foil: z.boolean().nullish(),
  back: z.looseObject(pictureSchema).nullish(),
  ...pictureSchema,
});

type CustomRecord = z.output<typeof customCardSchema>;

function pictureOf({ image, image_uris }: Pick<CustomRecord, 'image' | 'image_uris'>): string | undefined {
  return image ?? image_uris?.en ?? Object.values(image_uris ?? {})[0];
}

function customCard(record: CustomRecord): Card {
  const { name, set, collector_number, type, subtypes, rarity, colors, back, ...others } = record;
  const texts = Object.entries({
    ...others,
    subtypes: subtypes?.join(' '),
    image: pictureOf(record),
    'back image': back && pictureOf(back),
  })
    .filter(([, value]) => typeof value === 'number' || (typeof value === 'string' && value))
    .map(([key, value]) => [key.toLowerCase(), String(value)]);
  const naming = { name: squeeze(name), set: set?.toUpperCase(), number: collector_number ?? undefined };
  return {
    ...namedCard(naming, Object.fromEntries(texts)),
    ...(type?.trim() && { type: squeeze(type) }),
    ...(rarity && { rarity: readRarity(rarity) }),
    aspects: colors ? [...new Set(colors)] : coloursOfCost(record.mana_cost ?? ''),
  };
}

interface CustomCard {
  card: Card;
  foil: boolean;
  line: () => number | undefined;
}

/** Defines the custom cards, and gives each under every `namingKey` that a line may call it by. */
function defineCustomCards(
  documents: Document[],
  collector: CardCollector,
  log: ReadingLog,
): Map<string, CustomCard> {
  const custom = new Map<string, CustomCard>();
  const firstPrintings = new Map<string, CustomRecord>();
  let effectsLine: number | undefined;
  for (const document of documents) {
    for (const [at, given] of checkDocument(document, z.array(customCardSchema)).entries()) {
      // A further printing of a name gives only what differs from the first.
      const first = firstPrintings.get(given.name);
      const record = { ...first, ...given, image: pictureOf(given) ?? (first && pictureOf(first)) };
      if (!first) firstPrintings.set(given.name, record);
      const card = customCard(record);
      const line = () => document.lineOf([at]);
      if (collector.cards.has(namingKey(card))) {
        const [message, cure] = [
          `the custom card ${quote(card.name)} is defined twice`,
          'Give each its own "set" and "collector_number"',
        ];
        throw new CardmillError({ code: 'shared-id', file: log.file, line: line(), message, cure });
      }
      collector.cards.set(namingKey(card), card);
      if (given.draft_effects) effectsLine ??= line();
      const defined = { card, foil: record.foil === true, line };
      custom.set(namingKey(card), defined);
      // A line may leave out the number, or the set too; it then means the first card defined.
      const { name, set = 'custom', number } = card;
      for (const key of [{ name }, { name, set }, { name, set, number }].map(namingKey))
        if (!custom.has(key)) custom.set(key, defined);
    }
  }
  if (effectsLine)
    log.warn({
      code: 'unused-setting',
      line: effectsLine,
      message: 'the "draft_effects" of custom cards are not acted on',
    });
  return custom;
}

/** The list's cards, and what each sheet's lines name. */
function readCards(sections: Sections, log: ReadingLog): { cards: Card[]; sheets: Sheet[] } {
  const collector = new CardCollector(log);
  const custom = defineCustomCards(sections.customCards, collector, log);
  const find = (naming: Naming) =>
    custom.get(namingKey(naming)) ??
    (naming.number ? undefined : custom.get(namingKey({ name: naming.name })));
  const readLine = cardLineReader(
    sections.sheets.flatMap(({ lines }) => lines),
    (name) => custom.has(namingKey({ name })),
  );
  const sheets = sections.sheets.map((sheet) => {
    const entries = sheet.lines.map(readLine).flatMap((line) => {
      const defined = find(line);
      return collector.add(defined?.foil ? { ...line, variant: 'Foil' } : line, defined?.card);
    });
    // The list says no more of an official card than its name, but its sheet often says its rarity.
    const rarity = /^(common|uncommon|rare|mythic|special)s?$/i.exec(sheet.name)?.[1];
    if (rarity) for (const { card } of entries) card.rarity ??= readRarity(rarity);
    return { ...sheet, entries };
  });
  for (const { card, line } of new Set(custom.values())) {
    if (card.count) continue;
    card.available = false;
    log.leaveOut(
      { reason: 'custom cards that no sheet holds', quiet: true },
      { name: card.name, line: line()! },
    );
  }
  return { cards: collector.finish(), sheets };
}

function sourcesOf(
  sheets: Sheet[],
  layouts: Layout[],
  settings: Settings,
  log: ReadingLog,
): Map<string, Source> {
  const largestDraws = new Map<Sheet, number>();
  const foilSheets = new Set<Sheet>();
  for (const { choices, count, foil } of layouts.flatMap(({ slots }) => slots)) {
    for (const { sheet } of choices) {
      largestDraws.set(sheet, Math.max(largestDraws.get(sheet) ?? 0, count));
      if (foil) foilSheets.add(sheet);
    }
  }
  for (const { entries } of foilSheets) for (const { card } of entries) addPrinting(card, 'Foil');
  const sources = new Map<string, Source>();
  for (const sheet of sheets) {
    const draw = largestDraws.get(sheet);
    if (draw) sources.set(sheet.name, sourceOf(sheet, draw, settings, log));
    else
      log.warn({
        code: 'unused-sheet',
        line: sheet.line,
        message: `no pack takes cards from sheet ${quote(sheet.name)}`,
      });
  }
  return sources;
}

function sourceOf(sheet: Sheet, draw: number, settings: Settings, log: ReadingLog): Source {
  const { name, line, entries, options } = sheet;
  if (entries.length === 0) {
    const message = `sheet ${quote(name)} has no cards, so packs would come up short`;
    throw new CardmillError({
      code: 'empty-sheet',
      file: log.file,
      line,
      message,
      cure: 'List its cards, or take it out of the pack',
    });
  }
  const collation = readCollation(options, log.warnings);
  if (collation.collation !== 'printRun' && collation.collation !== 'striped')
    return randomSource(sheet, draw, log, settings);
  checkLimit('rows', sum(entries.map(({ copies }) => copies)), log.file, line);
  const cards = entries.flatMap((entry) => Array.from({ length: entry.copies }, () => cardReference(entry)));
  const run = { kind: 'run', cards, bestEffort: true } as const;
  if (collation.collation === 'printRun') return { ...run, step: collation.groupSize };
  const heights = collation.weights.flatMap((weight, at) => (weight > 0 ? [[at + 1, weight]] : []));
  return { ...run, stripes: { columns: collation.length, heights: Object.fromEntries(heights) } };
}

/** Draftmancer balances the largest slot of each layout, if it has room for every colour. */
function balanceColours(
  layouts: Layout[],
  sources: Map<string, Source>,
  log: ReadingLog,
  document: Document,
): void {
  const largest = layouts.flatMap(({ slots }) => slots.toSorted((a, b) => b.count - a.count).slice(0, 1));
  const sheets = new Set(
    largest.flatMap(({ count, choices }) =>
      count < MAGIC_COLOURS.length ? [] : choices.map(({ sheet }) => sheet),
    ),
  );
  // Official cards get their colours only from a file of card details.
  log.lastChecks.push(() => {
    for (const { name, entries } of sheets) {
      const source = sources.get(name);
      if (source?.kind !== 'sheet' && source?.kind !== 'cube') continue;
      const colours = MAGIC_COLOURS.filter((colour) =>
        entries.some(({ card }) => card.aspects.includes(colour)),
      );
      if (colours.length > 0) Object.assign(source, { balance: colours, forceBalance: true });
      else {
        const message = `"colorBalance" is not acted on, since the list gives no colours for the cards of sheet ${quote(name)}`;
        const cure = cureWith('Give an MTGJSON or Scryfall file with ', { option: 'cards' });
        log.warn({ code: 'no-colours', line: document.lineOf(['colorBalance']), message, ...cure });
      }
    }
  });
}

/** A slot with several sheets gets a mix of its own, added to `sources`. */
function slotOf({ name, count, foil, choices }: Layout['slots'][number], sources: Map<string, Source>) {
  const slot = { name, count, ...(foil && { variant: 'Foil' }) };
  if (choices.length === 1) return { ...slot, from: choices[0]!.sheet.name };
  let from = `${name} sheets`;
  for (let copy = 2; sources.has(from); copy++) from = `${name} sheets ${copy}`;
  sources.set(from, {
    kind: 'mix',
    of: totalsByName(choices.map(({ sheet, weight }) => [sheet.name, weight])),
    per: 'slot',
  });
  return { ...slot, from };
}
