import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { gameFolder } from '../../node/game-folder.ts';
import { makeResource, type Resource, sendResource } from '../http/resource.ts';
import type { Services } from '../services.ts';
import { Recent } from './recent.ts';

interface IconSet {
  width: number;
  height: number;
  icons: Record<string, { body: string; width?: number; height?: number }>;
}

async function readIconSet(): Promise<IconSet> {
  const file = createRequire(import.meta.url).resolve('@iconify-json/game-icons/icons.json');
  return JSON.parse(await readFile(file, 'utf8'));
}

/** Icons one at a time, since the set is 6 MB; and the pictures that a host's content names. */
export async function addArtRoutes(app: FastifyInstance, { game, options }: Services): Promise<void> {
  let iconSet: Promise<IconSet> | undefined;
  const icons = new Recent<Promise<Resource>>(2000);
  app.get<{ Params: { file: string } }>('/api/icons/:file', async ({ params: { file } }, reply) => {
    iconSet ??= readIconSet();
    const set = await iconSet;
    const name = file.replace(/\.svg$/, '');
    if (!Object.hasOwn(set.icons, name)) return reply.callNotFound();
    const { body, width = set.width, height = set.height } = set.icons[name]!;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${body}</svg>`;
    return sendResource(reply, await icons.get(name, () => makeResource('image/svg+xml', svg)), true);
  });

  const images = new Set(game.images);
  await app.register(fastifyStatic, { root: resolve(gameFolder(options.game)), serve: false });
  app.get<{ Params: { '*': string } }>('/api/images/*', ({ params: { '*': path } }, reply) => {
    if (!images.has(path)) return reply.callNotFound();
    // Opened as a page, a host's SVG could otherwise act as this site.
    return reply
      .header('content-security-policy', "default-src 'none'; style-src 'unsafe-inline'; sandbox")
      .sendFile(path);
  });
}
