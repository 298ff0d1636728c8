import { expect } from 'vitest';
import { SMALL_GAME } from '../../server/support.ts';
import type { Setting, Verdict } from './site.ts';

/** The setting of a proof's quick version. */
export const quick = (database): Setting => ({ database, seed: 'quick', game: SMALL_GAME });

export function expectToHold({ skip }, { failures, skipped }: Verdict): void {
  skip(skipped !== undefined, skipped);
  expect(failures).toEqual([]);
}
