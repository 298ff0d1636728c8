import type { FastifyInstance, FastifyReply } from 'fastify';
import { cardNumber } from '../../game/card-number.ts';
import { cardsQuerySchema, oddsQuerySchema } from '../../protocol/world.ts';
import { callerOf } from '../http/caller.ts';
import { JSON_TYPE, makeResource, type Resource, sendResource } from '../http/resource.ts';
import { readCollection } from '../play/collection.ts';
import { check, refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { describeStage, describeWorld, facesJson } from './describe.ts';
import { describeOdds } from './odds.ts';
import { Recent } from './recent.ts';
import type { Stock } from './stock.ts';

const LONGEST_RANGE = 2000;

export function addWorldRoutes(app: FastifyInstance, services: Services): void {
  const currentStock = () => services.stock.current(services.store.db);
  const sendJson = async (reply: FastifyReply, json: string) =>
    sendResource(reply, await makeResource(JSON_TYPE, json));

  // These answers hold for as long as their stock does.
  const answers = new WeakMap<Stock, Recent<Promise<Resource>>>();
  async function sendShared(reply: FastifyReply, stock: Stock, key: string, describe: () => object) {
    if (!answers.has(stock)) answers.set(stock, new Recent(300));
    return sendResource(
      reply,
      await answers.get(stock)!.get(key, () => makeResource(JSON_TYPE, JSON.stringify(describe()))),
    );
  }

  app.get('/api/game', async (_, reply) => {
    const stock = await currentStock();
    return sendShared(reply, stock, 'game', () => describeWorld(stock));
  });

  app.get<{ Params: { id: string } }>('/api/stages/:id', async ({ params: { id } }, reply) => {
    const stock = await currentStock();
    return sendShared(reply, stock, `stage ${id}`, () => describeStage(stock, id));
  });

  app.get<{ Params: { type: string } }>('/api/packs/:type/odds', async (request, reply) => {
    const { near, all } = check(oddsQuerySchema, request.query);
    const stock = await currentStock();
    const { type } = request.params;
    // A pack may have outlived its type, and a type may be tried before it is added.
    const terms =
      near === undefined ? stock.typeOf(type) : { type, name: stock.types.get(type)?.name ?? type, near };
    if (all || !stock.isReady(terms)) await app.limits.costlyReads.spend(request);
    if (all) return sendJson(reply, JSON.stringify(describeOdds(stock, terms, true)));
    return sendShared(reply, stock, `odds ${terms.near} ${type}`, () => describeOdds(stock, terms));
  });

  app.get('/api/cards', async (request, reply) => {
    const { numbers, from = 1, to = 0 } = check(cardsQuerySchema, request.query);
    const length = to - from + 1;
    if (!numbers && (length < 1 || length > LONGEST_RANGE)) {
      throw refusal(
        'bad-request',
        `Give numbers=00001,00002 or a range of up to ${LONGEST_RANGE}, such as from=1&to=100.`,
      );
    }
    if (!numbers && length > 500) await app.limits.costlyReads.spend(request);
    const wanted = numbers ?? Array.from({ length }, (_, at) => cardNumber(from + at));
    return sendJson(reply, facesJson(await currentStock(), wanted));
  });

  app.get('/api/collection/cards', async (request, reply) => {
    const { session } = await callerOf(services, request);
    await app.limits.costlyReads.spend(request);
    const owned = await readCollection(services.store.db, session.account);
    return sendJson(reply, facesJson(await currentStock(), Object.keys(owned)));
  });
}
