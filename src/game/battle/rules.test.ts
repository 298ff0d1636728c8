import { describe, expect, test } from 'vitest';
import { arena } from '../testing/arena.ts';
import { concede, legalActions } from './engine.ts';

const monsterLoss = ({ state }) => state.monster.maxHp - state.monster.hp;
const playerLoss = ({ state }) => state.player.maxHp - state.player.hp;

describe('a round', () => {
  test('runs relic effects, damage over time, the draw, actions and then the enemy', () => {
    const battle = arena({ cards: ['poison 3'], relics: ['when round -> block 2'], moves: ['damage 5'] });
    const told = battle
      .play(1)
      .end()
      .events.map((event) => (event.type === 'phase' ? `[${event.phase}]` : event.type));
    expect(told.join(' ')).toBe(
      'channel [enemy] move damage round roll [relics] trigger block [damage-over-time] damage status [draw] draw [actions]',
    );
  });

  test('discards what is drawn into a full hand', () => {
    const battle = arena({ cards: Array(7).fill('block 1') }).end();
    expect([battle.state.hand.length, battle.state.discard.length, battle.state.deck.length]).toEqual([
      8, 2, 33,
    ]);
  });
});

describe('endings', () => {
  test('an empty deck loses only when a draw is due', () => {
    const battle = arena({ moves: ['mill 1'] });
    battle.state.deck.length = 4;
    expect(battle.end().state).toMatchObject({ deck: [], outcome: null });
    expect(battle.view().roundsLeft).toBe(0);
    expect(battle.end().state.outcome).toEqual({ winner: 'monster', cause: 'deck' });
  });

  test('a card that draws past the deck loses, and the view warns of it', () => {
    const battle = arena({ cards: ['draw 2'] });
    battle.state.deck.length = 1;
    expect(battle.view().hand[0].ends).toBe('lost');
    expect(battle.play(1).view().outcome).toMatchObject({
      cause: 'deck',
      text: expect.stringContaining('empty deck'),
    });
  });

  test('the player wins a race of damage over time, even on an empty deck', () => {
    const battle = arena({ cards: ['burn 100; burn 50 on self'] });
    battle.state.deck = [];
    expect(battle.play(1).end().state.outcome).toEqual({ winner: 'player', cause: 'burn' });
  });

  test('the intent warns of a death by damage over time, unless the monster would fall first', () => {
    const battle = arena({ cards: ['poison 100'], moves: ['damage 30; burn 20'] });
    expect(battle.view().intent).toMatchObject({ loss: 30, ticks: 20, lethal: true });
    expect(battle.play(1).view().intent.lethal).toBe(false);
  });

  test('a killing blow draws no Thorns, from either side', () => {
    expect(
      arena({ cards: ['damage 100'], monster: { starts: 'thorns 60' } }).play(1).state.outcome.winner,
    ).toBe('player');
    expect(
      arena({ cards: ['thorns 100'], moves: ['damage 50'] })
        .play(1)
        .end().state.outcome.winner,
    ).toBe('monster');
  });

  test('a card’s effects happen in order, and the first to reach 0 HP loses', () => {
    const cards = ['damage 100; lose 50', 'lose 50; damage 100'];
    expect(arena({ cards }).play(1).state).toMatchObject({
      outcome: { winner: 'player' },
      player: { hp: 50 },
    });
    expect(arena({ cards }).play(2).state).toMatchObject({
      outcome: { cause: 'self' },
      monster: { hp: 100 },
    });
  });

  test('giving up loses, once', () => {
    const { setup, state } = arena();
    const after = concede(state).state;
    expect([after.outcome.cause, after.step, legalActions(setup, after)]).toEqual(['conceded', 1, []]);
    expect(() => concede(after)).toThrow('the battle is over');
  });

  test('an endless combo is cut off in its turn, and an endless battle at the round limit', () => {
    const battle = arena({
      cards: ['rebound; draw 1', 'rebound; draw 1'],
      relics: ['when bend -> nudge 1', 'when round -> restore 9'],
      rules: { roundLimit: 4 },
    });
    battle.state.deck = [battle.state.hand.pop()];
    for (let legal = battle.view().legal; legal.length > 1; legal = battle.view().legal) battle.act(legal[0]);
    expect([battle.state.played, battle.state.bendsThisTurn]).toEqual([20, 20]);
    expect(battle.view().hand[0].why).toBe('You can play at most 20 cards in a turn.');
    battle.state.discard = Array(20).fill('00099');
    while (!battle.state.outcome) battle.end();
    expect(battle.state).toMatchObject({ round: 4, outcome: { cause: 'rounds' } });
  });
});

