import { beforeEach, expect, test, vi } from 'vitest';

const { asked } = vi.hoisted(() => {
  vi.stubGlobal('document', { addEventListener() {} });
  return { asked: [] };
});
vi.mock('../../client/socket.tsx', () => ({ send: () => new Promise((answer) => asked.push(answer)) }));
vi.mock('../state/preferences.ts', () => ({ prefersNoMotion: () => true, quickPlay: { value: false } }));
vi.mock('./animation.ts', () => ({ animateEvent: () => 0, viewAfterEvent: (view) => view }));

import { battleLog, showBattle, showBattleUpdate } from './playback.ts';

const at = (step) => ({ id: 'battle', status: 'active', step });
const moves = (...steps) => steps.map((step) => ({ type: 'move', move: `move-${step}` }));
async function answerLog(step) {
  asked.shift()({ step, events: moves(...Array.from({ length: step }, (_, before) => before + 1)) });
  await new Promise(setImmediate);
}

beforeEach(() => showBattle(at(1), []));

test('a move that is in the fetched log is not logged again when its push comes', async () => {
  await answerLog(2);
  showBattleUpdate(at(2), moves(2));
  showBattleUpdate(at(3), moves(3));
  expect(battleLog.value).toEqual(moves(1, 2, 3));
});

test('a fetched log that a push has overtaken is fetched again', async () => {
  showBattleUpdate(at(2), moves(2));
  await answerLog(1);
  await answerLog(2);
  expect(battleLog.value).toEqual(moves(1, 2));
});
