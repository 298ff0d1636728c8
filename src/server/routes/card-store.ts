/** The dice card store's routes, under `/api/dice`. Its OpenAPI document is made from the schemas given here. */
import { Readable } from 'node:stream';
import swagger from '@fastify/swagger';
import type {
  FastifyInstance,
  FastifyReply,
  FastifyRequest,
  FastifySchemaCompiler,
  RouteOptions,
} from 'fastify';
import {
  createJsonSchemaTransform,
  createJsonSchemaTransformObject,
  type ZodTypeProvider,
} from 'fastify-type-provider-zod';
import { z } from 'zod';
import { version } from '../../../package.json';
import { builtInContract, contractNames } from '../../dice/baseball/build.ts';
import { contractSchema } from '../../dice/contract.ts';
import * as api from '../../protocol/card-store.ts';
import { identifier, label } from '../../protocol/fields.ts';
import { isRecord } from '../../tables/json.ts';
import { check, refusal } from '../base/errors.ts';
import * as cards from '../features/card-store/cards.ts';
import * as contracts from '../features/card-store/contracts.ts';
import { applyRebuild, Fitter, planRebuild, previewCard } from '../features/card-store/fitting.ts';
import * as sets from '../features/card-store/sets.ts';
import type { Services } from '../features/services.ts';
import { limitKey, operatorOnly } from '../http/callers.ts';

const JSON_LINES = 'application/x-ndjson';
const MAX_PREVIEW_BYTES = 64 * 1024;
const MAX_IMPORT_BYTES = 64 * 2 ** 20;

const ofSet = z.object({ set: label(100).describe("The card set's name.") });
const ofCard = ofSet.extend({ id: identifier.describe('The id that the store gave the card.') });
const ofPlayer = ofSet.extend({ player: label(500).describe("A card's own `id` field, or else its name.") });
const ofContract = z.object({ name: label(100).describe("The contract's name.") });
const DELETED = { 204: z.undefined().describe('Done.') };

const named = z.registry<{ id: string }>();
named.add(api.builtCard, { id: 'BuiltCard' });
named.add(contractSchema, { id: 'Contract' });
named.add(api.failure, { id: 'Failure' });

const answer = (description: string, schema: z.ZodType, type = 'application/json') => ({
  description,
  content: { [type]: { schema } },
});
const failure = (description: string) => answer(description, api.failure);

/** A body arrives as its text, and is checked against the route's schema. */
const checkAll: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart }) =>
  (data) => ({
    value: check(schema, httpPart === 'body' ? cards.readJson(data ?? '') : data),
  });

/** For a route that keeps its body as it was written, or has checks of its own that explain more. */
const leaveBody: FastifySchemaCompiler<unknown> =
  ({ schema, httpPart }) =>
  (data) => ({
    value: httpPart === 'body' ? data : check(schema as z.ZodType, data),
  });

const bodyText = ({ body }: FastifyRequest) => (body as string | null | undefined) ?? '';
const sendAs = (reply: FastifyReply, type: string, body: string | Readable) =>
  reply.type(`${type}; charset=utf-8`).send(body);

export async function addCardStoreRoutes(root: FastifyInstance, services: Services): Promise<void> {
  await root.register(
    async (app) => {
      app.removeAllContentTypeParsers();
      app.addContentTypeParser('*', { parseAs: 'buffer' }, async (_: FastifyRequest, body: Buffer) =>
        decode(body),
      );
      app.setValidatorCompiler(checkAll);
      app.setSerializerCompiler(() => JSON.stringify);
      const guard = operatorOnly(services);
      app.addHook('onRoute', (route) => describeFailures(route, route.onRequest === guard));
      await describeWithOpenApi(app);

      const fitter = new Fitter();
      app.addHook('onClose', () => fitter.close());
      addCardRoutes(app, services, guard, fitter);
      addSetRoutes(app, services, guard, fitter);
      addContractRoutes(app, services, guard);
    },
    { prefix: '/api/dice' },
  );
}

type Guard = ReturnType<typeof operatorOnly>;

function decode(body: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw refusal(
      'bad-request',
      'The body is not UTF-8. Save the file as UTF-8, or send it with "dice push".',
    );
  }
}

