import { describe, expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { cardText, cardTypeOf } from '../card-text.ts';
import { parseScript } from '../content/script.ts';
import { eventText } from '../event-text.ts';
import { arena } from '../testing/arena.ts';
import { currentMonster } from '../view.ts';
import { act, startBattle } from './engine.ts';
import { playerView } from './player-view.ts';
import { makeReplay, parseReplay, replayBattle } from './replay.ts';

const ROWS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const base = arena().setup;
const script = (text, owner = 'player') => parseScript(text, { owner, colours: [], run: true });
const numberOf = (at) => String(at).padStart(5, '0');

/** Every column alike: the first move on 7, the second on 2 and 12, and the third elsewhere. */
function side(prefix, written) {
  const kinds = ['heavy', 'idle', 'attack'];
  const moves = written.map((does, at) => ({
    id: `${prefix}${at}`,
    name: does,
    kind: kinds[at],
    effects: script(does, 'monster').effects,
    text: does,
  }));
  const outcome = (row) => `${prefix}${row === 7 ? 0 : row === 2 || row === 12 ? 1 : 2}`;
  const rows = ROWS.map((roll) => ({
    roll,
    results: [{ outcome: outcome(roll), from: 1, to: 20, text: outcome(roll), bold: false }],
  }));
  const fitted = { [`${prefix}0`]: 18, [`${prefix}1`]: 6, [`${prefix}2`]: 84 };
  const columns = [1, 2, 3].map((column) => ({ column, rows }));
  return {
    moves,
    temper: '',
    card: { name: 'Dummy', kind: 'monster', contract: 'plain', raw: fitted, fitted, columns },
  };
}

/** A format 2 battle with these cards in hand, these on its column, and the dice as given. */
function battleWith({
  hand = [],
  column = {},
  dice = [3, 4],
  moves = ['damage 20', 'nothing', 'damage 5'],
  wounded,
  ...more
} = {}) {
  const cards = [...hand, ...Object.values(column)].map((does, at) => {
    const { keywords, effects, triggers } = script(does);
    const card = {
      ...base.cards['00099'],
      number: numberOf(at + 1),
      cost: { any: 0, pips: [] },
      keywords,
      effects,
      trigger: triggers[0],
    };
    return { ...card, name: does, type: cardTypeOf(card), text: cardText(card, []) };
  });
  const setup = {
    ...base,
    format: 2,
    monster: { ...base.monster, ...side('front', moves), ...(wounded && { wounded: side('back', wounded) }) },
    cards: { ...base.cards, ...Object.fromEntries(cards.map((card) => [card.number, card])) },
    etchings: Object.keys(column).map((row, at) => ({
      row: Number(row),
      card: numberOf(hand.length + at + 1),
    })),
    ...more,
  };
  const battle = {
    setup,
    state: { ...startBattle(setup, 'board').state, hand: hand.map((_, at) => numberOf(at + 1)) },
    act: (action) => Object.assign(battle, act(setup, battle.state, action)),
    play: (...numbers) => numbers.reduce((_, at) => battle.act({ type: 'play', card: numberOf(at) }), battle),
    end: () => battle.act({ type: 'end-turn' }),
    roll(faces) {
      const row = currentMonster(setup.monster, battle.view().board).card.columns[0].rows[
        faces[0] + faces[1] - 2
      ];
      battle.state = {
        ...battle.state,
        roll: { column: 1, dice: faces, d20: 1, move: row.results[0].outcome },
      };
      return battle;
    },
    view: () => playerView(setup, battle.state),
    row: () => battle.state.roll.dice[0] + battle.state.roll.dice[1],
    lost: () => [50 - battle.state.player.hp, 100 - battle.state.monster.hp],
    ready: () =>
      battle
        .view()
        .board.rows.filter(({ etching, spent }) => etching && !spent)
        .map(({ row }) => row),
    weights: () => battle.view().board.rows.map(({ weight }) => weight),
  };
  return battle.roll(dice);
}

test('HP is carried in, and a Nudge comes each round after the first, up to the limit', () => {
  const battle = battleWith({ hp: 31, nudgesPerRound: 1, moves: ['nothing', 'nothing', 'nothing'] });
  expect(battle.view().player).toMatchObject({ hp: 31, maxHp: 50 });
  const held = [0, 1, 2, 3].map((round) => (round ? battle.end() : battle).state.tokens.nudge);
  expect(held).toEqual([2, 3, 4, 4]);
});

describe('an etching', () => {
  test('plays free before the monster moves, once a battle', () => {
    const battle = battleWith({ column: { 7: 'block 12; damage 9' } });
    expect(battle.view().intent).toMatchObject({ etching: '00001', dealt: 9, loss: 8 });
    expect(battle.end().lost()).toEqual([8, 9]);
    expect(battle.roll([3, 4]).end().lost()).toEqual([28, 9]);
  });

  test('is reached or missed by a bend, and the view says which', () => {
    const battle = battleWith({ column: { 8: 'damage 9' } });
    expect(battle.view().bends.map(({ intent }) => intent.etching)).toEqual([undefined, '00001']);
    expect(battle.act({ type: 'nudge', by: 1 }).end().lost()).toEqual([5, 9]);
  });

  test('that kills spares the player the move', () => {
    const battle = battleWith({ column: { 7: 'damage 100' } });
    expect(battle.view().intent).toMatchObject({ wins: true, loss: 0, lethal: false });
    expect([battle.end().state.outcome.winner, battle.events.at(-1).type, battle.lost()[0]]).toEqual([
      'player',
      'end',
      0,
    ]);
  });

  test('sets off rites, has its own bonus, and springs a Snare once', () => {
    const hand = ['when etching -> damage 2', 'snare 4 on self', 'damage 1; damage 10 if etched'];
    const battle = battleWith({
      hand,
      column: { 2: 'damage 1; damage 10 if etched', 12: 'block 1' },
      dice: [1, 1],
    });
    expect(battle.play(1, 2, 3).end().lost()).toEqual([4, 14]);
    expect(battle.roll([6, 6]).end().lost()).toEqual([4, 16]);
  });

  test('can’t call itself down without end', () => {
    const battle = battleWith({ column: { 7: 'damage 1; renew 1; invoke' } });
    expect(battle.end().lost()[1]).toBe(1);
    expect(battle.ready()).toEqual([7]);
  });
});

test('Scorch marks every cell of the rolled move, and burns before each use of it', () => {
  const battle = battleWith({ hand: ['scorch 4', 'damage 1 per scorch'], dice: [4, 4] }).play(1, 2);
  expect(battle.view().board.rows.map(({ scorch }) => scorch[2])).toEqual([0, 4, 4, 4, 4, 0, 4, 4, 4, 4, 0]);
  expect(battle.end().lost()).toEqual([5, 8]);
  expect(battle.roll([1, 2]).end().lost()).toEqual([10, 12]);
  expect(battle.roll([3, 4]).end().lost()).toEqual([30, 12]);
});

test('Swap sends the rolled cell to the least likely mild row, for good', () => {
  const battle = battleWith({ hand: ['swap'] });
  expect(battle.view().hand[0].intent).toMatchObject({ move: 'front1', loss: 0 });
  const { columns } = currentMonster(battle.setup.monster, battle.play(1).view().board).card;
  const heavyRows = columns.map(
    ({ rows }) => rows.find(({ results }) => results[0].outcome === 'front0').roll,
  );
  expect([heavyRows, battle.end().lost()]).toEqual([
    [2, 7, 7],
    [0, 0],
  ]);
});

test.each([
  ['flip', [5, 3], [2, 4]],
  ['load', [2, 3], [2, 6]],
  ['match', [5, 2], [5, 5]],
])('%s turns %j to %j', (does, dice, after) => {
  expect(battleWith({ hand: [does], dice }).play(1).state.roll.dice).toEqual(after);
});

test('a locked die keeps its face for as many rolls as it says, and a Nudge turns the other', () => {
  const battle = battleWith({
    hand: ['lock 2'],
    dice: [6, 3],
    moves: ['nothing', 'nothing', 'nothing'],
  }).play(1);
  expect(battle.act({ type: 'nudge', by: -1 }).state.roll.dice).toEqual([6, 2]);
  expect(battle.weights()).toEqual([0, 0, 0, 0, 0, 6, 6, 6, 6, 6, 6]);
  expect([battle.end().state.roll.dice[0], battle.end().state.roll.dice[0]]).toEqual([6, 6]);
  expect(battle.weights()).toEqual([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  expect(battle.end().view().board.lock).toBeNull();
});

test('a struck row plays its etching, and rolls and Nudges slide past it', () => {
  const battle = battleWith({ hand: ['strike', 'strike', 'strike'], column: { 7: 'damage 9' } });
  expect([battle.play(1).row(), battle.lost()]).toEqual([6, [0, 9]]);
  expect(battle.act({ type: 'nudge', by: 1 }).row()).toBe(8);
  expect(battle.play(2).weights()).toEqual([1, 2, 3, 4, 11, 0, 0, 9, 3, 2, 1]);
  expect(battle.roll([6, 6]).play(3).weights().at(-1)).toBe(1);
});

test('the dice fall on each row as often as the view says', () => {
  const { setup, state, weights } = battleWith({
    hand: ['strike; lock 9'],
    dice: [4, 4],
    moves: ['nothing', 'nothing', 'nothing'],
  }).play(1);
  const counts = ROWS.map(() => 0);
  for (let seed = 0; seed < 1200; seed++) {
    const { dice } = act(setup, { ...state, random: Random.fromSeed(seed).save() }, { type: 'end-turn' })
      .state.roll;
    counts[dice[0] + dice[1] - 2]++;
  }
  expect(counts.map((count) => Math.round(count / 100) * 3)).toEqual(weights());
});

test('Spread grows an etching toward the roll, Renew readies the nearest, and Invoke plays the nearest', () => {
  const battle = battleWith({
    hand: ['spread 1', 'invoke', 'renew 1'],
    column: { 9: 'damage 9', 2: 'damage 1' },
  });
  expect(battle.play(1).ready()).toEqual([2, 8, 9]);
  expect([battle.play(2).ready(), battle.lost()]).toEqual([
    [2, 9],
    [0, 9],
  ]);
  expect(battle.play(3).ready()).toEqual([2, 8, 9]);
});

test('an elite smudges the likeliest etchings, or jostles them all by a row', () => {
  const column = { 4: 'block 1', 8: 'block 1', 12: 'block 1' };
  expect(
    battleWith({ column, moves: ['smudge 2', 'nothing', 'nothing'] })
      .end()
      .ready(),
  ).toEqual([12]);
  expect(
    battleWith({ column, moves: ['jostle', 'nothing', 'nothing'] })
      .end()
      .ready(),
  ).toEqual([2, 5, 9]);
});

test('a boss turns its card over at half HP, and the forecast sees an etching do it', () => {
  const wounded = ['damage 33', 'nothing', 'damage 1'];
  const battle = battleWith({ hand: ['damage 49', 'damage 1'], wounded });
  expect([battle.play(1).view().intent.damage, battle.view().hand[0].intent.damage]).toEqual([20, 33]);
  expect(battle.play(2).events.map((event) => eventText(event, battle.setup))).toContain(
    'The monster turns its card over. The roll is 7 in column 1: damage 33.',
  );
  const etched = battleWith({ column: { 7: 'damage 50' }, wounded });
  expect([etched.view().intent.loss, etched.end().lost()[0]]).toEqual([33, 33]);
});

test.each([
  ['echo 1', 'damage 4', 'Gain 1 Echo.', 8],
  ['burn 3; poison 2', 'fester', 'Inflict 3 Burn. Inflict 2 Poison.', 5],
  ['match', 'damage 1; damage 5 if doubles', 'Match the dice.', 6],
  [
    'load; match',
    'damage 1 per distance; damage 10 if edge',
    'Turn the higher die to 6. Match the dice.',
    15,
  ],
  ['lock 1', 'damage 1 per die if locked', 'Lock 1.', 4],
  ['strike', 'damage 3 per struck if blank', 'Strike out the row.', 3],
])('after "%s", "%s" deals what it says', (first, second, text, damage) => {
  const battle = battleWith({ hand: [first, second] }).play(1, 2);
  expect([battle.setup.cards['00001'].text, battle.lost()[1]]).toEqual([text, damage]);
});

test('Bastion keeps Block for a round a stack', () => {
  const battle = battleWith({ hand: ['block 30; bastion 1'], moves: ['nothing', 'nothing', 'nothing'] }).play(
    1,
  );
  expect([battle.end().state.player.block, battle.end().state.player.block]).toEqual([30, 0]);
});

test('a format 2 battle replays from a file, and the campaign refuses its effects', () => {
  const { setup } = battleWith({
    column: { 6: 'scorch 30', 7: 'scorch 30', 8: 'scorch 30' },
    wounded: ['nothing', 'nothing', 'nothing'],
    hp: 40,
  });
  const actions = Array(2).fill({ type: 'end-turn' });
  const read = parseReplay(JSON.stringify(makeReplay(setup, 'seed', actions)));
  expect([...replayBattle(read.setup, read)]).toEqual([...replayBattle(setup, { seed: 'seed', actions })]);
  expect(() => arena({ cards: ['scorch 1'] })).toThrow('"scorch" works only in runs');
});
