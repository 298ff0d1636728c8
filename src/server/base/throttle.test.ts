import { expect, test, vi } from 'vitest';
import { FairScheduler, TokenBucket } from './throttle.ts';

test('a caller’s pieces run one at a time, in order, and another caller doesn’t wait for them', async () => {
  const scheduler = new FairScheduler(2);
  const log = [];
  let finishFirst;
  const first = scheduler.run('a', () => new Promise((resolve) => (finishFirst = resolve)));
  const later = [2, 3].map((piece) => scheduler.run('a', () => log.push(`a${piece}`)));
  await scheduler.run('b', () => log.push('b'));
  expect(log).toEqual(['b']);
  finishFirst('done');
  expect(await first).toBe('done');
  expect(log).toEqual(['b']);
  await Promise.all(later);
  expect(log).toEqual(['b', 'a2', 'a3']);
});

test('a piece that fails passes on its error and its turn', async () => {
  const scheduler = new FairScheduler(2);
  const failing = scheduler.run('a', () => Promise.reject(new Error('no')));
  const next = scheduler.run('a', () => 'next');
  await expect(failing).rejects.toThrow('no');
  expect(await next).toBe('next');
});

test('a caller that waits as long as it is told goes at the rate, whatever its debt', ({
  onTestFinished,
}) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const bucket = new TokenBucket(40, 200);
  const started = performance.now();
  for (let count = 0; count < 280; count++) vi.advanceTimersByTime(bucket.reserve(1));
  expect(performance.now() - started).toBe(2000);
  bucket.charge(399);
  expect([bucket.take(1), bucket.reserve(1), bucket.reserve(1)]).toEqual([10_000, 10_000, 10_025]);
});
