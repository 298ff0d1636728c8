import * as z from 'zod';
import { CardmillError } from '../../../core/errors.ts';
import { checkDocument } from '../../../tables/document.ts';
import type { Card } from '../../card.ts';
import { fold, MAX_COPIES, NORMAL, readRarity, squeeze } from '../cells.ts';
import { inIdOrder, madeUpId, separateIds } from '../ids.ts';
import type { Line, Sections, SheetSection } from './sections.ts';

export interface SheetEntry {
  card: Card;
  copies: number;
  foil: boolean;
}

export interface Sheet extends SheetSection {
  /** One for each line, in order. */
  entries: SheetEntry[];
}

interface Naming {
  name: string;
  set?: string | undefined;
  number?: string | undefined;
}

const customCardSchema = z.looseObject({
  name: z.string().trim().min(1),
  set: z.string().nullish(),
  collector_number: z.coerce.string().nullish(),
  mana_cost: z.string().nullish(),
  type: z.string().nullish(),
  rarity: z.string().nullish(),
  colors: z.array(z.string()).nullish(),
  image: z.string().nullish(),
  image_uris: z.record(z.string(), z.string()).nullish(),
});

/** A set code is all capitals or all small letters, so `Hazmat Suit (Used)` is a name. */
const PRINTING = / \(([A-Z\d]{2,7}|[a-z\d]{2,7})\)(?: (\S{0,8}\d\S{0,8}))?$/;

/** The list's cards, and what each sheet's lines name. */
export function readCards(sections: Sections, file: string | undefined): { cards: Card[]; sheets: Sheet[] } {
  const cards = new Map<string, Card>();
  const custom = new Map<string, Card>();
  const records = sections.customCards ? checkDocument(sections.customCards, z.array(customCardSchema)) : [];
  for (const [at, record] of records.entries()) {
    const card = customCard(record);
    if (cards.has(keyOf(card))) {
      const [message, cure] = [
        `the custom card "${card.name}" is defined twice`,
        'Give each its own "set" and "collector_number"',
      ];
      throw new CardmillError({
        code: 'shared-id',
        file,
        line: sections.customCards?.lineOf([at]),
        message,
        cure,
      });
    }
    cards.set(keyOf(card), card);
    // A line may leave out the number, or the set too; it then means the first card defined.
    for (const key of [keyOf({ name: card.name }), keyOf({ name: card.name, set: card.set })]) {
      if (!custom.has(key)) custom.set(key, card);
    }
  }

  const readLine = ({ line, text }: Line): SheetEntry => {
    const isCustom = (name: string) => custom.has(keyOf({ name }));
    const whole = squeeze(text);
    const plain = whole.replace(/ \+F$/i, '');
    const count = isCustom(plain) || isCustom(plain.replace(PRINTING, '')) ? null : /^(\d+)x? /i.exec(plain);
    const rest = plain.slice(count?.[0].length ?? 0);
    const printing = isCustom(rest) ? null : PRINTING.exec(rest);
    const naming = {
      name: rest.slice(0, printing?.index),
      set: printing?.[1]?.toUpperCase(),
      number: printing?.[2],
    };
    const copies = Number(count?.[1] ?? 1);
    if (copies > MAX_COPIES) {
      const message = `${count?.[1]} copies is more than the limit of ${MAX_COPIES}`;
      throw new CardmillError({
        code: 'too-large',
        file,
        line,
        message,
        cure: 'Use smaller counts in the same ratio',
      });
    }
    const key = keyOf(naming);
    const card = cards.get(key) ?? custom.get(key) ?? plainCard(naming, {});
    if (!custom.has(key)) cards.set(key, card);
    return { card, copies, foil: plain !== whole };
  };

  const sheets = sections.sheets.map((sheet) => ({
    ...sheet,
    entries: sheet.lines.map(readLine).filter(({ copies }) => copies > 0),
  }));
  for (const { name, entries } of sheets) {
    // The list says no more of an official card than its name, but its sheet often says its rarity.
    const rarity = /^(common|uncommon|rare|mythic|special)s?$/i.exec(name)?.[1];
    if (rarity) for (const { card } of entries) card.rarity ??= readRarity(rarity);
  }
  separateIds([...cards].map(([key, card]) => [card, key]));
  return { cards: inIdOrder([...cards.values()]), sheets };
}

function keyOf({ name, set, number }: Naming): string {
  return fold(`${name}\0${set ?? ''}\0${number ?? ''}`);
}

function plainCard({ name, set, number }: Naming, extra: Record<string, string>): Card {
  return {
    id: madeUpId(name, set, number),
    name,
    ...(set && { set }),
    ...(number && { number }),
    aspects: [],
    available: true,
    extra,
    printings: [{ variant: NORMAL, ...(number && { number }), extra }],
  };
}

function customCard(record: z.output<typeof customCardSchema>): Card {
  const { name, set, collector_number, type, rarity, colors, image, image_uris, ...others } = record;
  const texts = Object.entries({
    ...others,
    image: image ?? image_uris?.en ?? Object.values(image_uris ?? {})[0],
  })
    .filter(([, value]) => typeof value === 'number' || (typeof value === 'string' && value))
    .map(([key, value]) => [key.toLowerCase(), String(value)]);
  const naming = { name: squeeze(name), set: set?.toUpperCase(), number: collector_number ?? undefined };
  return {
    ...plainCard(naming, Object.fromEntries(texts)),
    ...(type?.trim() && { type: squeeze(type) }),
    ...(rarity && { rarity: readRarity(rarity) }),
    aspects: [...new Set(colors ?? record.mana_cost?.toUpperCase().match(/[WUBRG]/g))],
  };
}
