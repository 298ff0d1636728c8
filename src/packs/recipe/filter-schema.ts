import * as z from 'zod';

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
    number: z.strictObject({ from: cardNumber.optional(), to: cardNumber.optional() }).optional(),
    columns: z.record(z.string(), values).optional().describe("Values of the list's other columns."),
    any: z.array(filterSchema).optional().describe('Cards that fit at least one of these filters.'),
    not: z
      .union([filterSchema, z.array(filterSchema)])
      .optional()
      .describe('Leaves out cards that fit this filter, or any of these.'),
  }),
);