describe('statuses', () => {
  test.each([
    ['burn 9', [9, 13, 15, 16, 16]],
    ['poison 3', [3, 5, 6, 6, 6]],
    ['bleed 2', [2, 4, 6, 8, 10]],
  ])('%s ticks past Block', (does, totals) => {
    const battle = arena({ cards: [does], moves: ['block 50'] }).play(1);
    expect(totals.map(() => monsterLoss(battle.end()))).toEqual(totals);
  });

  test('healing closes Bleed', () => {
    const battle = arena({ cards: ['damage 20; bleed 3'], moves: ['heal 1'] })
      .play(1)
      .end();
    expect([battle.state.monster.statuses.bleed, monsterLoss(battle)]).toEqual([2, 21]);
  });

  test('Doom fells at the start of a round, once it reaches the HP', () => {
    const battle = arena({ cards: ['doom 99', 'damage 1'] })
      .play(1)
      .end();
    expect(battle.play(2).state.outcome).toBeNull();
    expect(battle.end().state.outcome).toEqual({ winner: 'player', cause: 'doom' });
  });

  test.each([
    ['might 2; damage 3 x2', '', 10],
    ['exposed 1; damage 9', '', 13],
    ['chill 1 on self; damage 9', '', 6],
    ['damage 3 x3', 'hide 2', 3],
    ['damage 1', 'hide 5', 1],
    ['damage 7 x2', 'veil 1', 7],
    ['damage 9', 'plating 4', 5],
    ['shatter; damage 9', 'plating 4', 9],
    ['pierce; damage 9', 'plating 4; hide 2', 9],
    ['block 7; damage 3 per 2 block', '', 9],
    ['burn 4; damage 1; damage 5 if burning', '', 6],
    ['burn 4; damage 1; damage 5 if burning', 'ward 1', 1],
  ])('"%s" against "%s" takes %i', (does, starts, loss) => {
    expect(monsterLoss(arena({ cards: [does], monster: { starts } }).play(1))).toBe(loss);
  });

  test('Thorns answer each hit, and Leech heals half of what gets through', () => {
    expect(playerLoss(arena({ cards: ['damage 1 x3'], monster: { starts: 'thorns 2' } }).play(1))).toBe(6);
    expect(
      playerLoss(arena({ cards: ['leech; lose 20; damage 14'], monster: { starts: 'plating 4' } }).play(1)),
    ).toBe(15);
  });

  test('Block lasts through the enemy’s turn and no longer', () => {
    const battle = arena({ cards: ['block 20'], moves: ['damage 6'] }).play(1);
    expect([playerLoss(battle.end()), playerLoss(battle.end())]).toEqual([0, 6]);
  });

  test('Chill and Exposed last as many turns as they say', () => {
    const chilled = arena({ cards: ['chill 2'], moves: ['damage 9'] }).play(1);
    expect([1, 2, 3].map(() => playerLoss(chilled.end()))).toEqual([6, 12, 21]);
    const exposed = arena({ moves: ['damage 4; exposed 1 if first'], cards: ['ward 1 on foe'] });
    expect(playerLoss(exposed.end().play(1).end().end())).toBe(4 + 6 + 4);
  });

  test('Fury builds Might, Regrowth fades, and a cleanse spares what helps', () => {
    const battle = arena({
      cards: ['lose 20; fury 2; regrowth 3; poison 5 on self; jinx 2 on self; cleanse'],
    }).play(1);
    expect(battle.end().end().view().player).toMatchObject({
      hp: 35,
      statuses: { might: 4, fury: 2, regrowth: 1 },
    });
    expect(Object.keys(battle.view().player.statuses)).toHaveLength(3);
  });
});

describe('cards that move oddly', () => {
  test('Rebound goes under the deck, Fleeting is discarded, and Restore takes from the discard pile', () => {
    const battle = arena({ cards: ['rebound; block 1', 'fleeting; block 1', 'restore 5'] })
      .play(1)
      .end();
    expect([battle.state.deck[0], battle.state.discard]).toEqual(['00001', ['00002']]);
    expect(battle.play(3).state.deck.slice(0, 2)).toEqual(['00002', '00001']);
  });

  test('a rite stays in play, doesn’t set itself off, and its damage is no hit', () => {
    const battle = arena({
      cards: ['might 5; when spell -> damage 2', 'block 1', 'damage 1'],
      monster: { starts: 'thorns 9' },
    });
    expect([monsterLoss(battle.play(1)), monsterLoss(battle.play(2)), playerLoss(battle)]).toEqual([0, 2, 0]);
    expect(battle.state.rites).toEqual(['00001']);
  });

  test('a half trigger goes off once', () => {
    const battle = arena({
      cards: ['damage 50', 'damage 30'],
      monster: { traits: 'when half -> heal 20; might 1' },
    });
    expect(battle.play(1, 2).state.monster).toMatchObject({ hp: 40, statuses: { might: 1 } });
  });
});

