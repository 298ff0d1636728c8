import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import type { Failure } from '../../protocol/answers.ts';
import { type Log, logFault } from '../log.ts';
import { describeFailure } from '../refusal.ts';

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
