import { z } from 'zod';
import { version } from '../../../package.json';
import { contractSchema } from '../../dice/contract-file.ts';
import { builtCard } from '../../protocol/dice-store.ts';
import { type Content, type Operation, PARAMETERS, type Parameters, pathParameters } from './operation.ts';

const failure = z.object({
  error: z.object({
    code: z.string(),
    message: z.string().describe('In plain words, fit to show.'),
    problems: z
      .array(
        z.object({
          code: z.string(),
          message: z.string(),
          cure: z.string().optional(),
          line: z.int().optional(),
        }),
      )
      .optional(),
    retryAfterMs: z.number().optional(),
  }),
});

const NAMED = { BuiltCard: builtCard, Contract: contractSchema, Failure: failure };

export function openApiDocument(prefix: string, operations: readonly Operation[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    const path = prefix + operation.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(operation) };
  }
  const description =
    'Keeps built dice cards. It never fits or alters one: what is read back is what was sent.';
  return {
    openapi: '3.1.0',
    info: { title: 'cardmill dice card store', version, description },
    paths,
    components: {
      schemas: Object.fromEntries(Object.entries(NAMED).map(([name, schema]) => [name, jsonSchema(schema)])),
      securitySchemes: { operator: { type: 'http', scheme: 'bearer', description: "The operator's token." } },
    },
  };
}

function describe(operation: Operation): object {
  const { id, summary, access, query = [], takes, answers, conflict } = operation;
  const inPath = pathParameters(operation);
  const parameter = (place: 'path' | 'query') => (name: keyof Parameters) => ({
    name,
    in: place,
    required: place === 'path',
    schema: jsonSchema(PARAMETERS[name]),
  });
  const failures = Object.entries({
    400: (takes || inPath.length > 0) && 'The request is at fault; the message says how.',
    401: access === 'operator' && "The operator's token is missing or wrong.",
    404: inPath.length > 0 && 'There is no such set, card, player or contract.',
    409: conflict,
    413: takes && 'The body is too large.',
    429: access !== 'open' && 'Too many requests, or wrong tokens, from this address.',
    default: 'Any other failure. After a 503 it is safe to try again.',
  }).flatMap(([status, description]) =>
    description ? [[status, { description, ...content({ schema: failure }) }]] : [],
  );
  return {
    operationId: id,
    summary,
    security: access === 'operator' ? [{ operator: [] }] : [],
    parameters: [...inPath.map(parameter('path')), ...query.map(parameter('query'))],
    ...(takes && { requestBody: { required: true, ...content(takes) } }),
    responses: {
      [answers ? (answers.status ?? 200) : 204]: { description: 'Done.', ...(answers && content(answers)) },
      ...Object.fromEntries(failures),
    },
  };
}

function content({ type = 'application/json', schema = z.string() }: Content): object {
  const name = Object.entries(NAMED).find(([, named]) => named === schema)?.[0];
  return {
    content: { [type]: { schema: name ? { $ref: `#/components/schemas/${name}` } : jsonSchema(schema) } },
  };
}

function jsonSchema(schema: z.ZodType): object {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}
