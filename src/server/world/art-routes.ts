import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { gameFolder } from '../../node/game-folder.ts';
import { ICON_SIZE, loadIcons } from '../../node/icons.ts';
import { makeResource, type Resource, sendResource } from '../http/resource.ts';
import type { Services } from '../services.ts';
import { Recent } from './recent.ts';

/** Icons one at a time, since the set is 6 MB; and the pictures that a host's content names. */
export async function addArtRoutes(app: FastifyInstance, { game, options }: Services): Promise<void> {
  let iconSet: ReturnType<typeof loadIcons> | undefined;
  const icons = new Recent<Promise<Resource>>(2000);
  app.get<{ Params: { file: string } }>('/api/icons/:file', async ({ params: { file } }, reply) => {
    iconSet ??= loadIcons();
    const name = file.replace(/\.svg$/, '');
    const body = (await iconSet).get(name);
    if (!body) return reply.callNotFound();
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${ICON_SIZE} ${ICON_SIZE}">${body}</svg>`;
    return sendResource(reply, await icons.get(name, () => makeResource('image/svg+xml', svg)), true);
  });

  const images = new Set(game.images);
  await app.register(fastifyStatic, { root: gameFolder(options.game), serve: false });
  app.get<{ Params: { '*': string } }>('/api/images/*', ({ params: { '*': path } }, reply) => {
    if (!images.has(path)) return reply.callNotFound();
    // Whatever the file really holds, it must not act as this site when it is opened as a page.
    return reply.header('content-security-policy', 'sandbox').sendFile(path);
  });
}
