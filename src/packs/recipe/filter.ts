/** Filters pick cards from a list: `cards.filter(matcher({ rarity: 'Common', not: { type: 'Leader' } }))`. */
import * as z from 'zod';
import { headingKey } from '../../tables/header.ts';
import { type Card, hasAspect } from '../card.ts';

type OneOrMore<T> = T | T[];
type Value = string | number | boolean;

/** Picks cards from a list. Every key given must fit; within a key, any one value may. Letter case is ignored. */
export interface Filter {
  rarity?: OneOrMore<Value>;
  type?: OneOrMore<Value>;
  aspect?: OneOrMore<Value>;
  set?: OneOrMore<Value>;
  id?: OneOrMore<Value>;
  name?: OneOrMore<Value>;
  variant?: OneOrMore<Value>;
  number?: { from?: number | string; to?: number | string };
  columns?: Record<string, OneOrMore<Value>>;
  any?: Filter[];
  not?: OneOrMore<Filter>;
}

const value = z.union([z.string(), z.number(), z.boolean()]);
const values = z.union([value, z.array(value)]);

export const cardNumber = z.union([z.int().min(0), z.string().regex(/^\d{1,15}$/, 'must be a card number')]);

export const filterSchema: z.ZodType<Filter, Filter> = z.lazy(() =>
  z.strictObject({
    rarity: values.optional(),
    type: values.optional(),
    aspect: values.optional().describe('Cards with any of these aspects or colours; "neutral" means none.'),
    set: values.optional(),
    id: values.optional(),
    name: values.optional(),
    variant: values.optional().describe('Cards that the list has a row for in any of these variants.'),
    number: z.strictObject({ from: cardNumber.optional(), to: cardNumber.optional() }).optional(),
    columns: z.record(z.string(), values).optional().describe("Values of the list's other columns."),
    any: z.array(filterSchema).optional().describe('Cards that fit at least one of these filters.'),
    not: z
      .union([filterSchema, z.array(filterSchema)])
      .optional()
      .describe('Leaves out cards that fit this filter, or any of these.'),
  }),
);

type Test = (card: Card) => boolean;

/** The card's number as a number; NaN when it has none. */
export function numberOf(card: Card): number {
  return Number.parseInt(card.number ?? '', 10);
}

/** A filter's value as it is compared with a card's. */
export function valueKey(value: Value): string {
  return String(value).trim().toLowerCase();
}

function oneOf(wanted: OneOrMore<Value>, read: (card: Card) => string | undefined): Test {
  const values = new Set([wanted].flat().map(valueKey));
  return (card) => values.has(read(card)?.toLowerCase() ?? '');
}

export function variantsOf({ printings }: Card): string[] {
  return printings.map(({ variant = 'Normal' }) => variant);
}

export function columnReader(heading: string): (card: Card) => string | undefined {
  const key = headingKey(heading);
  return ({ extra }) => Object.entries(extra).find(([name]) => headingKey(name) === key)?.[1];
}

export function matcher(filter: Filter): Test {
  const tests: Test[] = [];
  for (const field of ['rarity', 'type', 'set', 'id', 'name'] as const) {
    if (filter[field] !== undefined) tests.push(oneOf(filter[field], (card) => card[field]));
  }
  if (filter.aspect !== undefined) {
    const aspects = [filter.aspect].flat().map(String);
    tests.push((card) => aspects.some((aspect) => hasAspect(card, aspect)));
  }
  if (filter.variant !== undefined) {
    const wanted = new Set([filter.variant].flat().map(valueKey));
    tests.push((card) => variantsOf(card).some((variant) => wanted.has(valueKey(variant))));
  }
  if (filter.number) {
    const [from, to] = [
      Number(filter.number.from ?? 0),
      Number(filter.number.to ?? Number.POSITIVE_INFINITY),
    ];
    tests.push((card) => numberOf(card) >= from && numberOf(card) <= to);
  }
  for (const [heading, wanted] of Object.entries(filter.columns ?? {})) {
    tests.push(oneOf(wanted, columnReader(heading)));
  }
  if (filter.any) {
    const choices = filter.any.map(matcher);
    tests.push((card) => choices.some((fits) => fits(card)));
  }
  for (const excluded of [filter.not ?? []].flat().map(matcher)) tests.push((card) => !excluded(card));
  return (card) => tests.every((fits) => fits(card));
}