describe('energy', () => {
  const red = (battle) => battle.view().energy[0];

  test('channelling raises generation to the cap, and after that gives energy only', () => {
    const battle = arena({ cards: [{ cost: 'R', does: 'block 1' }], rules: { carryOver: 0 } });
    const seen = [1, 2, 3, 4, 5, 6].map(() => {
      const { pool, generation } = red(battle.act({ type: 'channel', colour: 'red' }));
      battle.end();
      return `${pool}/${generation}`;
    });
    expect(seen.join(' ')).toBe('3/3 4/4 5/5 6/6 7/6 7/6');
  });

  test('two energy carries over, and Sap takes from the next round', () => {
    const cards = [{ cost: 'R', does: 'block 1' }];
    expect(red(arena({ cards }).end()).pool).toBe(5);
    expect(red(arena({ cards, moves: ['sap 4'] }).end()).pool).toBe(1);
  });

  test('any-colour costs spare the colour that the hand needs', () => {
    const battle = arena({
      cards: [
        { cost: 1, does: 'block 1' },
        { cost: 'RR', does: 'block 1' },
      ],
    });
    battle.state.pools = [2, 1];
    expect(battle.view().hand[0].pay).toEqual(['blue']);
    expect(battle.play(1, 2).state.pools).toEqual([0, 0]);
  });

  test('the view says what a card lacks, and which channel would supply it', () => {
    const battle = arena({ cards: ['B', '3', '2BB'].map((cost) => ({ cost, does: 'block 1' })) });
    battle.state.pools = [1, 0];
    expect(battle.view().hand).toEqual([
      { card: '00001', why: 'Needs 1 more Blue.', channel: ['blue'] },
      { card: '00002', why: 'Needs 2 more energy of any colour.' },
      { card: '00003', why: 'Needs 2 more Blue and 1 more energy of any colour.' },
    ]);
  });
});

describe('the dice', () => {
  const moves = ['damage 1', 'damage 2', 'damage 3', 'damage 4', 'damage 5'];

  test('a nudge turns one die, stops at 2 and 12, and primes cards', () => {
    const battle = arena({ moves, cards: ['damage 9 if seven'], rules: { startingNudges: 4 } });
    battle.state.roll = { ...battle.state.roll, dice: [6, 6] };
    expect(battle.view().bends.map(({ action }) => action)).toEqual([{ type: 'nudge', by: -1 }]);
    battle.state.roll = { ...battle.state.roll, dice: [6, 2] };
    expect(battle.view().hand[0].primed).toBe(false);
    expect(battle.act({ type: 'nudge', by: -1 }).state.roll.dice).toEqual([5, 2]);
    expect(battle.view().hand[0]).toMatchObject({ primed: true, damage: 9 });
  });

  test('a shift wraps round the columns, and Jinx stops every bend', () => {
    const battle = arena({ moves, cards: ['shift 9; reroll 1', 'jinx 1 on self'] }).play(1);
    battle.state.roll = { ...battle.state.roll, column: 3 };
    expect(battle.act({ type: 'shift', by: 1 }).state).toMatchObject({
      roll: { column: 1 },
      tokens: { shift: 3 },
    });
    expect(
      new Set(
        battle
          .play(2)
          .view()
          .legal.map(({ type }) => type),
      ),
    ).toEqual(new Set(['channel', 'end-turn']));
    expect(battle.end().view().legal).toContainEqual({ type: 'reroll' });
  });

  test('moves come up as often as the card says', () => {
    const battle = arena({ moves, cards: ['reroll 1'] }).play(1);
    const counts = new Map();
    for (let roll = 0; roll < 10_800; roll++) {
      battle.state = { ...battle.state, bendsThisTurn: 0, tokens: { ...battle.state.tokens, reroll: 1 } };
      const { move } = battle.act({ type: 'reroll' }).state.roll;
      counts.set(move, (counts.get(move) ?? 0) + 1);
    }
    for (const { id, chances } of battle.setup.monster.moves) {
      expect(chances).toBeCloseTo(21.6);
      expect(Math.abs(counts.get(id) - 2160)).toBeLessThan(4 * 42);
    }
  });
});
