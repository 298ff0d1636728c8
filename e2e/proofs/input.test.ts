import { expect, test } from 'vitest';
import { commandSchema } from '../../src/protocol/socket.ts';
import { DATABASES } from '../support/database.ts';
import { proveFuzz } from './input/fuzz.ts';
import { validCommands } from './input/messages.ts';
import { expectToHold, quick } from './support/quick.ts';

test.for(DATABASES)(
  'spoilt messages are refused, and touch no other account, on %s',
  async (database, context) => {
    const verdict = await proveFuzz(quick(database), { commands: 800, requests: 400 });
    expectToHold(context, verdict);
    // Or the fuzzer has stopped at the door.
    expect(Object.keys(verdict.figures.outcomes)).toEqual(
      expect.arrayContaining(['ok', 'bad-request', 'not-found', 'stale-step']),
    );
  },
);

test('the fuzzer has a message for every command', () => {
  const state = { decks: [{}], packs: [], stages: [{}], collection: {} };
  expect(Object.keys(validCommands(state, '', {})).sort()).toEqual(
    commandSchema.options.map(({ shape }) => shape.type.value).sort(),
  );
});
