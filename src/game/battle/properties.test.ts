import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { builtInGame } from '../content/built-in.ts';
import { eventText } from '../event-text.ts';
import { act, battleStatus, createSetup, legalActions, startBattle } from './engine.ts';
import { playerView } from './player-view.ts';

const game = builtInGame();
const numbers = [...game.cards.keys()];
const stages = [...game.stages.keys()];
const relics = [...game.relics.keys()];
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** Plays random legal actions with random decks, relics and stages, and shows `check` each step. */
function eachStep(battles, check) {
  const property = fc.property(fc.noBias(fc.nat()), (seed) => {
    const random = Random.fromSeed(seed);
    const deck = {};
    const from = random.pick([0, 2000, 4000, 6000, 8000, random.below(19_000)]);
    const width = random.pick([45, 1000, 20_000]);
    for (let left = 40 + random.below(61); left > 0; left--) {
      const card = numbers[(from + random.below(width)) % numbers.length];
      deck[card] = (deck[card] ?? 0) + 1;
    }
    const worn = random.shuffle([...relics]).slice(0, random.below(4));
    const setup = createSetup(game, { stage: random.pick(stages), deck, relics: worn });
    let { state } = startBattle(setup, String(seed));
    while (!state.outcome) {
      const legal = legalActions(setup, state);
      const action = legal[random.below(random.below(8) > 0 ? Math.max(1, legal.length - 1) : legal.length)];
      const next = act(setup, state, action);
      check({ setup, before: state, action, after: next.state, events: next.events, random });
      state = next.state;
    }
  });
  fc.assert(property, { seed: 5, numRuns: battles, endOnFailure: true });
}

test('cards are conserved, and no number goes negative or fractional', () => {
  eachStep(150, ({ setup, after }) => {
    const counts = {};
    for (const card of [...after.deck, ...after.hand, ...after.discard, ...after.rites])
      counts[card] = (counts[card] ?? 0) + 1;
    expect(counts).toEqual(setup.deck);
    const fighters = [after.player, after.monster].flatMap(({ hp, maxHp, block, statuses }) => [
      hp,
      maxHp - hp,
      block,
      ...Object.values(statuses),
    ]);
    const amounts = [
      ...after.pools,
      ...after.generation,
      ...Object.values(after.tokens),
      ...fighters,
      8 - after.hand.length,
    ];
    expect(amounts.filter((amount) => !Number.isInteger(amount) || amount < 0)).toEqual([]);
  });
});

test('each legal action is accepted and any other refused, with the state unchanged either way', () => {
  eachStep(12, ({ setup, before }) => {
    const saved = JSON.stringify([setup, before]);
    const legal = new Set(legalActions(setup, before).map((action) => JSON.stringify(action)));
    const candidates = [
      ...[...new Set([...before.hand, before.deck[0], '00000', '__proto__', 1])].map((card) => ({
        type: 'play',
        card,
      })),
      ...['cinder', 'wane', 'mauve'].map((colour) => ({ type: 'channel', colour })),
      ...['nudge', 'shift'].flatMap((type) => [-1, 1, 2, '1'].map((by) => ({ type, by }))),
      ...[
        { type: 'reroll' },
        { type: 'end-turn' },
        { type: 'end-turn', twice: true },
        { type: 'concede' },
        {},
        [],
        null,
        'end-turn',
      ],
    ];
    for (const action of candidates) {
      let refusal = null;
      try {
        act(setup, before, action);
      } catch (error) {
        refusal = error.code;
      }
      expect(refusal).toBe(legal.has(JSON.stringify(action)) ? null : 'illegal-action');
    }
    expect(JSON.stringify([setup, before])).toBe(saved);
  });
});

test('a card is legal exactly when the pools can pay for it', () => {
  eachStep(40, ({ setup, before }) => {
    const affordable = (card) => {
      const { any, pips } = setup.cards[card].cost;
      const energy = setup.colours.flatMap(({ id }, at) => Array(before.pools[at]).fill(id));
      return (
        pips.every((pip) => energy.includes(pip) && energy.splice(energy.indexOf(pip), 1)) &&
        energy.length >= any
      );
    };
    const plays = legalActions(setup, before).flatMap((action) => action.card ?? []);
    expect(plays).toEqual([...new Set(before.hand)].filter(affordable));
  });
});

