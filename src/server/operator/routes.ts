import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { identifier } from '../../protocol/fields.ts';
import {
  availabilitySchema,
  grantSchema,
  incidentGrantSchema,
  incidentsQuerySchema,
  type Overview,
  packTypeSchema,
  pageQuerySchema,
  resolveSchema,
} from '../../protocol/operator.ts';
import { operatorOnly } from '../http/operator-guard.ts';
import { check } from '../refusal.ts';
import type { Services } from '../services.ts';
import { type Desk, listActs } from './acts.ts';
import {
  describeAvailability,
  previewAvailability,
  resetAvailability,
  setAvailability,
} from './availability.ts';
import { grant } from './grants.ts';
import {
  grantForIncident,
  listIncidents,
  readIncident,
  resolveIncident,
  retryIncident,
} from './incidents.ts';
import { resetPackTypes, setPackType } from './pack-types.ts';
import { observedPulls } from './pulls.ts';
import { replaceOperatorToken } from './token.ts';

type Named = { Params: { id: string } };

const pullsQuerySchema = z.object({ type: identifier.optional() });

export function addOperatorRoutes(root: FastifyInstance, services: Services): void {
  const { store, options } = services;
  const { db } = store;
  const desk: Desk = { ...services, via: 'route' };
  const stock = () => services.stock.current(db);
  const changesOf = (body: unknown) => check(availabilitySchema, body).changes;

  async function overview(): Promise<Overview> {
    const count = db.fn.countAll<number>().as('count');
    const accounts = await db.selectFrom('accounts').select(count).executeTakeFirstOrThrow();
    const open = await db
      .selectFrom('incidents')
      .select(count)
      .where('resolved_at', 'is', null)
      .executeTakeFirstOrThrow();
    return {
      database: store.kind,
      tokenFromEnvironment: Boolean(options.operatorToken),
      accounts: accounts.count,
      openIncidents: open.count,
    };
  }

  async function routes(app: FastifyInstance): Promise<void> {
    app.addHook('onRequest', operatorOnly(services));

    app.get('/', overview);
    app.post('/token', async () => ({ token: await replaceOperatorToken(store, options, 'route') }));
    app.get('/acts', ({ query }) => listActs(db, check(pageQuerySchema, query)));
    app.post('/grants', ({ body }) => grant(desk, check(grantSchema, body)));

    app.get('/incidents', ({ query }) => listIncidents(db, check(incidentsQuerySchema, query)));
    app.get<Named>('/incidents/:id', async ({ params }) => ({ incident: await readIncident(db, params.id) }));
    app.post<Named>('/incidents/:id/retry', ({ params }) => retryIncident(desk, params.id));
    app.post<Named>('/incidents/:id/grant', ({ params, body = {} }) =>
      grantForIncident(desk, params.id, check(incidentGrantSchema, body).pack),
    );
    app.post<Named>('/incidents/:id/resolve', async ({ params, body = {} }) => ({
      incident: await resolveIncident(desk, params.id, check(resolveSchema, body).note),
    }));

    app.get('/availability', async () => describeAvailability(await stock()));
    app.post('/availability', ({ body }) => setAvailability(desk, changesOf(body)));
    app.post('/availability/preview', async ({ body }) =>
      previewAvailability(await stock(), changesOf(body)),
    );
    app.delete('/availability', () => resetAvailability(desk));

    app.get('/packs', async () => ({ packs: [...(await stock()).types.values()] }));
    app.put<Named>('/packs/:id', async ({ params, body }) => ({
      pack: await setPackType(desk, params.id, check(packTypeSchema, body)),
    }));
    app.delete<Named>('/packs/:id', async ({ params }) => ({ packs: await resetPackTypes(desk, params.id) }));
    app.delete('/packs', async () => ({ packs: await resetPackTypes(desk) }));
    app.get('/pulls', async ({ query }) =>
      observedPulls(db, await stock(), check(pullsQuerySchema, query).type),
    );
  }

  root.register(routes, { prefix: '/api/operator' });
}
