import { describe, expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { act, createSetup, legalActions, startBattle } from '../battle/engine.ts';
import { builtInGame } from '../content/built-in.ts';
import { parseGame } from '../content/load.ts';
import { checkDeck, deckSize } from '../deck.ts';
import { suggestDeck } from '../suggest-deck.ts';
import { tinyContent } from '../testing/arena.ts';
import { createBot, playBattle } from './bots.ts';
import { cardLifts, simulateBattles } from './simulate.ts';

const game = builtInGame();
const cardOf = (card) => game.cards.get(card);

function results(choice, makeBot, battles) {
  const setup = createSetup(game, choice);
  const ends = Array.from(
    { length: battles },
    (_, at) => playBattle(setup, `test ${at}`, makeBot(`test ${at}`)).state,
  );
  return {
    wins: ends.filter(({ outcome }) => outcome.winner === 'player').length / battles,
    rounds: ends.reduce((total, { round }) => total + round, 0) / battles,
  };
}

const named = (name) => (seed) => createBot(name, seed);

describe.each([
  ['the random bot', named('random')],
  ['taking the first legal action', () => (setup, state) => legalActions(setup, state)[0]],
  [
    'only ever playing cards',
    () => (setup, state) =>
      legalActions(setup, state).find(({ type }) => type === 'play') ?? { type: 'end-turn' },
  ],
])('with the starter deck, %s', (_, makeBot) => {
  test('wins the first stage in 5 to 10 rounds', () => {
    const { wins, rounds } = results({ stage: 'the-granary', deck: game.starter }, makeBot, 300);
    expect(wins).toBeGreaterThan(0.85);
    expect(rounds).toBeGreaterThan(5);
    expect(rounds).toBeLessThan(10);
  });

  test('seldom beats the first boss', () => {
    expect(results({ stage: 'the-grinding-floor', deck: game.starter }, makeBot, 500).wins).toBeLessThan(
      0.08,
    );
  });
});

test('two colours beat five, from the same collection', () => {
  const owned = Object.fromEntries(
    [...game.cards.keys()].filter((card) => card <= 10_000 && card % 50 === 0).map((card) => [card, 1]),
  );
  const rate = (colours) => {
    const deck = suggestDeck(owned, cardOf, game.deckRules, { colours });
    expect(new Set(Object.keys(deck).flatMap((card) => cardOf(card).cost.pips))).toEqual(new Set(colours));
    return results({ stage: 'the-great-kiln', deck }, named('greedy'), 60).wins;
  };
  const colours = game.colours.map(({ id }) => id);
  const pairs = colours.map((colour, at) => rate([colour, colours[(at + 1) % 5]]));
  expect(pairs.reduce((total, wins) => total + wins) / 5).toBeGreaterThan(rate(colours) + 0.1);
});

test('a suggested deck is legal, of the size asked, and the same each time', () => {
  const suggest = (wish, owned = game.starter) => suggestDeck(owned, cardOf, game.deckRules, wish);
  expect(checkDeck(suggest(), game.starter, game.deckRules)).toEqual([]);
  expect(
    [
      suggest({ size: 43 }),
      suggest({ size: 500 }),
      suggest({}, { '00001': 3, 99999: 9 }),
      suggest({}, {}),
    ].map(deckSize),
  ).toEqual([43, 45, 3, 0]);
  expect(suggest({}, Object.fromEntries(Object.entries(game.starter).reverse()))).toEqual(suggest());
});

test.each(['greedy', 'lookahead'])('the %s bot plays legally, and blind to the draw order', (name) => {
  const setup = createSetup(game, { stage: 'the-grinding-floor', deck: game.starter });
  const bot = createBot(name, 'a');
  const random = Random.fromSeed('secrets');
  for (
    let { state } = startBattle(setup, 'b');
    !state.outcome;
    { state } = act(setup, state, bot(setup, state))
  ) {
    const other = { ...state, deck: random.shuffle([...state.deck]), random: random.save() };
    expect(createBot(name, 'c')(setup, other)).toEqual(createBot(name, 'c')(setup, state));
  }
});

test('a planted strong card and a planted weak one stand out by their lift', () => {
  const cards = ['damage 30', 'lose 8', ...Array(8).fill('damage 5')].map((does) => ({ cost: 1, does }));
  const tiny = parseGame({
    'a.json': JSON.stringify(tinyContent({ cards, moves: ['damage 9'], monster: { hp: 150 } })),
  });
  const deck = Object.fromEntries(cards.map((_, at) => [String(at + 1).padStart(5, '0'), at < 2 ? 2 : 5]));
  const tally = simulateBattles({
    setup: createSetup(tiny, { stage: 'ring', deck }),
    bot: 'random',
    seed: 's',
    from: 0,
    to: 1500,
  });
  const far = cardLifts(tally.cards).filter(({ lift, standardError }) => Math.abs(lift) > 3 * standardError);
  expect([far[0].card, far.at(-1).card]).toEqual(['00001', '00002']);
  expect(tally.wins + Object.values(tally.losses).reduce((total, count) => total + count)).toBe(1500);
});

test('a misspelt bot is refused, not taken for another', () => {
  expect(() => createBot('Greedy', 'seed')).toThrow('Did you mean "greedy"?');
});

test('a bot thinks again after a card that draws and rebounds, and so plays no card that it only guessed at', () => {
  const cards = ['rebound; draw 1; damage 1', 'damage 2', 'damage 3', 'damage 4'];
  const tiny = parseGame({ 'a.json': JSON.stringify(tinyContent({ cards })) });
  const setup = createSetup(tiny, {
    stage: 'ring',
    deck: { '00001': 10, '00002': 10, '00003': 10, '00004': 10 },
  });
  for (const seed of 'abcde') {
    const { actions, state } = playBattle(setup, seed, createBot('lookahead', seed));
    expect(
      actions.reduce((now, action) => act(setup, now, action).state, startBattle(setup, seed).state),
    ).toEqual(state);
  }
});
