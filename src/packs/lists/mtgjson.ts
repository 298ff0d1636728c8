import * as z from 'zod';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { compareText } from '../../core/words.ts';
import { checkDocument, type Document } from '../../tables/document.ts';
import { quote } from '../../tables/text.ts';
import type { Card, CardList } from '../card.ts';
import { MAX_PACK_SIZE, MAX_WEIGHT, type RecipeInput } from '../recipe/schema.ts';
import { NORMAL, readRarity } from './cells.ts';
import { inIdOrder } from './ids.ts';

const COLOURS = ['W', 'U', 'B', 'R', 'G'];
const USUAL_BOOSTERS = ['default', 'draft', 'play'];

const weight = z.number().min(0);

const cardSchema = z.object({
  uuid: z.string().min(1),
  name: z.string(),
  number: z.coerce.string().nullish(),
  setCode: z.string().nullish(),
  rarity: z.string().nullish(),
  colors: z.array(z.string()).nullish(),
  type: z.string().nullish(),
  side: z.string().nullish(),
  manaCost: z.string().nullish(),
  manaValue: z.number().nullish(),
  text: z.string().nullish(),
  flavorText: z.string().nullish(),
  power: z.coerce.string().nullish(),
  toughness: z.coerce.string().nullish(),
  loyalty: z.coerce.string().nullish(),
});

const sheetSchema = z.object({
  cards: z.record(z.string(), weight),
  foil: z.boolean().nullish(),
  balanceColors: z.boolean().nullish(),
  allowDuplicates: z.boolean().nullish(),
  fixed: z.boolean().nullish(),
});

const boosterSchema = z.object({
  boosters: z.array(z.object({ contents: z.record(z.string(), z.int().min(0)), weight })).min(1),
  sheets: z.record(z.string(), sheetSchema),
});

const setSchema = z.object({
  code: z.string().nullish(),
  cards: z.array(cardSchema),
  tokens: z.array(cardSchema).nullish(),
  booster: z.record(z.string(), boosterSchema).nullish(),
});
const fileSchema = z.object({ data: setSchema });

type Sheet = z.output<typeof sheetSchema>;
type Source = NonNullable<RecipeInput['sources']>[string];

/** An MTGJSON set file's cards, with one of its boosters as the recipe. */
export function listOfMtgjson(document: Document, wanted: string | undefined): CardList {
  const { file } = document;
  const root = 'data' in (document.value as object) ? ['data'] : [];
  const data =
    root.length > 0 ? checkDocument(document, fileSchema).data : checkDocument(document, setSchema);
  const set = data.code?.toUpperCase();
  const warnings: Problem[] = [];
  const printed = new Map([...(data.tokens ?? []), ...data.cards].map((card) => [card.uuid, card]));
  // The back of a card has a record of its own.
  const fronts = data.cards.filter(({ side }) => !side || side === 'a');
  const cards = new Map(fronts.map((card) => [card.uuid, cardOf(card, set)]));
  const list = () => ({
    cards: inIdOrder([...cards.values()]),
    ...(set && { set }),
    ...(file && { file }),
    warnings,
  });

  const type = chooseBooster(Object.keys(data.booster ?? {}), wanted, file, warnings);
  if (type === undefined) return list();
  const { boosters, sheets } = data.booster![type]!;
  const place = (...path: PropertyKey[]) => ({
    file,
    line: document.lineOf([...root, 'booster', type, ...path]),
  });
  const slotsOf = (contents: Record<string, number>) =>
    Object.entries(contents).filter(([, count]) => count > 0);

  const sources = new Map<string, Source>();
  for (const [at, { contents }] of boosters.entries()) {
    for (const [name] of slotsOf(contents).filter(([name]) => !sources.has(name))) {
      if (!Object.hasOwn(sheets, name)) {
        const [message, cure] = [
          `there is no sheet named ${quote(name)}`,
          suggest(name, Object.keys(sheets)),
        ];
        throw new CardmillError({
          code: 'unknown-sheet',
          ...place('boosters', at, 'contents', name),
          message,
          cure,
        });
      }
      const sheet = sheets[name]!;
      const missing = Object.keys(sheet.cards)
        .filter((uuid) => !printed.has(uuid))
        .sort();
      if (missing.length > 0) {
        const named =
          missing.slice(0, 3).map(quote).join(', ') +
          (missing.length > 3 ? ` and ${missing.length - 3} more` : '');
        warnings.push({
          code: 'missing-card',
          ...place('sheets', name, 'cards', missing[0]!),
          message: `sheet ${quote(name)} names cards that are missing from this file: ${named}. They keep their odds and are dealt as "Unknown card"`,
          cure: 'Add their records to data.cards',
        });
      }
      for (const uuid of Object.keys(sheet.cards)) {
        const card =
          cards.get(uuid) ?? cardOf(printed.get(uuid) ?? { uuid, name: 'Unknown card' }, undefined);
        cards.set(uuid, card);
        if (sheet.foil && card.printings.length === 1)
          card.printings.push({ ...card.printings[0]!, variant: 'Foil' });
      }
      sources.set(name, sourceOf(sheet));
    }
  }
  const layouts = boosters.map(({ contents, weight }, at) => [
    `layout-${at + 1}`,
    { weight, slots: slotsOf(contents).flatMap(([from, count]) => slotsFrom(from, count, sheets[from]!)) },
  ]);
  const recipe: RecipeInput = {
    version: 1,
    name: `${set ?? 'MTGJSON'} ${type}`,
    box: type === 'collector' ? 12 : type === 'set' ? 30 : 36,
    sources: Object.fromEntries(sources),
    layouts: Object.fromEntries(layouts),
  };
  const sourceLines = Object.fromEntries(
    [...sources.keys()].map((name) => [name, place('sheets', name).line]),
  );
  return { ...list(), recipe, sourceLines };
}

