import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { createGzip, gzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import { digest } from '../ids.ts';

/** A body that many will ask for, compressed and tagged once. */
export interface Resource {
  type: string;
  plain: Buffer;
  zipped: Buffer;
  tag: string;
}

export const JSON_TYPE = 'application/json; charset=utf-8';

const tagOf = (body: Buffer | string) => `W/"${digest(body).slice(0, 22)}"`;

export async function makeResource(type: string, body: Buffer | string): Promise<Resource> {
  const plain = Buffer.from(body);
  return { type, plain, zipped: await promisify(gzip)(plain), tag: tagOf(plain) };
}

/** An `immutable` resource has its version in its address; any other is checked at each use. */
export function sendResource(reply: FastifyReply, resource: Resource, immutable = false): FastifyReply {
  if (isCached(reply, resource.tag, immutable)) return reply.code(304).send();
  reply.type(resource.type);
  if (!wantsZipped(reply) || resource.zipped.length >= resource.plain.length)
    return reply.send(resource.plain);
  return reply.header('content-encoding', 'gzip').send(resource.zipped);
}

/** A long body, made no faster than the client reads it. `identity` must differ whenever the body would. */
export function sendPieces(
  reply: FastifyReply,
  type: string,
  identity: string,
  pieces: AsyncIterable<string>,
): FastifyReply {
  if (isCached(reply, tagOf(identity), false)) return reply.code(304).send();
  const plain = Readable.from(pieces, { objectMode: false });
  reply.type(type);
  if (!wantsZipped(reply)) return reply.send(plain);
  // A failure ends both streams, and so reaches the reply.
  return reply.header('content-encoding', 'gzip').send(pipeline(plain, createGzip(), () => {}));
}

/** Says how the body may be kept, and tells whether the client has it already. */
function isCached(reply: FastifyReply, tag: string, immutable: boolean): boolean {
  reply
    .header('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'private, no-cache')
    .header('vary', 'accept-encoding')
    .header('etag', tag);
  return reply.request.headers['if-none-match']?.includes(tag) ?? false;
}

function wantsZipped({ request }: FastifyReply): boolean {
  return /\bgzip\b(?!;q=0(?![.\d]))/.test(request.headers['accept-encoding'] ?? '');
}
