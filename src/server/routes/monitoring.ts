/** The routes that a host's monitoring asks: health, readiness and metrics. */

import type { FastifyInstance } from 'fastify';
import { readSetting, writeSetting } from '../database/store.ts';
import type { Services } from '../features/services.ts';
import { clientOf, operatorOnly } from '../http/callers.ts';

const PROBE_LIFE_MS = 1000;

export function addMonitoringRoutes(app: FastifyInstance, services: Services): void {
  const { store, metrics } = services;
  app.get('/metrics', async (request, reply) => {
    if (!clientOf(services, request).local) await operatorOnly(services)(request);
    return reply.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });

  // There are two checks because a restart doesn't cure a full disk. Only this one should lead to a restart.
  app.get('/healthz', async () => {
    await readSetting(store.db, 'installation');
    return { ok: true };
  });

  // Anyone may ask, so all who do within a second share one commit.
  let probe: Promise<void> | undefined;
  app.get('/readyz', async () => {
    probe ??= store
      .write((tx) => writeSetting(tx, 'probe', String(Date.now())))
      .finally(() => setTimeout(() => (probe = undefined), PROBE_LIFE_MS).unref());
    await probe;
    return { ok: true };
  });
}
