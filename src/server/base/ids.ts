/** Ids, random tokens and hashes. */
import { createHash, randomBytes, randomUUID } from 'node:crypto';

let lastTick = 0;

/** A version 7 UUID. They sort by time, so new rows go at the end of an index, and lists need no other order. */
export function newId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 4096);
  const hex = lastTick.toString(16).padStart(15, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-7${hex.slice(12)}${randomUUID().slice(18)}`;
}

/** 256 random bits, as text. */
export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** What is stored in place of a token. A token is too random to guess, so the hash needs no salt or stretching. */
export function digest(text: string | Buffer): string {
  return createHash('sha256').update(text).digest('base64url');
}