/** A booster may hold fixed contents several times over. */
function slotsFrom(from: string, count: number, { fixed, cards }: Sheet) {
  const size = sum(Object.values(cards));
  if (!fixed || count % size !== 0 || count > MAX_PACK_SIZE) return [{ from, count }];
  return Array.from({ length: Math.min(count, count / size) }, () => ({ from, count: size }));
}

function chooseBooster(
  types: string[],
  wanted: string | undefined,
  file: string | undefined,
  warnings: Problem[],
): string | undefined {
  if (wanted !== undefined) {
    const type = types.find((name) => name.toLowerCase() === wanted.toLowerCase());
    if (type !== undefined) return type;
    const message = `there is no booster of type ${quote(wanted)}`;
    throw new CardmillError({ code: 'unknown-booster', file, message, cure: suggest(wanted, types) });
  }
  const usual = USUAL_BOOSTERS.find((name) => types.includes(name));
  if (usual || types.length === 1) return usual ?? types[0];
  const [first] = types.sort();
  warnings.push(
    first === undefined
      ? { code: 'no-booster', file, message: 'this set file describes no booster', cure: 'Give a recipe' }
      : {
          code: 'booster-chosen',
          file,
          message: `dealing the ${quote(first)} booster`,
          cure: `Choose with --booster from: ${types.join(', ')}`,
        },
  );
  return first;
}

function sourceOf(sheet: Sheet): Source {
  // The weights of a foil sheet are a common multiple of many rates, and can pass what a recipe takes.
  const heaviest = Object.values(sheet.cards).reduce((most, each) => Math.max(most, each), 0);
  const scale = heaviest > MAX_WEIGHT ? MAX_WEIGHT / 2 / heaviest : 1;
  const cards = Object.entries(sheet.cards)
    .sort(([a], [b]) => compareText(a, b))
    .map(([card, copies]) => ({ card, copies: copies * scale }));
  const common = { cards, ...(sheet.foil && { variant: 'Foil' }) };
  if (sheet.fixed) return { kind: 'fixed', ...common };
  const balance = sheet.balanceColors && { balance: COLOURS, bestEffort: true };
  return { kind: 'sheet', ...common, unique: !sheet.allowDuplicates, ...balance };
}

function cardOf(record: z.output<typeof cardSchema>, defaultSet: string | undefined): Card {
  const { uuid, name, number, rarity, type, manaCost, manaValue } = record;
  const set = record.setCode ?? defaultSet;
  const { text, flavorText, power, toughness, loyalty } = record;
  const details = {
    'mana cost': manaCost,
    cost: manaValue,
    text,
    flavour: flavorText,
    power,
    toughness,
    loyalty,
  };
  const extra = Object.fromEntries(
    Object.entries(details).flatMap(([key, value]) => (value || value === 0 ? [[key, String(value)]] : [])),
  );
  return {
    id: uuid,
    name,
    ...(set && { set }),
    ...(number && { number }),
    ...(type && { type }),
    ...(rarity && { rarity: readRarity(rarity) }),
    aspects: [...new Set(record.colors)],
    available: true,
    extra,
    printings: [{ variant: NORMAL, ...(number && { number }), extra }],
  };
}
