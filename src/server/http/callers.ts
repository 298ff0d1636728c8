/** Who a request comes from: its address, the page that sent it, its session cookie and the operator's token. */
import { hostname, networkInterfaces } from 'node:os';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { refusal } from '../base/errors.ts';
import type { ServerOptions } from '../base/options.ts';
import { isOperatorToken } from '../features/operator/token.ts';
import type { Services } from '../features/services.ts';
import { isLoopback, maskAddress, networkOf, parseAddress } from '../sessions/address.ts';
import {
  type Caller,
  type ClientAddress,
  findSession,
  SESSION_LIFE_MS,
  signedOut,
} from '../sessions/sessions.ts';

const PROXY_HEADER =
  /^(?:forwarded|via|x-forwarded-.*|x-original-.*|.*-(?:real|client|connecting)-ip|cdn-loop)$/;

/** Only people at this machine can reach the server, as far as its options show. */
export function isLocalServer({ host, trustProxy, publicUrl }: ServerOptions): boolean {
  return isLoopback(host) && !trustProxy && !publicUrl;
}

export function clientOf({ options, keys }: Services, request: FastifyRequest): ClientAddress {
  // `request.ip` follows X-Forwarded-For only through trusted peers.
  const address = parseAddress(request.ip);
  const showsProxy = Object.keys(request.headers).some((name) => PROXY_HEADER.test(name));
  const local = isLocalServer(options) && !showsProxy && isLoopback(request.hostname);
  const ipLogin = options.ipLogin ?? (local ? 'always' : 'opt-in');

  // A proxy may add no header at all, so a trusted peer, or loopback under a public name, is taken for one too.
  const forwarded = (request.ips?.length ?? 1) > 1;
  const hidden = isTrusted(options, request.ip) || (isLoopback(request.ip) && !isLoopback(request.hostname));
  const mayBeProxy = !forwarded && (showsProxy || hidden);
  return {
    addressHash: keys.hashAddress(address ? maskAddress(address) : 'unknown'),
    ipLogin,
    addressCounts: address !== undefined && (ipLogin === 'always' || !mayBeProxy),
    local,
  };
}

export function isTrusted({ trustProxy = [] }: ServerOptions, peer: string): boolean {
  const address = parseAddress(peer);
  return trustProxy.some((range) => address?.kind() === range[0].kind() && address.match(range));
}

/** Whose allowance a request spends. It lives in memory only. */
export function limitKey(request: FastifyRequest): string {
  const address = parseAddress(request.ip);
  return address ? networkOf(address) : 'unknown';
}

function isOwnName({ host, publicUrl }: ServerOptions, name: string): boolean {
  const machine = hostname().toLowerCase();
  if (
    isLoopback(name) ||
    [host.toLowerCase(), publicUrl?.hostname, machine, `${machine}.local`].includes(name)
  )
    return true;
  const address = parseAddress(name)?.toString();
  const own = () => Object.values(networkInterfaces()).flat();
  return address !== undefined && own().some((entry) => parseAddress(entry?.address)?.toString() === address);
}

const parseUrl = (text: string) => (URL.canParse(text) ? new URL(text) : undefined);

/**
 * Refuses a page of another site, which would otherwise act with the player's cookie or from the player's address.
 * Host is checked against a name that has been pointed at this server. Browsers send Origin with every write and
 * socket, so a client without one is a program, and acts only for itself.
 */
export function checkOrigin(options: ServerOptions, request: FastifyRequest): void {
  const { origin } = request.headers;
  if (origin === undefined) return;
  const page = parseUrl(origin);
  const target = parseUrl(`${page?.protocol ?? 'http:'}//${request.host}`);
  if (page && target && isOwnName(options, target.hostname)) {
    if (page.origin === options.publicUrl?.origin) return;
    const { publicUrl } = options;
    const downgraded = page.hostname === publicUrl?.hostname && page.protocol !== publicUrl.protocol;
    // Another port of this machine is another program's site.
    if (!downgraded && isOwnName(options, page.hostname) && page.port === target.port) return;
  }
  throw refusal(
    'wrong-origin',
    "This page's address is not one that the server knows as its own. Its host can name it with --public-url.",
  );
}

/** The longest that browsers keep a cookie. */
const SIGNED_OUT_LIFE_MS = 400 * 86_400_000;

/** A browser's tabs share one cookie, so a tab may name in `?account=` the account that it is showing. */
export async function findCaller(services: Services, request: FastifyRequest): Promise<Caller | undefined> {
  const session = await findSession(services.store, request.cookies[services.cookieName]);
  const { account = session?.account } = request.query as { account?: unknown };
  if (session && account !== session.account) {
    throw refusal('other-account', 'This browser is now signed in to another account. Reload the page.');
  }
  return session && { session, client: clientOf(services, request) };
}

export async function callerOf(services: Services, request: FastifyRequest): Promise<Caller> {
  const caller = await findCaller(services, request);
  if (!caller) throw signedOut();
  return caller;
}

export function setSessionCookie(
  services: Services,
  reply: FastifyReply,
  value: string,
  lifeMs = SESSION_LIFE_MS,
): void {
  const { protocol, hostname, headers } = reply.request;
  const { publicUrl } = services.options;
  const byPublicUrl = hostname === publicUrl?.hostname || headers.origin === publicUrl?.origin;
  const secure = protocol === 'https' || (publicUrl?.protocol === 'https:' && byPublicUrl);
  reply.setCookie(services.cookieName, value, {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure,
    maxAge: lifeMs / 1000,
  });
}

/** A cookie that opens nothing is left behind, so that no address signs this browser in again. */
export function clearSessionCookie(services: Services, reply: FastifyReply): void {
  setSessionCookie(services, reply, 'signed-out', SIGNED_OUT_LIFE_MS);
}

/** An `onRequest` hook, so that a stranger's body is never read. */
export function operatorOnly({ store, options }: Services): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (token !== undefined) {
      const { wrongTokens } = request.server.limits;
      const right = await isOperatorToken(store, options, token.trim());
      // Past the limit a right token is refused as well, or a guesser could still tell it from the wrong ones.
      await wrongTokens.spend(request);
      if (right) return wrongTokens.refund(request);
    }
    throw refusal('wrong-token', "This needs the operator's token, as `Authorization: Bearer TOKEN`.");
  };
}
