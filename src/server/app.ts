/** The HTTP application: its limits and hooks, and every route. */

import type { ServerOptions as TlsOptions } from 'node:https';
import cookie from '@fastify/cookie';
import Fastify, { type FastifyInstance } from 'fastify';
import { isTooDeep, tooDeep } from './base/errors.ts';
import type { Services } from './features/services.ts';
import { checkOrigin, isTrusted } from './http/callers.ts';
import { addSecurityHeaders } from './http/headers.ts';
import { addLimits, limitUnreadAnswers } from './http/limits.ts';
import { addFailureAnswers, refuseRequest } from './http/replies.ts';
import { WebSocketOnlyRequest } from './http/upgrade.ts';
import { addAccountRoutes } from './routes/account.ts';
import { addCardStoreRoutes } from './routes/card-store.ts';
import { addDraftRoutes } from './routes/drafts.ts';
import { addArtRoutes, addFaceRoutes, addWorldRoutes } from './routes/game.ts';
import { addMonitoringRoutes } from './routes/monitoring.ts';
import { addOperatorRoutes } from './routes/operator.ts';
import { addPageRoutes } from './routes/pages.ts';
import { addRunRoutes } from './routes/runs.ts';
import { addSocketRoute } from './socket/route.ts';

/** Routes that reach the database. A screen of cards asks for a hundred icons, and the operator has a token. */
const COUNTED = /^\/ws|^\/api\/(?!icons|images|operator)/;

/** Anyone may send one, and it is parsed before all else. The operator's token is checked before the body is read. */
const MAX_BODY_BYTES = 16 * 1024;
const MAX_OPERATORS_BODY_BYTES = 256 * 1024;

export async function createApp(services: Services, https: TlsOptions | null): Promise<FastifyInstance> {
  const { options, metrics } = services;
  const http = { IncomingMessage: WebSocketOnlyRequest };
  const app = Fastify({
    ...(https ? { https: { ...https, ...http } } : { http }),
    bodyLimit: MAX_BODY_BYTES,
    frameworkErrors: refuseRequest,
    requestTimeout: 120_000,
    routerOptions: { maxParamLength: 1000 },
    trustProxy: options.trustProxy ? (peer) => isTrusted(options, peer) : false,
  }) as FastifyInstance;

  addFailureAnswers(app, services.log);
  readBodiesAsJson(app);
  await addSecurityHeaders(app);
  await app.register(cookie);
  addLimits(app, services.limits);
  await addSocketRoute(app, services);
  limitUnreadAnswers(app, metrics);
  app.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    if (request.ws || !['GET', 'HEAD'].includes(request.method)) checkOrigin(options, request);
    if (COUNTED.test(request.routeOptions.url ?? '')) await app.limits.requests.spend(request);
  });
  app.addHook('onResponse', async (request, reply) => {
    metrics.requests.inc({ route: request.routeOptions.url ?? 'other', status: reply.statusCode });
  });

  app.addHook('onRoute', (route) => {
    if (/^\/api\/(?:operator|dice)/.test(route.url)) route.bodyLimit ??= MAX_OPERATORS_BODY_BYTES;
  });

  addPageRoutes(app);
  addAccountRoutes(app, services);
  addWorldRoutes(app, services);
  addFaceRoutes(app, services);
  await addArtRoutes(app, services);
  addRunRoutes(app, services);
  await addDraftRoutes(app, services);
  addOperatorRoutes(app, services);
  await addCardStoreRoutes(app, services);

  addMonitoringRoutes(app, services);
  return app;
}

/** Whatever type is named, as by `curl -d`, and even with no body. It is the Origin check that keeps forms out. */
function readBodiesAsJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'ignore');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('*', { parseAs: 'string' }, (request, body, done) => {
    if (isTooDeep(body)) done(tooDeep());
    else if (body === '') done(null, undefined);
    else parse(request, body, done);
  });
}
