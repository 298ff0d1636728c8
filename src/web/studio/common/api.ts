import { CardmillError, type Problem } from '../../../core/errors.ts';

export interface RequestOptions {
  /** Sent as JSON, unless it is a Blob, which says its own type. */
  body?: unknown;
  signal?: AbortSignal | undefined;
  /** The operator's token. */
  bearer?: string;
}

/** Calls this studio's server. A refusal is thrown as a `CardmillError`. */
export async function send(
  method: string,
  path: string,
  { body, signal, bearer }: RequestOptions = {},
): Promise<Response> {
  // A browser would resolve such a name away, and the request would go to another route.
  if (/\/\.\.?(?:\/|$)/.test(path)) {
    throw new CardmillError({
      code: 'bad-name',
      message: "a name of only dots can't stand in an address",
      cure: 'Use another name',
    });
  }
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(path, {
    method,
    signal: signal ?? null,
    headers: {
      // A header can't hold every character that can be pasted.
      ...(bearer && { authorization: `Bearer ${bearer.replace(/[^ -~]/g, '?')}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : ((body as Blob | undefined) ?? null),
  }).catch(() => {
    const cure = 'Check that it is running, and try again';
    throw new CardmillError({ code: 'unreachable', message: 'the server could not be reached', cure });
  });
  if (response.ok) return response;
  if (response.status === 401) {
    const message = "the server doesn't know that token";
    throw new CardmillError({
      code: 'wrong-token',
      message,
      cure: 'It may have been replaced: give the current one',
    });
  }
  const failure: (Problem & { problems?: Problem[] }) | undefined = (await response.json().catch(() => ({})))
    .error;
  const fallback = { code: 'unreachable', message: `the server answered ${response.status}` };
  throw new CardmillError(
    failure?.problems?.length ? failure.problems : failure?.message ? failure : fallback,
  );
}

export async function request<Answer>(
  method: string,
  path: string,
  options?: RequestOptions,
): Promise<Answer> {
  const text = await (await send(method, path, options)).text();
  return text ? JSON.parse(text) : (undefined as Answer);
}
