import { expect, test } from 'vitest';
import { columnHistory } from './marks.ts';

const change = (how, ...rows) => ({ type: 'board', how, rows });

test('spread and smudged rows move with a jostled column, and a row made ready loses its smudge', () => {
  const log = [change('spread', 11, 12), change('smudge', 6, 7, 8), change('jostle')];
  expect(columnHistory(log)).toEqual({ spread: [12, 2], smudged: [7, 8, 9], isJostled: true });
  expect(columnHistory([...log, change('renew', 7), change('spread', 9)])).toMatchObject({
    spread: [12, 2, 9],
    smudged: [8],
  });
});
