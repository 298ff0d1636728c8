import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { identifier, label } from '../../protocol/fields.ts';
import type { Store } from '../store/store.ts';
import type { Fitter } from './fitter.ts';

export const JSON_LINES = 'application/x-ndjson';

/** Every parameter of a path or a query. */
export const PARAMETERS = {
  set: label(100).describe("The card set's name."),
  id: identifier.describe('The id that the store gave the card.'),
  player: label(500).describe("A card's own `id` field, or else its name."),
  name: label(100).describe("The contract's name."),
  after: identifier.default('0').describe('`next` of the page before.'),
  limit: z.coerce.number().int().min(1).max(1000).default(1000),
  size: z.string().max(40).default('poker').describe('A card size by name, or in millimetres: `63x88`.'),
  bleed: z.coerce.number().default(0).describe('In millimetres.'),
};

export type Parameters = { [Name in keyof typeof PARAMETERS]: z.output<(typeof PARAMETERS)[Name]> };

/** Of the parameters, only those that the operation names are there. */
export interface Call extends Parameters {
  store: Store;
  fitter: Fitter;
  /** The request's text, exactly. */
  body: string;
  reply: FastifyReply;
}

export interface Content {
  /** JSON if absent. */
  type?: string;
  /** Of JSON Lines, each line's. */
  schema?: z.ZodType;
}

/** One route. The server and its OpenAPI document are both made from these, so they can't drift apart. */
export interface Operation {
  id: string;
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Under `/api/dice`, with parameters as `:set`. */
  path: string;
  summary: string;
  /** `limited` is open to anyone, but counts against the address's allowance of costly requests. */
  access: 'open' | 'limited' | 'operator';
  query?: (keyof Parameters)[];
  takes?: Content & { mostBytes?: number };
  /** Without it, the answer is 204. */
  answers?: Content & { status?: 201 };
  /** When it answers 409. */
  conflict?: string;
  run(call: Call): Promise<unknown>;
}

export function pathParameters({ path }: Operation): (keyof Parameters)[] {
  return (path.match(/(?<=:)\w+/g) ?? []) as (keyof Parameters)[];
}
