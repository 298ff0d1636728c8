/**
 * The browser app's HTTP client. A failure is thrown as a `ServerError`.
 *
 *     const world = await request<World>('GET', '/api/game');
 *     await request('POST', '/api/operator/grants', { body, bearer, signal });
 */
import { ServerError, unreachable } from './errors.ts';

export interface RequestOptions {
  /** Sent as JSON, unless it is a Blob, which has its own type. */
  body?: unknown;
  signal?: AbortSignal | undefined;
  /** The operator's token. */
  bearer?: string;
  /** The account that the page shows, for a path with no query. The server refuses if the cookie is now another account's. */
  account?: string;
}

const failure = (code: string, message: string, cure: string) => {
  const error = { code, message, cure };
  return new ServerError({ error });
};

/** For an answer that isn't JSON, such as a download. */
export async function fetchResponse(
  method: string,
  path: string,
  { body, signal, bearer, account }: RequestOptions = {},
): Promise<Response> {
  // A browser would resolve such a name away, and the request would go to another route.
  if (/\/\.\.?(?:\/|$)/.test(path))
    throw failure('bad-name', "a name of only dots can't stand in an address", 'Use another name');
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(account ? `${path}?account=${encodeURIComponent(account)}` : path, {
    method,
    signal: signal ?? null,
    headers: {
      // A header can't hold every character that can be pasted.
      ...(bearer && { authorization: `Bearer ${bearer.replace(/[^ -~]/g, '?')}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : ((body as Blob | undefined) ?? null),
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  if (response.status === 401 && bearer !== undefined) {
    const cure = 'It may have been replaced: give the current one';
    throw failure('wrong-token', "the server doesn't know that token", cure);
  }
  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => undefined);
  throw answer?.error?.message ? new ServerError(answer) : unreachable();
}

export async function request<Answer>(
  method: string,
  path: string,
  options?: RequestOptions,
): Promise<Answer> {
  const response = await fetchResponse(method, path, options);
  try {
    // For the 6 MB of a whole collection, Chromium's `response.json()` takes twice as long.
    const text = new TextDecoder().decode(await response.arrayBuffer());
    return text ? JSON.parse(text) : (undefined as Answer);
  } catch {
    throw unreachable();
  }
}
