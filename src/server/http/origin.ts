import { hostname, networkInterfaces } from 'node:os';
import type { FastifyRequest } from 'fastify';
import { isLoopback, parseAddress } from '../accounts/address.ts';
import type { ServerOptions } from '../options.ts';
import { refusal } from '../refusal.ts';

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
