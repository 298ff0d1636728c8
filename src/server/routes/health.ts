import type { FastifyInstance } from 'fastify';
import type { Store } from '../database/store.ts';
import { readSetting, writeSetting } from '../database/store.ts';

const PROBE_LIFE_MS = 1000;

/** Two checks, since a restart cures no full disk: only `/healthz` should decide one. */
export function addHealthRoutes(app: FastifyInstance, store: Store): void {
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
