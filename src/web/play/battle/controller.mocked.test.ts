import { beforeEach, expect, test, vi } from 'vitest';

vi.stubGlobal('document', { addEventListener() {} });
vi.mock('../../client/socket.tsx', () => ({}));
vi.mock('../state/preferences.ts', () => ({ prefersNoMotion: () => true, quickPlay: { value: false } }));
vi.mock('./animation.ts', () => ({ animateEvent: () => 0, viewAfterEvent: (view) => view }));

import { BattleController } from './controller.ts';

const asked = [];
const controller = new BattleController({ fetchLog: () => new Promise((answer) => asked.push(answer)) });
const at = (step) => ({ id: 'battle', status: 'active', step });
const moves = (...steps) => steps.map((step) => ({ type: 'move', move: `move-${step}` }));
async function answerLog(step) {
  asked.shift()({ step, events: moves(...Array.from({ length: step }, (_, before) => before + 1)) });
  await new Promise(setImmediate);
}

beforeEach(() => controller.show(at(1), []));

test('a move that is in the fetched log is not logged again when its push comes', async () => {
  await answerLog(2);
  controller.update(at(2), moves(2));
  controller.update(at(3), moves(3));
  expect(controller.log.value).toEqual(moves(1, 2, 3));
});

test('a fetched log that a push has overtaken is fetched again', async () => {
  controller.update(at(2), moves(2));
  await answerLog(1);
  await answerLog(2);
  expect(controller.log.value).toEqual(moves(1, 2));
});
