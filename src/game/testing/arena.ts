import { act, createSetup, startBattle } from '../battle/engine.ts';
import { playerView } from '../battle/player-view.ts';
import { parseGame } from '../content/load.ts';

/** The content of a two-colour game with one stage. Its cards are numbered from 00001; 00099 is a blank. */
export function tinyContent({ cards = [], moves = ['nothing'], monster = {}, relics = [], rules = {} } = {}) {
  const written = cards.map((card, at) => ({
    number: at + 1,
    name: `Card ${at + 1}`,
    cost: 0,
    ...(typeof card === 'string' ? { does: card } : card),
  }));
  return {
    version: 1,
    title: 'Tiny',
    rules,
    colours: [
      { id: 'red', name: 'Red', letter: 'R', icon: 'flame', hex: '#ff0000' },
      { id: 'blue', name: 'Blue', letter: 'B', icon: 'drop', hex: '#0000ff' },
    ],
    ranges: [{ from: 1, to: 99, colours: ['red', 'blue'] }],
    starter: [{ from: 99, copies: 40 }],
    cards: [...written, { number: 99, name: 'Blank', cost: 50, does: 'block 1' }],
    relics: relics.map((does, at) => ({ name: `Relic ${at + 1}`, does })),
    contracts: [{ name: 'plain', plays: [] }],
    regions: [{ name: 'Yard', hex: '#808080', scenery: 'fields' }],
    monsters: [
      {
        name: 'Dummy',
        hp: 100,
        contract: 'plain',
        moves: moves.map((does, at) => ({ name: `Move ${at + 1}`, chances: 1, does })),
        ...monster,
      },
    ],
    stages: [{ name: 'Ring', monster: 'dummy', pack: 50 }],
  };
}

/** A battle in its first round, with the given cards in hand and blanks for a deck. */
export function arena(options = {}) {
  const game = parseGame({ 'game.json': JSON.stringify(tinyContent(options)) });
  const hand = [...game.cards.keys()].filter((card) => card !== '00099');
  const deck = { ...Object.fromEntries(hand.map((card) => [card, 1])), '00099': 40 };
  const setup = createSetup(game, { stage: 'ring', deck, relics: [...game.relics.keys()] });
  const start = startBattle(setup, 'arena');
  const battle = {
    setup,
    events: start.events,
    state: { ...start.state, hand, deck: Array(36).fill('00099') },
    act(action) {
      Object.assign(battle, act(setup, battle.state, action));
      return battle;
    },
    play(...numbers) {
      for (const number of numbers) battle.act({ type: 'play', card: String(number).padStart(5, '0') });
      return battle;
    },
    end: () => battle.act({ type: 'end-turn' }),
    view: () => playerView(setup, battle.state),
  };
  return battle;
}
