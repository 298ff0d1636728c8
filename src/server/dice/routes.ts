import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { operatorOnly } from '../http/operator-guard.ts';
import { limitKey } from '../http/visitor.ts';
import { check, refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { cardOperations } from './card-operations.ts';
import { Fitter } from './fitter.ts';
import { openApiDocument } from './openapi.ts';
import { type Operation, PARAMETERS, type Parameters, pathParameters } from './operation.ts';
import { contractOperations, setOperations } from './set-operations.ts';

const PREFIX = '/api/dice';

let document: object | undefined;

const OPERATIONS: Operation[] = [
  ...cardOperations,
  ...setOperations,
  ...contractOperations,
  {
    id: 'getOpenApi',
    method: 'GET',
    path: '/openapi.json',
    summary: 'This document',
    access: 'open',
    answers: { schema: z.looseObject({ openapi: z.string() }) },
    run: async () => (document ??= openApiDocument(PREFIX, OPERATIONS)),
  },
];

export async function addDiceRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const fitter = new Fitter();
  app.addHook('onClose', () => fitter.close());
  const guards = { open: [], limited: [app.limits.costlyReads.spend], operator: [operatorOnly(services)] };

  await app.register(async (scope) => {
    // Within these routes a body stays as its bytes, since parsing it would lose how it was written.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

    for (const operation of OPERATIONS) {
      const { method, path, access, query = [], takes, answers } = operation;
      const names = [...pathParameters(operation), ...query];
      const schema = z.object(Object.fromEntries(names.map((name) => [name, PARAMETERS[name]])));
      scope.route({
        method,
        url: PREFIX + path,
        onRequest: guards[access],
        ...(takes?.mostBytes && { bodyLimit: takes.mostBytes }),
        async handler(request, reply) {
          const parameters = check(schema, { ...(request.query as object), ...(request.params as object) });
          const body = textOf(request.body as Buffer | undefined);
          const run = () =>
            operation.run({ ...(parameters as Parameters), store: services.store, fitter, body, reply });
          // A preview is as costly, but is fitted on another thread.
          const isCostly = access === 'limited' && method === 'GET';
          const result = await (isCostly ? services.turns.take(limitKey(request), run) : run());
          if (!answers) return reply.code(204).send();
          const { status = 200, type = 'application/json' } = answers;
          return reply.code(status).type(`${type}; charset=utf-8`).send(result);
        },
      });
    }
  });
}

function textOf(body: Buffer | undefined): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw refusal(
      'bad-request',
      'The body is not UTF-8. Save the file as UTF-8, or send it with "dice push".',
    );
  }
}
