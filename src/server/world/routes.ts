import type { FastifyInstance, FastifyReply } from 'fastify';
import { oddsQuerySchema } from '../../protocol/world.ts';
import { JSON_TYPE, makeResource, type Resource, sendResource } from '../http/resource.ts';
import { limitKey } from '../http/visitor.ts';
import { check } from '../refusal.ts';
import type { Services } from '../services.ts';
import { describeStage, describeWorld } from './describe.ts';
import { describeOdds } from './odds.ts';
import { Recent } from './recent.ts';
import type { Stock } from './stock.ts';

export function addWorldRoutes(app: FastifyInstance, services: Services): void {
  const currentStock = () => services.stock.current(services.store.db);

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
    if (!all && stock.isReady(terms)) {
      return sendShared(reply, stock, `odds ${terms.near} ${type}`, () => describeOdds(stock, terms));
    }
    await app.limits.costlyReads.spend(request);
    const describe = () => makeResource(JSON_TYPE, JSON.stringify(describeOdds(stock, terms, all)));
    return sendResource(reply, await services.turns.take(limitKey(request), describe));
  });
}
