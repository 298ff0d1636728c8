import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { packagePath } from '../../node/paths.ts';
import { makeResource, type Resource, sendResource } from '../http/replies.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

async function readBuilt(...parts: string[]): Promise<Resource | undefined> {
  const file = packagePath('dist/web', ...parts);
  const body = await readFile(file).catch(() => undefined);
  return body && makeResource(TYPES[extname(file)] ?? 'application/octet-stream', body);
}

/** The game, the draft pages, the studio and their scripts and styles. */
export function addPageRoutes(app: FastifyInstance): void {
  const file = (path: string) => async (_: unknown, reply: FastifyReply) => {
    const resource = await readBuilt(path);
    return resource ? sendResource(reply, resource) : reply.callNotFound();
  };
  app.get('/', file('play/index.html'));
  app.get('/licenses.txt', file('licenses.txt'));
  app.get('/draft', file('draft/index.html'));
  app.get('/draft/*', file('draft/index.html'));
  app.get('/studio', file('studio/index.html'));
  app.get('/studio/*', file('studio/index.html'));

  // An asset's name holds a hash of its content, so it can be kept for ever, here and in the browser.
  const assets = new Map<string, Resource>();
  app.get<{ Params: { name: string } }>('/assets/:name', async ({ params: { name } }, reply) => {
    const resource = assets.get(name) ?? (/^\w[\w.-]*$/.test(name) && (await readBuilt('assets', name)));
    if (!resource) return reply.callNotFound();
    assets.set(name, resource);
    return sendResource(reply, resource, true);
  });
}
