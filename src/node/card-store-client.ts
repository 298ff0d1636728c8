import { CardmillError } from '../core/errors.ts';
import type { Failure } from '../protocol/socket.ts';

export interface StorePlace {
  server: URL;
  set: string;
  token?: string | undefined;
}

interface Sending {
  method: 'PUT' | 'POST';
  type: string;
  body: string;
}

export const pathOfSet = ({ set }: StorePlace): string => `/api/dice/cardsets/${encodeURIComponent(set)}`;

/** Calls a route. Any answer but success is thrown, with the server's own reasons. */
export async function callServer(
  { server, token }: StorePlace,
  path: string,
  sending?: Sending,
): Promise<Response> {
  // The link that the server prints leads to the studio, and is as good an address as any.
  const base = server.origin + server.pathname.replace(/(?:\/studio)?\/*$/, '');
  const response = await fetch(base + path, {
    // The token goes only where it was sent.
    redirect: 'manual',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(sending && { 'content-type': sending.type }),
    },
    ...(sending && { method: sending.method, body: sending.body }),
  }).catch((error) => Promise.reject(unreachable(server, error)));
  if (response.ok) return response;

  const failure: Failure | undefined = (await response.json().catch(() => undefined))?.error;
  if (response.status === 401) {
    const cure =
      "Give the one in the server's CARDMILL_OPERATOR_TOKEN, or in the file operator-token of its data folder";
    throw new CardmillError({
      code: 'wrong-token',
      message: `${server.origin} refused the operator's token`,
      cure,
    });
  }
  if (typeof failure?.message === 'string' && response.status !== 413)
    throw new CardmillError(failure.problems ?? failure);
  const moved = response.headers.get('location');
  const cure =
    response.status === 413
      ? 'Push fewer cards at a time, or raise the limit of the proxy in front of the server'
      : `Check the address${moved ? `: it leads on to ${moved}` : ' of the cardmill server'}`;
  throw new CardmillError({ code: 'server', message: `${server.origin} answered ${response.status}`, cure });
}

/** The body of an answer, if it is of the type that the store would send. */
export async function* bodyOf(response: Response, type: string): AsyncGenerator<Uint8Array> {
  const server = new URL(response.url);
  if (!response.headers.get('content-type')?.startsWith(type)) {
    const message = `${server.origin} did not answer as a card store does`;
    throw new CardmillError({ code: 'server', message, cure: 'Check the address of the cardmill server' });
  }
  try {
    yield* response.body as unknown as AsyncIterable<Uint8Array>;
  } catch (error) {
    throw unreachable(server, error as Error);
  }
}

function unreachable(server: URL, error: Error): CardmillError {
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  return new CardmillError({
    code: 'unreachable',
    message: `the connection to ${server.origin} failed (${code ?? message})`,
    cure: 'Check that the server is running there; it is safe to try again',
  });
}
