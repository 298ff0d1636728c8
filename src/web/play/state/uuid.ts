import { freshSeed } from '../../../core/random.ts';

/** `crypto.randomUUID` is missing on plain HTTP under a host name. */
export function uuid(): string {
  return freshSeed(16).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}
