/** The operator's routes, under `/api/operator`. */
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
  retrySchema,
} from '../../protocol/operator.ts';
import { check } from '../base/errors.ts';
import {
  describeAvailability,
  previewAvailability,
  resetAvailability,
  resetPackTypes,
  setAvailability,
  setPackType,
} from '../features/operator/catalogue.ts';
import {
  grantForIncident,
  listIncidents,
  readIncident,
  resolveIncident,
  retryIncident,
} from '../features/operator/incidents.ts';
import { grant } from '../features/operator/players.ts';
import { observedPulls } from '../features/operator/pulls.ts';
import { replaceOperatorToken } from '../features/operator/token.ts';
import { listActs, type Operator } from '../features/operator-log.ts';
import type { Services } from '../features/services.ts';
import { operatorOnly } from '../http/callers.ts';

type Named = { Params: { id: string } };

const pullsQuerySchema = z.object({ type: identifier.optional() });

export function addOperatorRoutes(root: FastifyInstance, services: Services): void {
  const { store, options } = services;
  const { db } = store;
  const operator: Operator = { ...services, via: 'route' };
  const catalogue = () => services.catalogue.current(db);
  const changesOf = (body: unknown) => check(availabilitySchema, body).changes;

  async function overview(): Promise<Overview> {
    const counts = await db.get<Pick<Overview, 'accounts' | 'openIncidents'>>`select
      (select count(*) from accounts) as accounts,
      (select count(*) from incidents where resolved_at is null) as "openIncidents"`;
    return {
      database: store.kind,
      tokenFromEnvironment: Boolean(options.operatorToken),
      ...counts!,
    };
  }

  async function routes(app: FastifyInstance): Promise<void> {
    app.addHook('onRequest', operatorOnly(services));

    app.get('/', overview);
    app.post('/token', async () => ({ token: await replaceOperatorToken(store, options, 'route') }));
    app.get('/acts', ({ query }) => listActs(db, check(pageQuerySchema, query)));
    app.post('/grants', ({ body }) => grant(operator, check(grantSchema, body)));

    app.get('/incidents', ({ query }) => listIncidents(db, check(incidentsQuerySchema, query)));
    app.get<Named>('/incidents/:id', async ({ params }) => ({ incident: await readIncident(db, params.id) }));
    app.post<Named>('/incidents/:id/retry', ({ params, body }) =>
      retryIncident(operator, params.id, check(retrySchema, body ?? {}).note),
    );
    app.post<Named>('/incidents/:id/grant', ({ params, body = {} }) =>
      grantForIncident(operator, params.id, check(incidentGrantSchema, body).pack),
    );
    app.post<Named>('/incidents/:id/resolve', async ({ params, body = {} }) => ({
      incident: await resolveIncident(operator, params.id, check(resolveSchema, body).note),
    }));

    app.get('/availability', async () => describeAvailability(await catalogue()));
    app.post('/availability', ({ body }) => setAvailability(operator, changesOf(body)));
    app.post('/availability/preview', async ({ body }) =>
      previewAvailability(await catalogue(), changesOf(body)),
    );
    app.delete('/availability', () => resetAvailability(operator));

    app.get('/packs', async () => ({ packs: [...(await catalogue()).types.values()] }));
    app.put<Named>('/packs/:id', async ({ params, body }) => ({
      pack: await setPackType(operator, params.id, check(packTypeSchema, body)),
    }));
    app.delete<Named>('/packs/:id', async ({ params }) => ({
      packs: await resetPackTypes(operator, params.id),
    }));
    app.delete('/packs', async () => ({ packs: await resetPackTypes(operator) }));
    app.get('/pulls', async ({ query }) =>
      observedPulls(db, await catalogue(), check(pullsQuerySchema, query).type),
    );
  }

  root.register(routes, { prefix: '/api/operator' });
}
