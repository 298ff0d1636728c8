/** Internet addresses: reading them as proxies write them, and the parts that limits and sign-in go by. */
import ipaddr from 'ipaddr.js';
import type { AddressRange } from '../base/options.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Takes the brackets, port and zone that some proxies add. Mapped IPv4 comes out as IPv4. */
export function parseAddress(text: string | undefined): Address | undefined {
  const bare = (text ?? '')
    .trim()
    .replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
    .replace(/%.*/, '');
  const valid = ipaddr.IPv4.isValidFourPartDecimal(bare) || ipaddr.IPv6.isValid(bare);
  return valid ? ipaddr.process(bare) : undefined;
}

/** `10.0.0.0/8`, or a single address. */
export function parseRange(text: string): AddressRange | undefined {
  const [, start, bits] = /^([^/]+)(?:\/(\d+))?$/.exec(text.trim()) ?? [];
  const address = parseAddress(start);
  if (!address) return undefined;
  const maxBits = address.toByteArray().length * 8;
  return Number(bits ?? maxBits) <= maxBits ? [address, Number(bits ?? maxBits)] : undefined;
}

export function isLoopback(host: string | undefined): boolean {
  return /(?:^|\.)localhost\.?$/i.test(host ?? '') || parseAddress(host)?.range() === 'loopback';
}

/** One subscriber, for rate limits: an IPv4 address, or an IPv6 /64. */
export function networkOf(address: Address): string {
  return address.toByteArray().slice(0, 8).join('.');
}

/** The part of an address that is hashed: IPv4 without its second block, or an IPv6 /64. */
export function maskAddress(address: Address): string {
  const bytes = address.toByteArray();
  return address.kind() === 'ipv4' ? `4:${bytes[0]}.${bytes[2]}.${bytes[3]}` : `6:${networkOf(address)}`;
}