test('a saved and restored battle goes on identically', () => {
  const restored = new WeakMap();
  eachStep(40, ({ setup, before, action, after, events }) => {
    if (!restored.has(setup)) restored.set(setup, viaJson(setup));
    const again = act(restored.get(setup), viaJson(before), viaJson(action));
    expect(JSON.stringify(again)).toBe(JSON.stringify({ state: after, events }));
  });
});

test('the view is the same whatever the draw order and the random state', () => {
  eachStep(30, ({ setup, after, random }) => {
    const other = { ...after, deck: random.shuffle([...after.deck]), random: random.save() };
    expect(JSON.stringify(playerView(setup, other))).toBe(JSON.stringify(playerView(setup, after)));
  });
});

test('what the view forecasts is what happens', () => {
  eachStep(80, ({ setup, before, action, after, events }) => {
    const view = playerView(setup, before);
    if (action.type === 'play') {
      const shown = view.hand.find(({ card }) => card === action.card);
      expect([shown.pay, shown.ends ?? 'active']).toEqual([events[0].paid, battleStatus(after)]);
    } else if (action.type === 'nudge' || action.type === 'shift') {
      const { intent } = view.bends.find(
        (bend) => bend.action.type === action.type && bend.action.by === action.by,
      );
      if (!after.outcome) expect(playerView(setup, after).intent).toEqual(intent);
    } else if (action.type === 'end-turn') {
      const nextRound = events.findIndex(({ type }) => type === 'round');
      const turn = nextRound < 0 ? events : events.slice(0, nextRound);
      const hp = turn.findLast((event) => event.target === 'player' && 'hp' in event)?.hp ?? before.player.hp;
      expect(view.intent.loss).toBe(Math.max(0, before.player.hp - hp));
      const fell = after.outcome?.winner === 'monster' && after.player.hp === 0;
      if (!events.slice(turn.length).some(({ type }) => type === 'trigger'))
        expect(view.intent.lethal).toBe(fell);
    }
  });
});

test('the events alone keep a client’s numbers true, and each has a line of text or none', () => {
  eachStep(60, ({ setup, before, after, events }) => {
    const sides = viaJson({ player: before.player, monster: before.monster });
    for (const event of events) {
      const fighter = sides[event.target];
      if (event.type === 'damage')
        Object.assign(fighter, {
          hp: Math.max(0, fighter.hp - event.amount),
          block: fighter.block - event.blocked,
        });
      if (event.type === 'heal') fighter.hp += event.amount;
      if (event.type === 'block') fighter.block += event.amount;
      if (event.type === 'status')
        fighter.statuses[event.status] = (fighter.statuses[event.status] ?? 0) + event.amount;
    }
    expect(sides).toEqual({ player: after.player, monster: after.monster });
    expect(events.map((event) => eventText(event, setup) ?? '').join()).not.toMatch(/undefined|NaN/);
  });
});

test('each of the 20,000 cards can be played, with energy that channelling alone supplies', () => {
  const unplayed = [];
  for (const card of numbers) {
    const setup = createSetup(game, { stage: stages[0], deck: { [card]: 40 } });
    const { pips } = game.cards.get(card).cost;
    let { state } = startBattle(setup, 'catalogue');
    while (!state.outcome && legalActions(setup, state)[0].type !== 'play') {
      const pool = (colour) => state.pools[setup.colours.findIndex(({ id }) => id === colour)];
      const colour =
        pips.find((pip) => pool(pip) < pips.filter((other) => other === pip).length) ?? pips[0] ?? 'moss';
      ({ state } = act(setup, state, state.channelled ? { type: 'end-turn' } : { type: 'channel', colour }));
    }
    const { events } = act(setup, state, { type: 'play', card });
    if (events[0].card !== card || state.round > 4) unplayed.push(card);
  }
  expect(unplayed).toEqual([]);
});
