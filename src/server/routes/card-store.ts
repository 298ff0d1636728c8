import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { z } from 'zod';
import { version } from '../../../package.json';
import { CardmillError } from '../../core/errors.ts';
import { builtInContract, contractNames } from '../../dice/baseball/contracts.ts';
import { asPlayerRecord } from '../../dice/baseball/record-file.ts';
import { contractSchema } from '../../dice/contract-file.ts';
import * as api from '../../protocol/card-store.ts';
import { builtCard } from '../../protocol/card-store.ts';
import { identifier, label } from '../../protocol/fields.ts';
import { isRecord } from '../../tables/json.ts';
import { check, refusal } from '../base/errors.ts';
import type { Db, Store } from '../database/store.ts';
import * as cards from '../features/card-store/cards.ts';
import {
  type CardRow,
  checkCardText,
  MAX_CARD_BYTES,
  onOneLine,
  readJson,
} from '../features/card-store/cards.ts';
import {
  asContract,
  deleteContract,
  findContract,
  saveContract,
  savedContracts,
} from '../features/card-store/contracts.ts';
import { applyRebuild, Fitter, planRebuild } from '../features/card-store/fitting.ts';
import * as sets from '../features/card-store/sets.ts';
import { findSet } from '../features/card-store/sets.ts';
import type { Services } from '../features/services.ts';
import { limitKey, operatorOnly } from '../http/callers.ts';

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
  takes?: Content & { maxBytes?: number };
  /** Without it, the answer is 204. */
  answers?: Content & { status?: 201 };
  /** When it answers 409. */
  conflict?: string;
  run(call: Call): Promise<unknown>;
}

export function pathParameters({ path }: Operation): (keyof Parameters)[] {
  return (path.match(/(?<=:)\w+/g) ?? []) as (keyof Parameters)[];
}

const failure = z.object({
  error: z.object({
    code: z.string(),
    message: z.string().describe('In plain words, fit to show.'),
    problems: z
      .array(
        z.object({
          code: z.string(),
          message: z.string(),
          cure: z.string().optional(),
          line: z.int().optional(),
        }),
      )
      .optional(),
    retryAfterMs: z.number().optional(),
  }),
});

const NAMED = { BuiltCard: builtCard, Contract: contractSchema, Failure: failure };

export function openApiDocument(prefix: string, operations: readonly Operation[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    const path = prefix + operation.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(operation) };
  }
  const description =
    'Keeps built dice cards. It never fits or alters one: what is read back is what was sent.';
  return {
    openapi: '3.1.0',
    info: { title: 'cardmill dice card store', version, description },
    paths,
    components: {
      schemas: Object.fromEntries(Object.entries(NAMED).map(([name, schema]) => [name, jsonSchema(schema)])),
      securitySchemes: { operator: { type: 'http', scheme: 'bearer', description: "The operator's token." } },
    },
  };
}

function describe(operation: Operation): object {
  const { id, summary, access, query = [], takes, answers, conflict } = operation;
  const inPath = pathParameters(operation);
  const parameter = (location: 'path' | 'query') => (name: keyof Parameters) => ({
    name,
    in: location,
    required: location === 'path',
    schema: jsonSchema(PARAMETERS[name]),
  });
  const failures = Object.entries({
    400: (takes || inPath.length > 0) && 'The request is at fault; the message says how.',
    401: access === 'operator' && "The operator's token is missing or wrong.",
    404: inPath.length > 0 && 'There is no such set, card, player or contract.',
    409: conflict,
    413: takes && 'The body is too large.',
    429: access !== 'open' && 'Too many requests, or wrong tokens, from this address.',
    default: 'Any other failure. After a 503 it is safe to try again.',
  }).flatMap(([status, description]) =>
    description ? [[status, { description, ...content({ schema: failure }) }]] : [],
  );
  return {
    operationId: id,
    summary,
    security: access === 'operator' ? [{ operator: [] }] : [],
    parameters: [...inPath.map(parameter('path')), ...query.map(parameter('query'))],
    ...(takes && { requestBody: { required: true, ...content(takes) } }),
    responses: {
      [answers ? (answers.status ?? 200) : 204]: { description: 'Done.', ...(answers && content(answers)) },
      ...Object.fromEntries(failures),
    },
  };
}