/** Adds to a route's schema the failures that follow from what it takes. */
function describeFailures(route: RouteOptions, needsToken: boolean): void {
  const { body, params, response } = route.schema!;
  route.schema = {
    ...route.schema,
    security: needsToken ? [{ operator: [] }] : [],
    response: {
      ...(response as object),
      ...(Boolean(body || params) && { 400: failure('The request is at fault; the message says how.') }),
      ...(needsToken && { 401: failure("The operator's token is missing or wrong.") }),
      ...(Boolean(params) && { 404: failure('There is no such set, card, player or contract.') }),
      ...(Boolean(body) && { 413: failure('The body is too large.') }),
      429: failure('Too many requests, or wrong tokens, from this address.'),
      default: failure('Any other failure. After a 503 it is safe to try again.'),
    },
  };
}

async function describeWithOpenApi(app: FastifyInstance): Promise<void> {
  const override: NonNullable<z.core.ToJSONSchemaParams['override']> = ({ zodSchema, jsonSchema }) => {
    const { def } = zodSchema._zod;
    // Later versions may add fields to any answer, so the document must not forbid them.
    if (def.type === 'object' && !def.catchall) delete jsonSchema.additionalProperties;
    if (def.type === 'undefined') jsonSchema.type = 'null';
  };
  const options = { schemaRegistry: named, zodToJsonConfig: { override } };
  const description =
    'Keeps built dice cards. It never fits or alters one: what is read back is what was sent.';
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'cardmill dice card store', version, description },
      components: {
        securitySchemes: {
          operator: { type: 'http', scheme: 'bearer', description: "The operator's token." },
        },
      },
    },
    transform: createJsonSchemaTransform(options),
    transformObject: createJsonSchemaTransformObject(options),
  });
  const response = { 200: z.looseObject({ openapi: z.string() }) };
  app.get(
    '/openapi.json',
    { schema: { operationId: 'getOpenApi', summary: 'This document', response } },
    async () => app.swagger(),
  );
}

