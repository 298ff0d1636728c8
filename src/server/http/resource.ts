import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';

/** A body that many will ask for, compressed and tagged once. */
export interface Resource {
  type: string;
  plain: Buffer;
  zipped: Buffer;
  tag: string;
}

export const JSON_TYPE = 'application/json; charset=utf-8';

export async function makeResource(type: string, body: Buffer | string): Promise<Resource> {
  const plain = Buffer.from(body);
  const tag = `W/"${createHash('sha256').update(plain).digest('base64url').slice(0, 22)}"`;
  return { type, plain, zipped: await promisify(gzip)(plain), tag };
}

/** An `immutable` resource has its version in its address; any other is checked at each use. */
export function sendResource(reply: FastifyReply, resource: Resource, immutable = false): FastifyReply {
  const { headers } = reply.request;
  reply
    .header('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'private, no-cache')
    .header('vary', 'accept-encoding')
    .header('etag', resource.tag);
  if (headers['if-none-match']?.includes(resource.tag)) return reply.code(304).send();
  reply.type(resource.type);
  const wantsZipped = /\bgzip\b(?!;q=0(?![.\d]))/.test(headers['accept-encoding'] ?? '');
  if (!wantsZipped || resource.zipped.length >= resource.plain.length) return reply.send(resource.plain);
  return reply.header('content-encoding', 'gzip').send(resource.zipped);
}
