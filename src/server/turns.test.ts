import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from './turns.ts';

test('a caller’s pieces run one at a time, in order, and another caller doesn’t wait for them', async () => {
  const turns = new Turns(2);
  const log = [];
  let finishFirst;
  const first = turns.take('a', () => new Promise((resolve) => (finishFirst = resolve)));
  const later = [2, 3].map((piece) => turns.take('a', () => log.push(`a${piece}`)));
  await turns.take('b', () => log.push('b'));
  await sleep(5);
  expect(log).toEqual(['b']);
  finishFirst('done');
  expect(await first).toBe('done');
  expect(log).toEqual(['b']);
  await Promise.all(later);
  expect(log).toEqual(['b', 'a2', 'a3']);
});

test('a piece that fails passes on its error and its turn', async () => {
  const turns = new Turns(2);
  const failing = turns.take('a', () => Promise.reject(new Error('no')));
  const next = turns.take('a', () => 'next');
  await expect(failing).rejects.toThrow('no');
  expect(await next).toBe('next');
});
