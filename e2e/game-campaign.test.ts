import { describe, expect, test } from 'vitest';
import { createSetup } from '../src/game/battle/engine.ts';
import { createBot, playBattle } from '../src/game/bots/bots.ts';
import { playCampaign } from '../src/game/bots/campaign.ts';
import { builtInGame } from '../src/game/content/built-in.ts';
import { once } from '../src/game/content/monsters.ts';
import { checkDeck, deckSize } from '../src/game/deck.ts';

const game = builtInGame();
const cardOf = (card) => game.cards.get(card);

function winRate(choice, bot, battles) {
  const setup = createSetup(game, choice);
  const seeds = Array.from({ length: battles }, (_, at) => `test ${at}`);
  const won = seeds.filter(
    (seed) => playBattle(setup, seed, createBot(bot, seed)).state.outcome.winner === 'player',
  );
  return won.length / battles;
}

describe('a campaign', () => {
  const run = once(() => playCampaign(game, { seed: 'test', colour: 'moss' }));

  test('is finished with legal decks of its main colour', () => {
    const { finished, steps, collection, wins } = run();
    expect([finished, steps.length, deckSize(collection)]).toEqual([true, 100, 45 + 5 * wins]);
    expect(steps.flatMap(({ deck }) => checkDeck(deck, collection, game.deckRules))).toEqual([]);
    const last = Object.entries(steps.at(-1).deck).filter(([card]) => cardOf(card).colours.includes('moss'));
    expect(deckSize(Object.fromEntries(last))).toBeGreaterThan(20);
  });

  test('rewards looking ahead in its middle, and can’t be ended with the starter deck', () => {
    const middle = run().steps.filter((_, at) => at >= 40 && at < 70 && at % 3 === 0);
    const rate = (name) => middle.reduce((total, step) => total + winRate(step, name, 10), 0) / middle.length;
    expect(rate('lookahead') - rate('random')).toBeGreaterThan(0.3);
    const last = run().steps.find(({ stage }) => stage === 'the-last-throw');
    expect(winRate({ ...last, deck: game.starter }, 'lookahead', 20)).toBe(0);
  });
});
