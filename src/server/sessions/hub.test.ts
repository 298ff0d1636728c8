import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Hub } from './hub.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function openTab(hub, account = 'a') {
  const tab = { session: { account }, pushes: [], send: (message) => tab.pushes.push(message.type) };
  hub.join(tab);
  return tab;
}

test('another tab is told of a burst of changes at its start and at its end', () => {
  const hub = new Hub({ announce() {} });
  const [acting, other, stranger] = [openTab(hub), openTab(hub), openTab(hub, 'b')];
  for (let change = 0; change < 1000; change++) {
    hub.stateChanged('a', acting);
    vi.advanceTimersByTime(5);
  }
  expect(other.pushes).toEqual(['changed']);
  vi.runAllTimers();
  expect([acting.pushes, other.pushes, stranger.pushes]).toEqual([[], ['changed', 'changed'], []]);

  hub.stateChanged('a', acting);
  vi.runAllTimers();
  expect(other.pushes).toHaveLength(3);
});

test('a burst that never ends is still told every ten seconds', () => {
  const hub = new Hub({ announce() {} });
  const tab = openTab(hub);
  for (let change = 0; change < 350; change++) {
    hub.stateChanged('a');
    vi.advanceTimersByTime(100);
  }
  expect(tab.pushes).toHaveLength(4);
});

test('after missed notices a handler runs for what is still watched', () => {
  const hub = new Hub({});
  const [moved, left] = [openTab(hub), openTab(hub)];
  const handler = vi.fn();
  hub.on('table', handler);
  hub.watch('table', 'first', moved);
  hub.watch('table', 'second', moved);
  hub.watch('table', 'third', left);
  hub.leave(left);
  hub.watch('table', 'fourth', left);
  hub.onGap();
  expect(handler.mock.calls).toEqual([['second']]);
});
