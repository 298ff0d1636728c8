/** An MTGJSON set file: its cards, with one of its boosters as the recipe. */
import * as z from 'zod';
import { CardmillError, cureWith } from '../../../core/errors.ts';
import { sum } from '../../../core/stats.ts';
import { suggest } from '../../../core/suggest.ts';
import { compareText } from '../../../core/words.ts';
import { checkDocument } from '../../../tables/document.ts';
import { isRecord } from '../../../tables/json.ts';
import { quote } from '../../../tables/text.ts';
import type { Card } from '../../card.ts';
import { MAX_PACK_SIZE, MAX_WEIGHT, type RecipeInput } from '../../recipe/schema.ts';
import { addPrinting, type Source } from '../card-lines.ts';
import { MAGIC_COLOURS, NORMAL, readRarity, squeeze, UNKNOWN_CARD } from '../cells.ts';
import { inIdOrder } from '../ids.ts';
import type { ListContents, ListFile } from '../list-file.ts';
import type { ReadingLog } from '../summary.ts';
import { BACK_FACE, leaveOutStarterCards } from '../table.ts';

const USUAL_BOOSTERS = ['default', 'draft', 'play'];

const weight = z.number().min(0);

const cardSchema = z.object({
  uuid: z.string().min(1),
  name: z.string().transform(squeeze),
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
  layout: z.string().nullish(),
  isStarter: z.boolean().nullish(),
  boosterTypes: z.array(z.string()).nullish(),
  identifiers: z.object({ scryfallId: z.string().nullish(), mtgoId: z.coerce.string().nullish() }).nullish(),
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
  sourceSetCodes: z.array(z.string()).nullish(),
});

const setSchema = z.object({
  code: z.string().nullish(),
  cards: z.array(cardSchema),
  tokens: z.array(cardSchema).nullish(),
  booster: z.record(z.string(), boosterSchema).nullish(),
});
const fileSchema = z.object({ data: setSchema });
const setsSchema = z.object({ data: z.record(z.string(), setSchema) });

type Sheet = z.output<typeof sheetSchema>;
type SetFile = z.output<typeof setSchema>;
type CardRecord = z.output<typeof cardSchema>;

