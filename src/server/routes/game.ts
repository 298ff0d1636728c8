/** The game's content over HTTP: stages, odds, cards as the browser shows them, icons and pictures. */

import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { cardNumber, cardStats } from '../../game/cards.ts';
import type { CardNumber, GameCard } from '../../game/model.ts';
import { cardRating } from '../../game/power.ts';
import { gameFolder } from '../../node/game-folder.ts';
import { ICON_SIZE, loadIcons } from '../../node/icons.ts';
import {
  type CardFace,
  cardsQuerySchema,
  oddsQuerySchema,
  type StageDetail,
  type World,
} from '../../protocol/world.ts';
import { check, refusal } from '../base/errors.ts';
import { inChunks } from '../database/sql.ts';
import { type PackCatalogue, termsOf } from '../features/catalogue.ts';
import { readCollection } from '../features/ledger.ts';
import { describeOdds } from '../features/odds.ts';
import type { Services } from '../features/services.ts';
import { callerOf, limitKey } from '../http/callers.ts';
import {
  JSON_TYPE,
  jsonInPieces,
  makeResource,
  type Resource,
  sendPieces,
  sendResource,
} from '../http/replies.ts';

function describeWorld(catalogue: PackCatalogue): World {
  const { title, version, colours, ranges, rules, deckRules, regions, cards, stages, relics, shop } =
    catalogue.game;
  return {
    title,
    version,
    colours,
    ranges,
    cards: cards.size,
    rules,
    deckRules,
    regions,
    stages: Array.from(stages.keys(), (stageId) => {
      const stage = describeStage(catalogue, stageId);
      const { id, name, icon, image, boss, blurb, hp } = stage.monster;
      return { ...stage, monster: { id, name, icon, image, boss, blurb, hp } };
    }),
    relics: Array.from(relics.values(), ({ triggers: _, ...relic }) => relic),
    shop: {
      currency: shop.currency,
      salvage: shop.salvage,
      offers: [...catalogue.types.values()].flatMap((type) => {
        const pack = termsOf(type);
        // A distance pack's starting number says it all, and the operator may have moved it.
        const description = pack.near ? undefined : catalogue.game.packs.get(pack.type)?.recipe.description;
        return type.price === null ? [] : [{ pack, price: type.price, description }];
      }),
    },
  };
}

function describeStage(catalogue: PackCatalogue, id: string): StageDetail {
  const stage = catalogue.game.stages.get(id);
  if (!stage) throw refusal('not-found', 'There is no such stage.');
  return { ...stage, pack: termsOf(catalogue.typeOf(stage.pack)) };
}

export function addWorldRoutes(app: FastifyInstance, services: Services): void {
  const currentCatalogue = () => services.catalogue.current(services.store.db);

  // These answers hold for as long as their catalogue does.
  const answers = new WeakMap<PackCatalogue, LRUCache<string, Promise<Resource>>>();
  async function sendShared(
    reply: FastifyReply,
    catalogue: PackCatalogue,
    key: string,
    describe: () => object,
  ) {
    if (!answers.has(catalogue)) answers.set(catalogue, new LRUCache({ max: 300 }));
    const cache = answers.get(catalogue)!;
    if (!cache.has(key)) cache.set(key, makeResource(JSON_TYPE, JSON.stringify(describe())));
    return sendResource(reply, await cache.get(key)!);
  }

  app.get('/api/game', async (_, reply) => {
    const catalogue = await currentCatalogue();
    return sendShared(reply, catalogue, 'game', () => describeWorld(catalogue));
  });

  app.get<{ Params: { id: string } }>('/api/stages/:id', async ({ params: { id } }, reply) => {
    const catalogue = await currentCatalogue();
    return sendShared(reply, catalogue, `stage ${id}`, () => describeStage(catalogue, id));
  });

  app.get<{ Params: { type: string } }>('/api/packs/:type/odds', async (request, reply) => {
    const { near, all } = check(oddsQuerySchema, request.query);
    const catalogue = await currentCatalogue();
    const { type } = request.params;
    // A pack may have outlived its type, and a type may be tried before it is added.
    const terms =
      near === undefined
        ? catalogue.typeOf(type)
        : { type, name: catalogue.types.get(type)?.name ?? type, near };
    if (!all && catalogue.isReady(terms)) {
      return sendShared(reply, catalogue, `odds ${terms.near} ${type}`, () => describeOdds(catalogue, terms));
    }
    await app.limits.largeRequests.spend(request);
    const describe = () => makeResource(JSON_TYPE, JSON.stringify(describeOdds(catalogue, terms, all)));
    return sendResource(reply, await services.scheduler.run(limitKey(request), describe));
  });
}

