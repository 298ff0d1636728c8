import { expect, test } from 'vitest';
import { DATABASES } from '../support/database.ts';
import { proveFuzz } from './input/fuzz.ts';
import { expectToHold, quick } from './support/quick.ts';

test.for(DATABASES)(
  'spoilt messages are refused, and touch no other account, on %s',
  async (database, context) => {
    const verdict = await proveFuzz(quick(database), { commands: 500, requests: 400 });
    expectToHold(context, verdict);
    // Or the fuzzer has stopped at the door.
    expect(Object.keys(verdict.figures.outcomes)).toEqual(
      expect.arrayContaining(['ok', 'bad-request', 'not-found', 'stale-step']),
    );
  },
);