export function read({ json, file, log, booster: wanted, forDetails }: ListFile): ListContents {
  const document = json!;
  const { data: inner } = document.value as { data?: unknown };
  if (isRecord(inner) && !('cards' in inner || 'booster' in inner)) {
    if (forDetails)
      return { cards: Object.values(checkDocument(document, setsSchema).data).flatMap(allCards) };
    const [message, cure] = [
      'this is a collection of MTGJSON sets',
      'Give the file of one set, such as KTK.json',
    ];
    throw new CardmillError({ code: 'several-sets', file, message, cure });
  }
  const root = inner === undefined ? [] : ['data'];
  const data =
    inner === undefined ? checkDocument(document, setSchema) : checkDocument(document, fileSchema).data;
  if (forDetails) return { cards: allCards(data) };
  const set = data.code?.toUpperCase();
  const printed = new Map([...(data.tokens ?? []), ...data.cards].map((card) => [card.uuid, card]));
  const cards = new Map(data.cards.filter(isFront).map((card) => [card.uuid, cardOf(card, set)]));
  const type = chooseBooster(Object.keys(data.booster ?? {}), wanted, log);
  const booster = type === undefined ? undefined : data.booster![type]!;
  leaveOutCards(
    data,
    cards,
    new Set(Object.values(booster?.sheets ?? {}).flatMap((sheet) => Object.keys(sheet.cards))),
    log,
  );
  const list = () => ({ cards: inIdOrder([...cards.values()]), ...(set && { set }) });
  Object.assign(
    log.facts,
    { boosters: Object.keys(data.booster ?? {}) },
    type !== undefined && { booster: type },
  );
  if (type === undefined || !booster) return list();

  const { boosters, sheets, sourceSetCodes } = booster;
  const place = (...path: PropertyKey[]) => ({
    file,
    line: document.lineOf([...root, 'booster', type, ...path]),
  });
  const slotsOf = (contents: Record<string, number>) =>
    Object.entries(contents).filter(([, count]) => count > 0);

  function warnOfUnknownCards(name: string): void {
    const missing = Object.keys(sheets[name]!.cards)
      .filter((uuid) => cards.get(uuid)!.name === UNKNOWN_CARD)
      .sort();
    if (missing.length === 0) return;
    const named =
      missing.slice(0, 3).map(quote).join(', ') +
      (missing.length > 3 ? ` and ${missing.length - 3} more` : '');
    const others = sourceSetCodes?.filter((code) => code.toUpperCase() !== set).join(', ');
    log.warn({
      code: 'missing-card',
      ...place('sheets', name, 'cards', missing[0]!),
      message: `sheet ${quote(name)} names cards that are missing from this file: ${named}. They keep their odds and are dealt as "${UNKNOWN_CARD}"`,
      ...cureWith(`Give the MTGJSON file of their set${others ? ` (${others})` : ''} with `, {
        option: 'cards',
      }),
    });
  }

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
      for (const uuid of Object.keys(sheet.cards)) {
        const record = printed.get(uuid);
        // The subtitle keeps unknown cards from being taken for printings of one card.
        const card =
          cards.get(uuid) ??
          (record
            ? cardOf(record, undefined)
            : { ...cardOf({ uuid, name: UNKNOWN_CARD }, undefined), subtitle: uuid });
        cards.set(uuid, card);
        if (sheet.foil) addPrinting(card, 'Foil');
      }
      sources.set(name, sourceOf(sheet));
      log.lastChecks.push(() => warnOfUnknownCards(name));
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

/** The back of a card has a record of its own. */
function isFront({ side }: CardRecord): boolean {
  return !side || side === 'a';
}

function allCards({ code, cards, tokens }: SetFile): Card[] {
  return [...cards, ...(tokens ?? [])].filter(isFront).map((record) => cardOf(record, code?.toUpperCase()));
}

/** A card is in boosters if a sheet holds it, whatever its own record says. */
function leaveOutCards(
  data: SetFile,
  cards: Map<string, Card>,
  onSheets: Set<string>,
  log: ReadingLog,
): void {
  const saysBoosters = data.cards.some(({ boosterTypes }) => boosterTypes?.includes('default'));
  const isOutside = ({ uuid, isStarter, boosterTypes }: CardRecord) =>
    !onSheets.has(uuid) &&
    (isStarter || (boosterTypes?.length ? boosterTypes.every((type) => type === 'deck') : saysBoosters));
  for (const record of data.cards) if (!isFront(record)) log.merge(BACK_FACE, record);
  const outside = data.cards.filter((record) => isFront(record) && isOutside(record));
  leaveOutStarterCards(
    outside.map((record) => [cards.get(record.uuid)!, record]),
    cards.size,
    log,
  );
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
  { file, warnings }: ReadingLog,
): string | undefined {
  if (wanted !== undefined) {
    const type = types.find((name) => name.toLowerCase() === wanted.toLowerCase());
    if (type !== undefined) return type;
    const message = `there is no booster of type ${quote(wanted)}`;
    throw new CardmillError({
      code: 'unknown-booster',
      file,
      message,
      cure: suggest(wanted, types),
      choices: types,
    });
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
          ...cureWith('Choose with ', { option: 'booster' }, ` from: ${types.join(', ')}`),
          choices: types,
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
  // A showcase printing has a uuid of its own, and is still the same card to a player.
  const unique = sheet.allowDuplicates ? { unique: false } : { unique: true, uniqueBy: 'name' as const };
  const balance = sheet.balanceColors && { balance: MAGIC_COLOURS };
  return { kind: 'sheet', ...common, ...unique, ...balance, bestEffort: true };
}

const TWO_FACED = /^(?:transform|modal_dfc|reversible_card|double_faced_token)$/;

/** MTGJSON has no addresses of pictures. It documents how to make Scryfall's from the card's id there. */
function pictureOf({ identifiers }: CardRecord, face: 'front' | 'back'): string | undefined {
  const id = identifiers?.scryfallId;
  return id && /^[\da-f-]{36}$/.test(id)
    ? `https://cards.scryfall.io/normal/${face}/${id[0]}/${id[1]}/${id}.jpg`
    : undefined;
}

function cardOf(record: CardRecord, defaultSet: string | undefined): Card {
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
    'scryfall id': record.identifiers?.scryfallId,
    'mtgo id': record.identifiers?.mtgoId,
    image: pictureOf(record, 'front'),
    'back image': TWO_FACED.test(record.layout ?? '') ? pictureOf(record, 'back') : undefined,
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