function addCardRoutes(
  scope: FastifyInstance,
  { store, scheduler }: Services,
  guard: Guard,
  fitter: Fitter,
): void {
  const app = scope.withTypeProvider<ZodTypeProvider>();
  const limited = app.limits.largeRequests.spend;
  const takesCard = { onRequest: guard, validatorCompiler: leaveBody, bodyLimit: cards.MAX_CARD_BYTES };

  scope.post('/preview', {
    onRequest: limited,
    validatorCompiler: leaveBody,
    bodyLimit: MAX_PREVIEW_BYTES,
    schema: {
      operationId: 'previewCard',
      summary: 'Build a card from chances, and store nothing',
      body: api.previewRequest,
      response: { 200: api.builtCard },
    },
    handler: (request) => previewCard(store.db, fitter, cards.readJson(bodyText(request))),
  });

  app.get('/cardsets/:set/cards', {
    schema: {
      operationId: 'listCards',
      summary: "List a set's cards, oldest first",
      params: ofSet,
      querystring: api.cardPageQuery,
      response: { 200: api.cardPage },
    },
    handler: ({ params, query }) => cards.listCards(store.db, params.set, query.after, query.limit),
  });

  app.post('/cardsets/:set/cards', {
    ...takesCard,
    schema: {
      operationId: 'addCard',
      summary: 'Store a built card as it is, making the set if need be',
      params: ofSet,
      body: api.builtCard,
      response: { 201: api.cardId },
    },
    async handler(request, reply) {
      const [{ set }, card] = [request.params, cards.checkCardText(bodyText(request))];
      const id = await store.write((tx) => cards.addCard(tx, set, card));
      reply.code(201).header('location', `/api/dice/cardsets/${encodeURIComponent(set)}/cards/${id}`);
      return { id };
    },
  });

  app.get('/cardsets/:set/cards/:id', {
    schema: {
      operationId: 'getCard',
      summary: 'A card, exactly as it was sent',
      params: ofCard,
      response: { 200: api.builtCard },
    },
    handler: async ({ params }, reply) =>
      sendAs(reply, 'application/json', await cards.readCard(store.db, params.set, params.id)),
  });

  app.put('/cardsets/:set/cards/:id', {
    ...takesCard,
    schema: {
      operationId: 'replaceCard',
      summary: 'Put another built card in its place',
      params: ofCard,
      body: api.builtCard,
      response: { 200: api.cardId },
    },
    async handler(request) {
      const [{ set, id }, card] = [request.params, cards.checkCardText(bodyText(request))];
      await store.write((tx) => cards.replaceCard(tx, set, id, card));
      return { id };
    },
  });

  app.delete('/cardsets/:set/cards/:id', {
    onRequest: guard,
    schema: { operationId: 'deleteCard', summary: 'Delete a card', params: ofCard, response: DELETED },
    async handler({ params }, reply) {
      await store.write((tx) => cards.deleteCard(tx, params.set, params.id));
      reply.code(204);
    },
  });

  app.get('/cardsets/:set/cards/:id/svg', {
    onRequest: limited,
    schema: {
      operationId: 'drawCard',
      summary: 'A card as a picture, drawn from its stored cells',
      params: ofCard,
      querystring: api.pictureQuery,
      response: { 200: answer('The picture.', z.string(), 'image/svg+xml') },
    },
    async handler(request, reply) {
      const card = JSON.parse(await cards.readCard(store.db, request.params.set, request.params.id));
      // The fonts cost memory that a server which draws no cards needn't spend.
      const [{ diceCard }, { cardSvg }] = await Promise.all([
        import('../../render/dice-cards.ts'),
        import('../../render/svg.ts'),
      ]);
      const svg = await scheduler.run(limitKey(request), () => cardSvg(diceCard([card]), request.query));
      return sendAs(reply, 'image/svg+xml', svg);
    },
  });

  app.get('/cardsets/:set/export', {
    onRequest: limited,
    schema: {
      operationId: 'exportCards',
      summary: 'Every card of a set, one a line, oldest first',
      params: ofSet,
      response: { 200: answer('A card a line.', api.builtCard, JSON_LINES) },
    },
    async handler({ params }, reply) {
      await sets.findSet(store.db, params.set);
      return sendAs(
        reply,
        JSON_LINES,
        Readable.from(cards.linesOf(store.db, params.set), { objectMode: false }),
      );
    },
  });

  app.post('/cardsets/:set/import', {
    ...takesCard,
    bodyLimit: MAX_IMPORT_BYTES,
    schema: {
      operationId: 'importCards',
      summary: "Store built cards, all or none, each in place of the same player's; safe to repeat",
      params: ofSet,
      consumes: [JSON_LINES],
      body: api.builtCard,
      response: { 200: api.imported },
    },
    async handler(request) {
      const rows = await cards.checkCardTexts(bodyText(request).split(/\r?\n/));
      if (rows.length === 0)
        throw refusal('no-cards', 'There are no cards in this request. Send one a line.');
      return store.write((tx) => cards.importCards(tx, request.params.set, rows));
    },
  });

  app.post('/cardsets/:set/save', {
    onRequest: guard,
    bodyLimit: MAX_IMPORT_BYTES,
    schema: {
      operationId: 'saveSet',
      summary: "Change a set's cards, contracts and overrides together, all or nothing",
      params: ofSet,
      body: api.saveRequest,
      response: {
        200: api.saved,
        409: failure('The set is at another revision, or a contract of that name differs.'),
      },
    },
    async handler({ params, body }) {
      const rows = await cards.checkCardTexts(body.cards);
      return store.write((tx) => cards.saveSet(tx, params.set, body, rows));
    },
  });
}

