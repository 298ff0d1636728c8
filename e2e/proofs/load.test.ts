import { expect, test } from 'vitest';
import { proveAccounts } from './load/accounts.ts';
import { isFlat, proveEndurance } from './load/endurance.ts';
import { proveNeighbours } from './load/neighbours.ts';
import { expectToHold, quick } from './support/quick.ts';

const timed = false;

test('no command of ordinary play reads a whole table, so none costs more as the accounts grow', async (context) => {
  const size = { sizes: [20], players: 10, commands: 150, seconds: 0, timed };
  expectToHold(context, await proveAccounts(quick('sqlite'), size));
});

test('a missing index is caught', async () => {
  const size = { sizes: [2], players: 2, commands: 1, seconds: 0, timed, dropIndex: 'packs_by_account' };
  expect((await proveAccounts(quick('sqlite'), size)).failures).toContainEqual(
    expect.stringMatching(/^SCAN packs/),
  );
});

test('steady players meet no limit, and their books balance', async (context) => {
  expectToHold(context, await proveEndurance(quick('sqlite'), { players: 100, seconds: 3, timed }));
});

test('memory counts as flat through warming up and jitter, and not through a leak', () => {
  expect(isFlat([150, 200, 210, 195, 205])).toBe(true);
  expect(isFlat([200, 210, 220, 230, 240])).toBe(false);
});

test('a flood of any kind is checked, and no other player is refused or dropped', async (context) => {
  const floods = ['quick commands', 'huge messages', 'pings', 'endless messages', 'requests'];
  expectToHold(context, await proveNeighbours(quick('sqlite'), { players: 10, seconds: 0, floods, timed }));
});