const MAX_RANGE = 2000;
const COSTLY_RANGE = 500;
const FACES_A_PIECE = 200;

export function addFaceRoutes(app: FastifyInstance, services: Services): void {
  const { store, scheduler } = services;

  /** `{ cards: CardFace[] }`. A number that the game doesn't have is left out. */
  async function sendFaces(reply: FastifyReply, sorted: CardNumber[]) {
    const catalogue = await services.catalogue.current(store.db);
    const numbers = sorted.filter((number) => catalogue.game.cards.has(number));
    const facesOf = (some: CardNumber[]) =>
      some.map((number) => faceOf(catalogue, catalogue.game.cards.get(number)!));
    if (numbers.length <= FACES_A_PIECE) {
      return sendResource(reply, await makeResource(JSON_TYPE, JSON.stringify({ cards: facesOf(numbers) })));
    }
    // A whole collection is megabytes, so a long list is made as it is read.
    async function* pages() {
      for (const some of inChunks(numbers, FACES_A_PIECE)) {
        yield await scheduler.run(limitKey(reply.request), () => facesOf(some));
      }
    }
    return sendPieces(reply, JSON_TYPE, `${catalogue.id} ${numbers}`, jsonInPieces({ cards: pages() }));
  }

  app.get('/api/cards', async (request, reply) => {
    const { numbers, from = 1, to = 0 } = check(cardsQuerySchema, request.query);
    if (numbers) return sendFaces(reply, [...new Set(numbers)].sort());
    const length = to - from + 1;
    if (length < 1 || length > MAX_RANGE) {
      const cure = `Give numbers=00001,00002 or a range of up to ${MAX_RANGE}, such as from=1&to=100.`;
      throw refusal('bad-request', cure);
    }
    if (length > COSTLY_RANGE) await app.limits.largeRequests.spend(request);
    const range = Array.from({ length }, (_, at) => cardNumber(from + at));
    return sendFaces(reply, range);
  });

  app.get('/api/collection/cards', async (request, reply) => {
    const { account } = (await callerOf(services, request)).session;
    await app.limits.largeRequests.spend(request);
    const owned = async () => Object.keys(await readCollection(store.db, account)).sort();
    return sendFaces(reply, await scheduler.run(limitKey(request), owned));
  });
}

const faces = new WeakMap<GameCard, CardFace>();

function faceOf(catalogue: PackCatalogue, card: GameCard): CardFace {
  if (!faces.has(card)) {
    const { effects: _effects, trigger: _trigger, ...shown } = card;
    faces.set(card, { ...shown, ...cardStats(card), rating: Math.round(cardRating(card) * 100) / 100 });
  }
  return { ...faces.get(card)!, available: catalogue.isAvailable(card) };
}

/** Icons one at a time, since the set is 6 MB; and the pictures that a host's content names. */
export async function addArtRoutes(app: FastifyInstance, { runSet, game, options }: Services): Promise<void> {
  let iconSet: ReturnType<typeof loadIcons> | undefined;
  const icons = new LRUCache<string, Promise<Resource>>({ max: 2000 });
  app.get<{ Params: { file: string } }>('/api/icons/:file', async ({ params: { file } }, reply) => {
    iconSet ??= loadIcons();
    const name = file.replace(/\.svg$/, '');
    const body = (await iconSet).get(name);
    if (!body) return reply.callNotFound();
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${ICON_SIZE} ${ICON_SIZE}">${body}</svg>`;
    if (!icons.has(name)) icons.set(name, makeResource('image/svg+xml', svg));
    return sendResource(reply, await icons.get(name)!, true);
  });

  // Only a host's own runs have pictures.
  const images = new Set([...game.images, ...((options.game && (await runSet())?.images) || [])]);
  await app.register(fastifyStatic, { root: gameFolder(options.game), serve: false });
  app.get<{ Params: { '*': string } }>('/api/images/*', ({ params: { '*': path } }, reply) => {
    if (!images.has(path)) return reply.callNotFound();
    // Whatever the file really holds, it must not act as this site when it is opened as a page.
    return reply.header('content-security-policy', 'sandbox').sendFile(path);
  });
}
