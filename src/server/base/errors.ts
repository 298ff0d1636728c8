/** How the server says no. Throw `refusal(code, message)` for bad input; `describeFailure` makes the answer. */
import type { z } from 'zod';
import { CardmillError } from '../../core/errors.ts';
import type { Failed, Failure } from '../../protocol/socket.ts';

type Details = Omit<Failure, 'code' | 'message'> & Omit<Failed, 'ok' | 'error'>;

/** Bad input, with what else the client should be told. */
class Refusal extends CardmillError {
  readonly details: Details;

  constructor(code: string, message: string, details: Details) {
    super({ code, message });
    this.details = details;
  }
}

/** The database failed, whatever was asked of it. */
export class DatabaseFault extends Error {
  override readonly name = 'DatabaseFault';
  /** The driver's own, such as `SQLITE_FULL` or `ECONNREFUSED`. */
  readonly code: string;

  constructor(cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(message || code, { cause });
    this.code = code ?? '';
  }
}

export function refusal(code: string, message: string, details: Details = {}): CardmillError {
  return new Refusal(code, message, details);
}

/** Refuses for each of these reasons, under the code of the first. */
export function refusalFor(problems: NonNullable<Failure['problems']>): CardmillError {
  return refusal(problems[0]!.code, new CardmillError(problems).message, { problems });
}

export function check<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': ').slice(0, 300));
  throw refusal('bad-request', faults.join('; '));
}

/** What the client is told of any error. A fault of the server's own gives nothing away. */
export function describeFailure(error: unknown): Omit<Failed, 'ok'> {
  if (error instanceof Refusal) {
    const { problems, reference, retryAfterMs, ...beside } = error.details;
    return {
      error: { code: error.code, message: error.message, problems, reference, retryAfterMs },
      ...beside,
    };
  }
  if (error instanceof CardmillError) {
    return { error: { code: error.code, message: error.message, problems: error.problems.slice(0, 100) } };
  }
  if (error instanceof DatabaseFault) {
    const message = "The server can't use its database just now. It is safe to try again in a moment.";
    return { error: { code: 'unavailable', message, retryAfterMs: 1000 } };
  }
  return { error: { code: 'internal', message: 'Something went wrong in the server, and has been logged.' } };
}

const MAX_DEPTH = 32;

/** Asked before JSON is parsed, since a message of nothing but brackets costs as much as a thousand moves. */
export function isTooDeep(json: string): boolean {
  let depth = 0;
  let inText = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inText = !inText;
    else if (character === '\\') at++;
    else if (inText) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

export const tooDeep = () =>
  refusal('bad-request', `JSON may be nested ${MAX_DEPTH} deep, and this is deeper.`);
