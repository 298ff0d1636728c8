import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { createBot, playBattle } from '../bots/bots.ts';
import { builtInGame } from '../content/built-in.ts';
import { parseGame } from '../content/load.ts';
import { tinyContent } from '../testing/arena.ts';
import { act, createSetup, legalActions, startBattle } from './engine.ts';
import { makeReplay, parseReplay, replayBattle, replaySetup } from './replay.ts';

const tiny = (hp) =>
  parseGame({
    'a.json': JSON.stringify(
      tinyContent({ cards: ['damage 9; discard 1'], moves: ['damage 9', 'nothing'], monster: { hp } }),
    ),
  });
const setup = createSetup(tiny(100), { stage: 'ring', deck: { '00001': 20, '00099': 20 } });
const { state, actions } = playBattle(setup, 'seed', createBot('random', 'seed'));
const replay = makeReplay(setup, 'seed', actions);

function endOf(recorded, game) {
  const read = parseReplay(JSON.stringify(recorded));
  return [...replayBattle(replaySetup(read, game), read)].at(-1).state;
}

test('a replay reproduces its battle, from its own setup or from content of the same version', () => {
  expect(endOf(replay, tiny(5))).toEqual(state);
  expect(endOf({ ...replay, setup: undefined }, tiny(100))).toEqual(state);
  expect(() => endOf({ ...replay, setup: undefined }, tiny(5))).toThrow('was played with content');
  expect(endOf({ ...replay, actions: [actions[0], { type: 'concede' }] }).outcome.cause).toBe('conceded');
});

test('a damaged replay is refused with the reason', () => {
  expect(() => endOf({ ...replay, actions: [actions[0], { type: 'reroll' }] })).toThrow(
    'action 2, {"type":"reroll"}',
  );
  expect(() => endOf({ ...replay, format: 2 })).toThrow('must be 1');
  expect(() => endOf({ ...replay, setup: { ...setup, cards: {} } })).toThrow('doesn’t hold');
  expect(() => endOf({ ...replay, setup: { ...setup, deck: { '00001': 1e9 } } })).toThrow('500');
  expect(() => act(setup, { ...state, format: 3 }, actions[0])).toThrow('newer cardmill');
});

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8');

test('a replay and a saved state of format 1 still end as they did', () => {
  const old = parseReplay(fixture('replay-1'));
  const { midway, end } = JSON.parse(fixture('states-1'));
  expect([...replayBattle(old.setup, old)].at(-1).state).toEqual(end);
  expect(
    old.actions.slice(midway.step).reduce((now, action) => act(old.setup, now, action).state, midway),
  ).toEqual(end);
});

// A server resumes a battle by replaying it, so this sum may never change. It rests only on what is also pinned:
// the catalogue and the fixture's setup. Stages may be retuned freely.
test('300 battles with cards from all over the catalogue play as they did in format 1', () => {
  const catalogue = [...builtInGame().cards.values()];
  const old = parseReplay(fixture('replay-1')).setup;
  const checksum = createHash('sha256');
  for (let battle = 0; battle < 300; battle++) {
    const random = Random.fromSeed(`format 1/${battle}`);
    const from = random.below(catalogue.length - 30);
    const cards = catalogue.slice(from, from + 30);
    const setup = {
      ...old,
      deck: Object.fromEntries(cards.map(({ number }) => [number, 2])),
      cards: Object.fromEntries(cards.map((card) => [card.number, card])),
    };
    let { state } = startBattle(setup, String(battle));
    while (!state.outcome) {
      const legal = legalActions(setup, state).map((action) => [Object.values(action).join(), action]);
      const eager = legal.length > 1 ? legal.filter(([name]) => name !== 'end-turn') : legal;
      eager.sort(([one], [other]) => (one < other ? -1 : 1));
      ({ state } = act(setup, state, eager[random.below(eager.length)][1]));
      const { player, monster, pools, hand, roll } = state;
      checksum.update(`${player.hp} ${player.block} ${monster.hp} ${pools} ${hand} ${roll.move};`);
    }
  }
  expect(checksum.digest('hex').slice(0, 16)).toBe('96789dad8b7bf226');
});
