import Fastify from 'fastify';
import { addSecurityHeaders } from './http/headers.ts';
import { addPageRoutes } from './http/pages.ts';

export async function startServer(options: { host: string; port: number }) {
  const app = Fastify();
  await addSecurityHeaders(app);
  addPageRoutes(app);
  app.get('/healthz', () => ({ ok: true }));
  return { url: await app.listen(options), close: () => app.close() };
}
