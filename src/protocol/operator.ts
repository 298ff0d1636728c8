/** The operator's routes, under `/api/operator`. Each takes `Authorization: Bearer` with the operator's token. */
import { z } from 'zod';
import type { CardNumber } from '../game/model.ts';
import { cardCounts, identifier, label, uuid } from './fields.ts';
import type { Pack, PackTerms } from './state.ts';
import type { OddsSummary } from './world.ts';

const number = z.int().min(1).max(99_999);

/** Newest first; `before` takes the `next` of the page before. */
export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(500).default(100),
  before: identifier.optional(),
});
export const incidentsQuerySchema = pageQuerySchema.extend({
  status: z.enum(['open', 'resolved', 'all']).default('all'),
});

/** Without `pack`, one like the pack that failed. */
export const incidentGrantSchema = z.strictObject({ pack: identifier.optional() });
/** The note is kept if the pack opens. */
export const retrySchema = z.object({ note: label(1000).optional() });
export const resolveSchema = z.strictObject({ note: label(1000).optional() });

/** Applied in order. `available: null` gives the range back to the content's default. */
export const availabilitySchema = z.strictObject({
  changes: z
    .array(z.strictObject({ from: number, to: number, available: z.boolean().nullable() }))
    .min(1)
    .max(1000),
});

/** Adjusts a pack type, or with a new id adds a distance pack, which needs `near`. A null price ends its sale. */
export const packTypeSchema = z.strictObject({
  name: label(80).optional(),
  near: number.optional(),
  price: z.int().min(1).max(1e9).nullable().optional(),
});

export const grantSchema = z.strictObject({
  account: identifier,
  /** With this, repeating the request gives nothing more. */
  request: uuid.optional(),
  pack: identifier.optional(),
  /** Of the pack. */
  count: z.int().min(1).max(1000).default(1),
  /** `all` is a copy of each card of the game. */
  cards: z.union([z.literal('all'), cardCounts]).optional(),
  currency: z.int().min(1).max(1e9).optional(),
});

export type AvailabilityChange = z.infer<typeof availabilitySchema>['changes'][number];
export type PackTypeChange = z.infer<typeof packTypeSchema>;
export type Grant = z.infer<typeof grantSchema>;

/** `GET /api/operator`. */
export interface Overview {
  database: 'sqlite' | 'postgres';
  /** A token from the environment can't be replaced by a request. */
  tokenFromEnvironment: boolean;
  accounts: number;
  openIncidents: number;
}

export interface Incident {
  reference: string;
  at: number;
  /** How often the opening has failed, and when last. */
  attempts: number;
  lastAt: number;
  /** Both null once the account is deleted. */
  account: string | null;
  addressHash: string | null;
  pack: Pack;
  /** The monster whose defeat paid the pack. */
  enemy: string | null;
  error: { code: string; message: string; stack?: string };
  status: 'open' | 'resolved';
  resolvedAt: number | null;
  note: string | null;
  /** The id of the pack given in amends. */
  granted: string | null;
}

export interface Retried {
  incident: Incident;
  /** Null when it failed again; the incident then holds the new error. */
  cards: CardNumber[] | null;
}

export interface Availability {
  cards: number;
  available: number;
  /** All the numbers in order, in runs that are alike. */
  ranges: { from: number; to: number; available: boolean; overridden: boolean }[];
}

export interface AvailabilityPreview {
  after: Availability;
  /** Cards that would be switched. */
  switched: number;
  /** Most affected first. `moved` is the share of a pack's odds, from 0 to 1, that would go to other cards. */
  packs: { pack: PackTerms; before: OddsSummary; after: OddsSummary; moved: number }[];
}

export interface PackTypeInfo extends PackTerms {
  price: number | null;
  /** The stages that pay it. */
  stages: string[];
  /** What the content says; null for a type that the operator added. */
  defaults: { name: string; near?: number; price: number | null } | null;
  overridden: boolean;
}

/** Cards dealt, beside the stated odds. */
export interface Pulls {
  /** Packs opened under today's odds, which are the ones counted, and under earlier odds. */
  packs: number;
  earlier: number;
  /** By distance, or for other packs by colour. `low` to `high` is the 95% interval of the observed count. */
  groups: { label: string; observed: number; expected: number; low: number; high: number }[];
  /** The chance of straying this far or further if the odds are true; null with too few packs to tell. */
  pValue: number | null;
}

export interface OperatorAct {
  id: string;
  at: number;
  via: 'route' | 'command';
  act: string;
  details: Record<string, unknown>;
}
