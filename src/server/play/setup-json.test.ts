import { expect, test } from 'vitest';
import { createSetup } from '../../game/battle/engine.ts';
import { builtInGame } from '../../game/content/built-in.ts';
import { setupJson } from './setup-json.ts';

test('a setup reads back whole, whatever its text', () => {
  const game = builtInGame();
  const relics = [...game.relics.keys()].slice(0, 2);
  const plain = createSetup(game, { stage: [...game.stages.keys()][0], deck: game.starter, relics });
  const setup = { ...plain, monster: { ...plain.monster, name: 'Ærøskøbing’s 龍 🐉 "\\\u007f\n' } };
  expect(JSON.parse(setupJson(setup))).toEqual(setup);
});
