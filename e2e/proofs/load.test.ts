import { expect, test } from 'vitest';
import { proveAccounts } from './load/accounts.ts';
import { isFlat, proveEndurance } from './load/endurance.ts';
import { proveNeighbours } from './load/neighbours.ts';
import { expectToHold, quick } from './support/quick.ts';

const timed = false;

test('old and new accounts play alike as their number grows', async (context) => {
  const size = { sizes: [50, 500], players: 10, seconds: 1, timed };
  expectToHold(context, await proveAccounts(quick('sqlite'), size));
});

test('steady players meet no limit, and their books balance', async (context) => {
  expectToHold(context, await proveEndurance(quick('sqlite'), { players: 100, seconds: 3, timed }));
});

test('memory counts as flat through warming up and jitter, and not through a leak', () => {
  expect(isFlat([150, 200, 210, 195, 205])).toBe(true);
  expect(isFlat([200, 210, 220, 230, 240])).toBe(false);
});

test('a flood of any kind is checked, and no other player is refused or dropped', async (context) => {
  const manners = ['quick commands', 'huge messages', 'pings', 'endless messages', 'requests'];
  expectToHold(context, await proveNeighbours(quick('sqlite'), { players: 10, seconds: 0, manners, timed }));
});
