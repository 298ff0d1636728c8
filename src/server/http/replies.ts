/** How HTTP answers are sent: failures, bodies that are cached and compressed, and long ones in pieces. */
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { createGzip, gzip } from 'node:zlib';
import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import type { Failure } from '../../protocol/socket.ts';
import { describeFailure } from '../base/errors.ts';
import { digest } from '../base/ids.ts';
import { type Log, logFault } from '../base/monitoring.ts';

/** Any other code is bad input: 400. */
const STATUSES = new Map([
  ['signed-out', 401],
  ['wrong-key', 401],
  ['wrong-token', 401],
  ['forbidden', 403],
  ['key-needed', 403],
  ['wrong-origin', 403],
  ['not-found', 404],
  ['conflict', 409],
  ['other-account', 409],
  ['old-key', 409],
  ['stale-revision', 409],
  ['request-reused', 409],
  ['rate-limited', 429],
  ['internal', 500],
  ['unavailable', 503],
]);

function send(reply: FastifyReply, error: Failure, status = STATUSES.get(error.code) ?? 400): FastifyReply {
  if (error.retryAfterMs) reply.header('retry-after', Math.ceil(error.retryAfterMs / 1000));
  if (error.code === 'wrong-token') reply.header('www-authenticate', 'Bearer');
  return reply.code(status).type('application/json').send({ error });
}

/** The framework's own refusals, such as a body that is too large or is not JSON. */
export function refuseRequest(
  { statusCode, message }: FastifyError,
  _request: unknown,
  reply: FastifyReply,
): FastifyReply {
  return send(reply, { code: statusCode === 413 ? 'too-large' : 'bad-request', message }, statusCode);
}

/** Every failure has the same body: `{ error: { code, message } }`. */
export function addFailureAnswers(app: FastifyInstance, log: Log): void {
  app.setNotFoundHandler((_, reply) =>
    send(reply, { code: 'not-found', message: 'There is nothing at this address.' }),
  );
  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (error.statusCode && error.statusCode < 500) return refuseRequest(error, request, reply);
    logFault(log, error, `${request.method} ${request.routeOptions.url}`);
    return send(reply, describeFailure(error).error);
  });
}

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

/** An object as JSON. A member that is an async iterable of pages is written as one list, a page at a time. */
export async function* jsonInPieces(members: Record<string, unknown>): AsyncGenerator<string> {
  for (const [at, [name, value]] of Object.entries(members).entries()) {
    yield `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`;
    if (Symbol.asyncIterator in Object(value)) yield* listInPieces(value as AsyncIterable<unknown[]>);
    else yield JSON.stringify(value);
  }
  yield '}';
}

async function* listInPieces(pages: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const page of pages) {
    if (page.length === 0) continue;
    yield separator + page.map((item) => JSON.stringify(item)).join();
    separator = ',';
  }
  yield ']';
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
