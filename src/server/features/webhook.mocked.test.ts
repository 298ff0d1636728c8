import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Webhook } from './webhook.ts';

// The real one doesn't follow the fake clock.
vi.mock('node:timers/promises', () => ({
  setTimeout: (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value)),
}));

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The second at which each post is made, for incidents at 0 and at 5 seconds. */
async function postTimes(...answers) {
  const times = [];
  vi.stubGlobal('fetch', async () => {
    times.push(Date.now() / 1000);
    return new Response(null, answers.shift() ?? { status: 204 });
  });
  const webhook = new Webhook(new URL('http://127.0.0.1/hook'), { error() {} });
  webhook.send('first', { reference: 'A' });
  await vi.advanceTimersByTimeAsync(5000);
  webhook.send('second', { reference: 'B' });
  await vi.runAllTimersAsync();
  return times;
}

test.each(['30', new Date(30_000).toUTCString()])(
  'Retry-After: %s holds back every delivery',
  async (value) => {
    expect(await postTimes({ status: 429, headers: { 'retry-after': value } })).toEqual([0, 30, 30]);
  },
);

test("a receiver's own fault is tried again, ever more slowly", async () => {
  expect(await postTimes({ status: 500 }, { status: 503 })).toEqual([0, 1, 5, 11]);
});

test('a refused message is not sent again', async () => {
  expect(await postTimes({ status: 400 })).toEqual([0, 5]);
});

test.each([404, 410])('after a %i the webhook is left alone', async (status) => {
  expect(await postTimes({ status })).toEqual([0]);
});