function addSetRoutes(scope: FastifyInstance, { store }: Services, guard: Guard, fitter: Fitter): void {
  const app = scope.withTypeProvider<ZodTypeProvider>();
  const response = { 200: api.cardSet };

  app.get('/cardsets', {
    schema: { operationId: 'listSets', summary: 'List the card sets', response: { 200: api.cardSetList } },
    handler: () => sets.listSets(store.db),
  });

  app.get('/cardsets/:set', {
    schema: {
      operationId: 'getSet',
      summary: "A set's default contract, its revision, and its players' overrides",
      params: ofSet,
      response,
    },
    handler: ({ params }) => store.snapshot((tx) => sets.describeSet(tx, params.set)),
  });

  app.put('/cardsets/:set', {
    onRequest: guard,
    schema: {
      operationId: 'putSet',
      summary: 'Make a set, or change its default contract; no card changes',
      params: ofSet,
      body: api.contractChoice,
      response,
    },
    handler: ({ params, body }) => store.write((tx) => sets.chooseDefault(tx, params.set, body.contract)),
  });

  app.delete('/cardsets/:set', {
    onRequest: guard,
    schema: {
      operationId: 'deleteSet',
      summary: 'Delete a set with its cards and overrides',
      params: ofSet,
      response: DELETED,
    },
    async handler({ params }, reply) {
      await store.write((tx) => sets.deleteSet(tx, params.set));
      reply.code(204);
    },
  });

  app.put('/cardsets/:set/overrides/:player', {
    onRequest: guard,
    schema: {
      operationId: 'putOverride',
      summary: 'Give a player a contract of their own; no card changes',
      params: ofPlayer,
      body: api.contractChoice,
      response,
    },
    handler: ({ params, body }) =>
      store.write((tx) => sets.changeOverride(tx, params.set, params.player, body.contract)),
  });

  app.delete('/cardsets/:set/overrides/:player', {
    onRequest: guard,
    schema: {
      operationId: 'deleteOverride',
      summary: "Return a player to the set's default contract",
      params: ofPlayer,
      response,
    },
    handler: ({ params }) => store.write((tx) => sets.changeOverride(tx, params.set, params.player, null)),
  });

  app.get('/cardsets/:set/rebuild', {
    onRequest: guard,
    schema: {
      operationId: 'previewRebuild',
      summary: 'What fitting every card again from its raw chances would change; nothing is stored',
      params: ofSet,
      response: { 200: api.rebuild },
    },
    handler: async ({ params }) => (await planRebuild(store, fitter, params.set)).report,
  });

  app.post('/cardsets/:set/rebuild', {
    onRequest: guard,
    schema: {
      operationId: 'rebuild',
      summary: 'Make exactly the changes that were previewed',
      params: ofSet,
      body: api.rebuildRequest,
      response: { 200: api.rebuild, 409: failure('The changes would no longer be those of the preview.') },
    },
    handler: ({ params, body }) => applyRebuild(store, fitter, params.set, body.plan),
  });
}

function addContractRoutes(scope: FastifyInstance, { store }: Services, guard: Guard): void {
  const app = scope.withTypeProvider<ZodTypeProvider>();
  // A copy has no name, so it is written out: clients of the first release follow a `$ref` only at the top.
  const listed = z.object({
    name: z.string(),
    builtIn: z.boolean(),
    contract: contractSchema.safeExtend({}),
  });
  const oneContract = answer('The contract.', contractSchema);

  scope.get('/contracts', {
    schema: {
      operationId: 'listContracts',
      summary: 'List the built-in and the saved contracts',
      response: { 200: z.object({ contracts: z.array(listed) }) },
    },
    async handler() {
      const all = [...contractNames.map(builtInContract), ...(await contracts.savedContracts(store.db))];
      return {
        contracts: all.map((contract, at) => ({
          name: contract.name,
          builtIn: at < contractNames.length,
          contract,
        })),
      };
    },
  });

  app.get('/contracts/:name', {
    schema: {
      operationId: 'getContract',
      summary: 'A contract, as `--contract` takes it from a file',
      params: ofContract,
      response: { 200: oneContract },
    },
    handler: ({ params }) => contracts.findContract(store.db, params.name),
  });

  app.put('/contracts/:name', {
    onRequest: guard,
    validatorCompiler: leaveBody,
    schema: {
      operationId: 'putContract',
      summary: 'Save a custom contract; no card changes',
      params: ofContract,
      body: contractSchema,
      response: { 200: oneContract, 409: failure('The name is that of a built-in contract.') },
    },
    async handler(request) {
      const [{ name }, value] = [request.params, cards.readJson(bodyText(request))];
      const contract = contracts.asContract(isRecord(value) ? { name, ...value } : value);
      if (contract.name !== name)
        throw refusal('bad-request', "The contract's name must be the one in the address.");
      await store.write((tx) => contracts.saveContract(tx, contract));
      return contract;
    },
  });

  app.delete('/contracts/:name', {
    onRequest: guard,
    schema: {
      operationId: 'deleteContract',
      summary: 'Delete a saved contract',
      params: ofContract,
      response: { ...DELETED, 409: failure('It is built in, or a set or a player uses it.') },
    },
    async handler({ params }, reply) {
      await store.write((tx) => contracts.deleteContract(tx, params.name));
      reply.code(204);
    },
  });
}
