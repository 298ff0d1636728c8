/** The routes under `/api/drafts`. A draft's id is hard to guess, and whoever has it may read its cards and its log. */
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { formatOf } from '../../draft/setup.ts';
import { MAX_UPLOAD_BYTES, type MyDrafts } from '../../protocol/draft.ts';
import { identifier } from '../../protocol/fields.ts';
import { check, refusal } from '../base/errors.ts';
import { checkMayHost, createDraft, deleteDraft, listDrafts, logOf } from '../features/drafts/hosting.ts';
import type { Services } from '../features/services.ts';
import { callerOf, findCaller, limitKey } from '../http/callers.ts';
import { JSON_TYPE, makeResource, type Resource, sendResource } from '../http/replies.ts';

/** Uploads that are being received or are waiting to be read. */
const MAX_HELD_BYTES = { address: 2 * MAX_UPLOAD_BYTES, all: 8 * MAX_UPLOAD_BYTES };
const MAX_CACHED_BYTES = 32 * 2 ** 20;

const idOf = ({ params }: FastifyRequest) => check(z.object({ id: identifier }), params).id;

export async function addDraftRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { drafts, options } = services;
  await app.register(async (scope) => addUploadRoute(scope, services));

  app.get('/api/drafts', async (request): Promise<MyDrafts> => {
    const caller = await findCaller(services, request);
    return {
      mayHost: options.maxDrafts > 0,
      drafts: caller ? await listDrafts(services, caller.session) : [],
    };
  });

  app.delete('/api/drafts/:id', async (request) => {
    await deleteDraft(services, (await callerOf(services, request)).session, idOf(request));
    return {};
  });

  // A whole table asks for these at the same moment.
  const resources = new LRUCache<string, Resource, () => unknown>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ plain, zipped }) => plain.length + zipped.length,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: make }) => makeResource(JSON_TYPE, JSON.stringify(make())),
  });

  app.get('/api/drafts/:id/cards', async (request, reply) => {
    const { setup, setupHash } = (await drafts.find(idOf(request))).start;
    return sendResource(reply, await resources.forceFetch(setupHash, { context: () => formatOf(setup) }));
  });

  app.get('/api/drafts/:id/log', async (request, reply) => {
    const room = await drafts.find(idOf(request));
    const key = `${room.start.id} ${room.changedAt}`;
    return sendResource(reply, await resources.forceFetch(key, { context: () => logOf(room) }));
  });
}

/** The body is read only once its sender may host, and is passed on as bytes. */
function addUploadRoute(app: FastifyInstance, services: Services): void {
  const held = new Map<FastifyRequest, { address: string; bytes: number }>();
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.post('/api/drafts', {
    bodyLimit: MAX_UPLOAD_BYTES,
    async onRequest(request, reply) {
      const { session } = await callerOf(services, request);
      await checkMayHost(services, services.store.db, session.account);
      await app.limits.largeRequests.spend(request);
      const address = limitKey(request);
      const bytes = Math.min(MAX_UPLOAD_BYTES, Number(request.headers['content-length'] ?? MAX_UPLOAD_BYTES));
      const totals = { address: bytes, all: bytes };
      for (const other of held.values()) {
        totals.all += other.bytes;
        if (other.address === address) totals.address += other.bytes;
      }
      if (totals.all > MAX_HELD_BYTES.all || totals.address > MAX_HELD_BYTES.address) {
        throw refusal('unavailable', 'Too many lists are being read just now. Try again in a moment.', {
          retryAfterMs: 5000,
        });
      }
      if (request.socket.destroyed) return;
      held.set(request, { address, bytes });
      reply.raw.once('close', () => request.body || held.delete(request));
    },
    async handler(request, reply) {
      try {
        const { session } = await callerOf(services, request);
        const answer = await createDraft(
          services,
          session,
          (request.body as Buffer | undefined) ?? Buffer.from('{}'),
        );
        return reply.code(201).send(answer);
      } finally {
        held.delete(request);
      }
    },
  });
}
