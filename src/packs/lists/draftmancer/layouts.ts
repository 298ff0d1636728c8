import { CardmillError } from '../../../core/errors.ts';
import { suggest } from '../../../core/suggest.ts';
import type { Document } from '../../../tables/document.ts';
import { quote } from '../../../tables/text.ts';
import type { RecipeInput } from '../../recipe/schema.ts';
import type { Sheet } from './cards.ts';
import type { Settings, Slot } from './settings.ts';

const USUAL_PACK = 15;

export interface Layout {
  name: string;
  weight: number;
  slots: { name: string; count: number; foil: boolean; choices: { sheet: Sheet; weight: number }[] }[];
}

/** The shapes of pack, from the settings or else from the counts in the sheets' headers. */
export function readLayouts(settings: Settings, sheets: Sheet[], document: Document): Layout[] {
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
    return { name, weight, slots: resolved.filter(({ count }) => count > 0) };
  });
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
    count: sheet.count ?? settings.cardsPerBooster ?? USUAL_PACK,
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
    const weights = [round].flat().map((choice): [string, number] => {
      const { name, weight } = layoutNamed(typeof choice === 'string' ? choice : choice.name, [
        'predeterminedLayouts',
        at,
      ]);
      return [name, typeof choice === 'string' ? weight : choice.weight];
    });
    return weights.length === 1 ? weights[0]![0] : Object.fromEntries(weights);
  });
}

function finder<Item>(kind: string, items: Map<string, Item>, { file, lineOf }: Document) {
  const lowered = new Map([...items].map(([name, item]) => [name.toLowerCase(), item]));
  return (name: string, path: PropertyKey[]): Item => {
    const item = items.get(name) ?? lowered.get(name.toLowerCase());
    if (item) return item;
    const [message, cure] = [`there is no ${kind} named ${quote(name)}`, suggest(name, items.keys())];
    throw new CardmillError({ code: `unknown-${kind}`, file, line: lineOf(path), message, cure });
  };
}
