import { CardmillError, type Problem } from '../../../core/errors.ts';
import { groupBy } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { compareText } from '../../../core/words.ts';
import { documentOf } from '../../../tables/document.ts';
import { checkLimit } from '../../../tables/limits.ts';
import { quote } from '../../../tables/text.ts';
import type { Card, CardList } from '../../card.ts';
import type { RecipeInput } from '../../recipe/schema.ts';
import { readCards, type Sheet, type SheetEntry } from './cards.ts';
import { type Layout, readLayouts, readRounds } from './layouts.ts';
import { splitSections } from './sections.ts';
import { readCollation, readSettings, type Settings } from './settings.ts';

type Source = NonNullable<RecipeInput['sources']>[string];

interface Context {
  file: string | undefined;
  settings: Settings;
  warnings: Problem[];
}

/** A Draftmancer list's cards, with its sheets and layouts as the recipe. */
export function listOfDraftmancer(text: string, file: string | undefined): CardList {
  const sections = splitSections(text, file);
  const warnings: Problem[] = [];
  const settings = readSettings(sections.settings, warnings);
  const { cards, sheets } = readCards(sections, file);
  if (sheets.length === 0) {
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'the list has no sheet of cards',
      cure: 'List the cards, one a line',
    });
  }
  const document = sections.settings ?? documentOf({}, file);
  const layouts = readLayouts(settings, sheets, document);
  const rounds = readRounds(settings, layouts, document);

  const largestDraws = new Map<Sheet, number>();
  const foilSheets = new Set<Sheet>();
  for (const { choices, count, foil } of layouts.flatMap(({ slots }) => slots)) {
    for (const { sheet } of choices) {
      largestDraws.set(sheet, Math.max(largestDraws.get(sheet) ?? 0, count));
      if (foil) foilSheets.add(sheet);
    }
  }
  const sources = new Map<string, Source>();
  for (const sheet of sheets) {
    const draw = largestDraws.get(sheet);
    if (draw) sources.set(sheet.name, sourceOf(sheet, draw, { file, settings, warnings }));
    else
      warnings.push({
        code: 'unused-sheet',
        file,
        line: sheet.line,
        message: `no pack takes cards from sheet ${quote(sheet.name)}`,
      });
    for (const { card, foil } of sheet.entries) if (foil || foilSheets.has(sheet)) addFoil(card);
  }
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
    ...(rounds && { rounds }),
  };
  const sourceLines = Object.fromEntries(sheets.map(({ name, line }) => [name, line]));
  return { cards, ...(file && { file }), recipe, sourceLines, warnings };
}

function addFoil({ printings }: Card): void {
  if (printings.length === 1) printings.push({ ...printings[0]!, variant: 'Foil' });
}

/** A slot with several sheets gets a mix of its own, added to `sources`. */
function slotOf({ name, count, foil, choices }: Layout['slots'][number], sources: Map<string, Source>) {
  const slot = { name, count, ...(foil && { variant: 'Foil' }) };
  if (choices.length === 1) return { ...slot, from: choices[0]!.sheet.name };
  let from = `${name} sheets`;
  for (let copy = 2; sources.has(from); copy++) from = `${name} sheets ${copy}`;
  const weights = [...groupBy(choices, ({ sheet }) => sheet.name)].map(([sheet, same]) => [
    sheet,
    sum(same.map(({ weight }) => weight)),
  ]);
  sources.set(from, { kind: 'mix', of: Object.fromEntries(weights), per: 'slot' });
  return { ...slot, from };
}

function reference({ card, foil }: SheetEntry) {
  return { card: card.id, ...(foil && { variant: 'Foil' }) };
}

function sourceOf(
  { name, line, entries, options }: Sheet,
  draw: number,
  { file, settings, warnings }: Context,
): Source {
  if (entries.length === 0) {
    const message = `sheet ${quote(name)} has no cards, so packs would come up short`;
    throw new CardmillError({
      code: 'empty-sheet',
      file,
      line,
      message,
      cure: 'List its cards, or take it out of the pack',
    });
  }
  const collation = readCollation(options, warnings);
  if (collation.collation === 'printRun' || collation.collation === 'striped') {
    checkLimit('rows', sum(entries.map(({ copies }) => copies)), file, line);
    const cards = entries.flatMap((entry) => Array.from({ length: entry.copies }, () => reference(entry)));
    if (collation.collation === 'printRun') return { kind: 'run', cards, step: collation.groupSize };
    const heights = collation.weights.flatMap((weight, at) => (weight > 0 ? [[at + 1, weight]] : []));
    return {
      kind: 'run',
      cards,
      stripes: { columns: collation.length, heights: Object.fromEntries(heights) },
    };
  }
  const cards = [...groupBy(entries, ({ card, foil }) => `${card.id}\n${foil}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, lines]) => ({ ...reference(lines[0]!), copies: sum(lines.map(({ copies }) => copies)) }));
  // A sheet such as "40 Island" has to repeat itself, as it does in Draftmancer.
  const mustRepeat =
    cards.length < draw && (settings.withReplacement || sum(cards.map(({ copies }) => copies)) >= draw);
  if (mustRepeat && settings.duplicateProtection) {
    const message = `sheet ${quote(name)} fills ${draw} places from ${cards.length} different cards, so packs will repeat them`;
    warnings.push({ code: 'must-repeat', file, line, message });
  }
  const unique = settings.duplicateProtection && !mustRepeat;
  return settings.withReplacement
    ? { kind: 'sheet', cards, unique }
    : { kind: 'cube', cards, unique, refill: settings.refillWhenEmpty };
}
