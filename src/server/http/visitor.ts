import type { FastifyRequest } from 'fastify';
import { blurred, isLoopback, networkOf, parseAddress } from '../accounts/address.ts';
import type { Visitor } from '../accounts/visitor.ts';
import type { ServerOptions } from '../options.ts';
import type { Services } from '../services.ts';

const PROXY_HEADER =
  /^(?:forwarded|via|x-forwarded-.*|x-original-.*|.*-(?:real|client|connecting)-ip|cdn-loop)$/;

/** Only people at this machine can reach the server, as far as its options show. */
export function isLocalServer({ host, trustProxy, publicUrl }: ServerOptions): boolean {
  return isLoopback(host) && !trustProxy && !publicUrl;
}

export function visitorOf({ options, keys }: Services, request: FastifyRequest): Visitor {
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
    addressHash: keys.hashAddress(address ? blurred(address) : 'unknown'),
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