function content({ type = 'application/json', schema = z.string() }: Content): object {
  const name = Object.entries(NAMED).find(([, named]) => named === schema)?.[0];
  return {
    content: { [type]: { schema: name ? { $ref: `#/components/schemas/${name}` } : jsonSchema(schema) } },
  };
}

function jsonSchema(schema: z.ZodType): object {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

const MAX_OUTCOMES = 100;
const ONE_CARD = { schema: api.builtCard, maxBytes: MAX_CARD_BYTES };

export const cardOperations: Operation[] = [
  {
    id: 'previewCard',
    method: 'POST',
    path: '/preview',
    summary: 'Build a card from chances, and store nothing',
    access: 'limited',
    takes: { schema: api.previewRequest, maxBytes: 64 * 1024 },
    answers: { schema: api.builtCard },
    run: preview,
  },
  {
    id: 'listCards',
    method: 'GET',
    path: '/cardsets/:set/cards',
    summary: "List a set's cards, oldest first",
    access: 'open',
    query: ['after', 'limit'],
    answers: { schema: api.cardPage },
    run: ({ store, set, after, limit }) => cards.listCards(store.db, set, after, limit),
  },
  {
    id: 'addCard',
    method: 'POST',
    path: '/cardsets/:set/cards',
    summary: 'Store a built card as it is, making the set if need be',
    access: 'operator',
    takes: ONE_CARD,
    answers: { schema: api.cardId, status: 201 },
    async run({ store, set, body, reply }) {
      const card = checkCardText(body);
      const id = await store.write((tx) => cards.addCard(tx, set, card));
      reply.header('location', `/api/dice/cardsets/${encodeURIComponent(set)}/cards/${id}`);
      return { id };
    },
  },
  {
    id: 'getCard',
    method: 'GET',
    path: '/cardsets/:set/cards/:id',
    summary: 'A card, exactly as it was sent',
    access: 'open',
    answers: { schema: api.builtCard },
    run: ({ store, set, id }) => cards.readCard(store.db, set, id),
  },
  {
    id: 'replaceCard',
    method: 'PUT',
    path: '/cardsets/:set/cards/:id',
    summary: 'Put another built card in its place',
    access: 'operator',
    takes: ONE_CARD,
    answers: { schema: api.cardId },
    async run({ store, set, id, body }) {
      const card = checkCardText(body);
      await store.write((tx) => cards.replaceCard(tx, set, id, card));
      return { id };
    },
  },
  {
    id: 'deleteCard',
    method: 'DELETE',
    path: '/cardsets/:set/cards/:id',
    summary: 'Delete a card',
    access: 'operator',
    run: ({ store, set, id }) => store.write((tx) => cards.deleteCard(tx, set, id)),
  },
  {
    id: 'drawCard',
    method: 'GET',
    path: '/cardsets/:set/cards/:id/svg',
    summary: 'A card as a picture, drawn from its stored cells',
    access: 'limited',
    query: ['size', 'bleed'],
    answers: { type: 'image/svg+xml' },
    async run({ store, set, id, size, bleed }) {
      const card = JSON.parse(await cards.readCard(store.db, set, id));
      // The fonts cost memory that a server which draws no cards needn't spend.
      const [{ diceCard }, { cardSvg }] = await Promise.all([
        import('../../render/dice-cards.ts'),
        import('../../render/svg.ts'),
      ]);
      return cardSvg(diceCard([card]), { size, bleed });
    },
  },
  {
    id: 'exportCards',
    method: 'GET',
    path: '/cardsets/:set/export',
    summary: 'Every card of a set, one a line, oldest first',
    access: 'limited',
    answers: { type: JSON_LINES, schema: api.builtCard },
    async run({ store, set }) {
      await findSet(store.db, set);
      return Readable.from(linesOf(store.db, set), { objectMode: false });
    },
  },
  {
    id: 'importCards',
    method: 'POST',
    path: '/cardsets/:set/import',
    summary: "Store built cards, all or none, each in place of the same player's; safe to repeat",
    access: 'operator',
    takes: { type: JSON_LINES, schema: api.builtCard, maxBytes: 64 * 2 ** 20 },
    answers: { schema: api.imported },
    async run({ store, set, body }) {
      const rows = await checkLines(body);
      return store.write((tx) => cards.importCards(tx, set, rows));
    },
  },
];

async function preview({ store, fitter, body }: Call): Promise<unknown> {
  const value = readJson(body);
  const { contract: given, maxSplits, ...fields } = isRecord(value) ? value : {};
  // Each unknown outcome would get its own "did you mean", worked out on the thread that runs the game.
  if (Object.values(fields).some((field) => isRecord(field) && Object.keys(field).length > MAX_OUTCOMES)) {
    throw refusal('too-large', `A record has at most ${MAX_OUTCOMES} outcomes.`);
  }
  const record = asPlayerRecord(fields);
  const choice = isRecord(given) ? asContract(given) : check(PARAMETERS.name, given ?? 'standard');
  const named = typeof choice === 'string' && choice !== 'auto';
  const result = await fitter.fitUnlessBusy({
    record,
    contract: named ? await findContract(store.db, choice, 'unknown-contract') : choice,
    ...check(api.previewRequest.pick({ maxSplits: true }), { maxSplits }),
  });
  if ('problems' in result) throw new CardmillError(result.problems);
  return result.card;
}

async function* linesOf(db: Db, set: string): AsyncGenerator<string> {
  for await (const page of cards.eachPage(db, set))
    yield page.map(({ body }) => `${onOneLine(body)}\n`).join('');
}

async function checkLines(body: string): Promise<CardRow[]> {
  const rows: CardRow[] = [];
  for (const [at, line] of body.split(/\r?\n/).entries()) {
    if (!line.trim()) continue;
    if (rows.push(checkCardText(line, at + 1)) > cards.MAX_CARDS) throw cards.tooManyCards();
    // Players' commands get their turns meanwhile.
    if (rows.length % 20 === 0) await setImmediate();
  }
  if (rows.length === 0) throw refusal('no-cards', 'There are no cards in this request. Send one a line.');
  return rows;
}

const choiceIn = (body: string) => check(PARAMETERS.name, check(api.contractChoice, readJson(body)).contract);

export const setOperations: Operation[] = [
  {
    id: 'listSets',
    method: 'GET',
    path: '/cardsets',
    summary: 'List the card sets',
    access: 'open',
    answers: { schema: api.cardSetList },
    run: ({ store }) => sets.listSets(store.db),
  },
  {
    id: 'getSet',
    method: 'GET',
    path: '/cardsets/:set',
    summary: "A set's default contract, and its players' overrides",
    access: 'open',
    answers: { schema: api.cardSet },
    run: ({ store, set }) => store.snapshot((tx) => sets.describeSet(tx, set)),
  },
  {
    id: 'putSet',
    method: 'PUT',
    path: '/cardsets/:set',
    summary: 'Make a set, or change its default contract; no card changes',
    access: 'operator',
    takes: { schema: api.contractChoice },
    answers: { schema: api.cardSet },
    run: ({ store, set, body }) => store.write((tx) => sets.chooseDefault(tx, set, choiceIn(body))),
  },
  {
    id: 'deleteSet',
    method: 'DELETE',
    path: '/cardsets/:set',
    summary: 'Delete a set with its cards and overrides',
    access: 'operator',
    run: ({ store, set }) => store.write((tx) => sets.deleteSet(tx, set)),
  },
  {
    id: 'putOverride',
    method: 'PUT',
    path: '/cardsets/:set/overrides/:player',
    summary: 'Give a player a contract of their own; no card changes',
    access: 'operator',
    takes: { schema: api.contractChoice },
    answers: { schema: api.cardSet },
    run: ({ store, set, player, body }) =>
      store.write((tx) => sets.override(tx, set, player, choiceIn(body))),
  },
  {
    id: 'deleteOverride',
    method: 'DELETE',
    path: '/cardsets/:set/overrides/:player',
    summary: "Return a player to the set's default contract",
    access: 'operator',
    answers: { schema: api.cardSet },
    run: ({ store, set, player }) => store.write((tx) => sets.override(tx, set, player)),
  },
  {
    id: 'previewRebuild',
    method: 'GET',
    path: '/cardsets/:set/rebuild',
    summary: 'What fitting every card again from its raw chances would change; nothing is stored',
    access: 'operator',
    answers: { schema: api.rebuild },
    run: async ({ store, fitter, set }) => (await planRebuild(store, fitter, set)).report,
  },
  {
    id: 'rebuild',
    method: 'POST',
    path: '/cardsets/:set/rebuild',
    summary: 'Make exactly the changes that were previewed',
    access: 'operator',
    takes: { schema: api.rebuildRequest },
    answers: { schema: api.rebuild },
    conflict: 'The changes would no longer be those of the preview.',
    run: ({ store, fitter, set, body }) =>
      applyRebuild(store, fitter, set, check(api.rebuildRequest, readJson(body)).plan),
  },
];

export const contractOperations: Operation[] = [
  {
    id: 'listContracts',
    method: 'GET',
    path: '/contracts',
    summary: 'List the built-in and the saved contracts',
    access: 'open',
    answers: {
      schema: z.object({
        contracts: z.array(z.object({ name: z.string(), builtIn: z.boolean(), contract: contractSchema })),
      }),
    },
    async run({ store }) {
      const all = [...contractNames.map(builtInContract), ...(await savedContracts(store.db))];
      return {
        contracts: all.map((contract, at) => ({
          name: contract.name,
          builtIn: at < contractNames.length,
          contract,
        })),
      };
    },
  },
  {
    id: 'getContract',
    method: 'GET',
    path: '/contracts/:name',
    summary: 'A contract, as `--contract` takes it from a file',
    access: 'open',
    answers: { schema: contractSchema },
    run: ({ store, name }) => findContract(store.db, name),
  },
  {
    id: 'putContract',
    method: 'PUT',
    path: '/contracts/:name',
    summary: 'Save a custom contract; no card changes',
    access: 'operator',
    takes: { schema: contractSchema },
    answers: { schema: contractSchema },
    conflict: 'The name is that of a built-in contract.',
    async run({ store, name, body }) {
      const value = readJson(body);
      const contract = asContract(isRecord(value) ? { name, ...value } : value);
      if (contract.name !== name)
        throw refusal('bad-request', "The contract's name must be the one in the address.");
      await store.write((tx) => saveContract(tx, contract));
      return contract;
    },
  },
  {
    id: 'deleteContract',
    method: 'DELETE',
    path: '/contracts/:name',
    summary: 'Delete a saved contract',
    access: 'operator',
    conflict: 'It is built in, or a set or a player uses it.',
    run: ({ store, name }) => store.write((tx) => deleteContract(tx, name)),
  },
];

const PREFIX = '/api/dice';

let document: object | undefined;

const OPERATIONS: Operation[] = [
  ...cardOperations,
  ...setOperations,
  ...contractOperations,
  {
    id: 'getOpenApi',
    method: 'GET',
    path: '/openapi.json',
    summary: 'This document',
    access: 'open',
    answers: { schema: z.looseObject({ openapi: z.string() }) },
    run: async () => (document ??= openApiDocument(PREFIX, OPERATIONS)),
  },
];

export async function addDiceRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const fitter = new Fitter();
  app.addHook('onClose', () => fitter.close());
  const guards = { open: [], limited: [app.limits.largeRequests.spend], operator: [operatorOnly(services)] };

  await app.register(async (scope) => {
    // Within these routes a body stays as its bytes, since parsing it would lose how it was written.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

    for (const operation of OPERATIONS) {
      const { method, path, access, query = [], takes, answers } = operation;
      const names = [...pathParameters(operation), ...query];
      const schema = z.object(Object.fromEntries(names.map((name) => [name, PARAMETERS[name]])));
      scope.route({
        method,
        url: PREFIX + path,
        onRequest: guards[access],
        ...(takes?.maxBytes && { bodyLimit: takes.maxBytes }),
        async handler(request, reply) {
          const parameters = check(schema, { ...(request.query as object), ...(request.params as object) });
          const body = textOf(request.body as Buffer | undefined);
          const run = () =>
            operation.run({ ...(parameters as Parameters), store: services.store, fitter, body, reply });
          // A preview is as costly, but is fitted on another thread.
          const isCostly = access === 'limited' && method === 'GET';
          const result = await (isCostly ? services.scheduler.run(limitKey(request), run) : run());
          if (!answers) return reply.code(204).send();
          const { status = 200, type = 'application/json' } = answers;
          return reply.code(status).type(`${type}; charset=utf-8`).send(result);
        },
      });
    }
  });
}

function textOf(body: Buffer | undefined): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw refusal(
      'bad-request',
      'The body is not UTF-8. Save the file as UTF-8, or send it with "dice push".',
    );
  }
}
