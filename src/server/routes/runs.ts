/** The cards, packs and stakes that runs are played with. They are the same for everyone, and need no session. */
import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import { runGuide } from '../../game/run/packs.ts';
import { identifier } from '../../protocol/fields.ts';
import { check, refusal } from '../base/errors.ts';
import { loadSet } from '../features/runs/live-run.ts';
import type { Services } from '../features/services.ts';
import { JSON_TYPE, makeResource, type Resource, sendResource } from '../http/replies.ts';

export function addRunRoutes(app: FastifyInstance, { store, runSet }: Services): void {
  const guides = new LRUCache<string, Promise<Resource>>({ max: 8 });
  app.get<{ Params: { version: string } }>('/api/runs/sets/:version', async ({ params }, reply) => {
    const version = check(identifier, params.version);
    if (!guides.has(version)) {
      const current = await runSet();
      const set = current?.version === version ? current : await loadSet(store.db, version);
      if (!set) throw refusal('not-found', 'There is no such set.');
      guides.set(version, makeResource(JSON_TYPE, JSON.stringify(runGuide(set))));
    }
    return sendResource(reply, await guides.get(version)!);
  });
}
