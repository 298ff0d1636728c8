import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { gameFolder, loadRunFolder } from '../../node/game-folder.ts';
import { packagePath } from '../../node/paths.ts';
import { createRunBot, playRun } from '../bots/runs.ts';
import { builtInGame } from '../content/built-in.ts';
import { parseGame } from '../content/load.ts';
import { parseRunSet } from '../content/run-set.ts';
import { eventText } from '../event-text.ts';
import { dealPack, runGuide } from './packs.ts';
import { makeRunReplay, parseRunReplay, replayRun, runReplaySetup } from './replay.ts';
import { abandonRun, actInRun, createRunSetup, legalRunActions, startRun } from './run.ts';
import { runView } from './view.ts';

const set = await loadRunFolder(builtInGame(), packagePath('content/run'));
const cards = Object.values(set.cards);
const viaJson = (value) => JSON.parse(JSON.stringify(value));
const size = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);
const cost = (card) => set.cards[card].cost.any + set.cards[card].cost.pips.length;

/** Monsters so weak that any player comes through, and so meets every phase. */
const gentle = { ...set, stakes: set.stakes.map((stake) => ({ ...stake, hp: 12, power: 10 })) };

/** Each step of a run of random legal actions. */
function walk(choice, seed, from = gentle) {
  const setup = createRunSetup(from, choice);
  const random = Random.fromSeed(seed, 'test');
  const steps = [];
  for (let before = startRun(setup, seed); !before.outcome; ) {
    const view = runView(setup, before);
    const eager = view.phase === 'battle' && view.legal.length > 1 ? view.legal.slice(0, -1) : view.legal;
    const action =
      view.phase === 'stop' ? random.pick(Object.values(groupByType(eager))).at(-1) : random.pick(eager);
    const { state, events } = actInRun(setup, before, action);
    steps.push({ setup, seed, before, view, action, events, after: state });
    before = state;
  }
  return steps;
}

function groupByType(actions) {
  return Object.fromEntries(actions.map((action) => [action.type, [action]]));
}

const runs = [
  walk({ stake: 0 }, 'a'),
  walk({ stake: 10, draft: true }, 'b'),
  walk({ stake: 5, colours: ['wane', 'moss'] }, 'c'),
];
const steps = runs.flat();
const inPhase = (phase) => steps.filter(({ view }) => view.phase === phase);

describe('the built-in set', () => {
  const rares = cards.filter(({ rarity }) => rarity === 'rare');

  test('has 150 rares in 15 archetypes, three a colour, and over half of them use the dice', () => {
    expect(set.archetypes.map(({ id }) => rares.filter(({ archetype }) => archetype === id).length)).toEqual(
      Array(15).fill(10),
    );
    expect(set.colours.map(({ id }) => set.archetypes.filter(({ colour }) => colour === id).length)).toEqual(
      Array(5).fill(3),
    );
    const dice = /Scorch|Swap|Spread|Lock|Strike|\bdie\b|dice|roll|Edge|doubles|Nudge|Bend|\brow|On \d/;
    expect(rares.filter(({ text }) => dice.test(text)).length).toBeGreaterThan(75);
    expect(cards.filter(({ rarity }) => rarity !== 'starter')).toHaveLength(400);
    expect(new Set(cards.map(({ name }) => name)).size).toBe(cards.length);
    expect(rares.filter(({ text }) => text.length > 115)).toEqual([]);
  });

  test('has no card that pays for itself each time, of which a first turn could be made without end', () => {
    const gain = ({ effects }, op) =>
      effects
        .filter((effect) => effect.op === op && [undefined, 'combo', 'wounded'].includes(effect.if))
        .reduce((total, { amount }) => total + amount, 0);
    const isFree = (card) => {
      const spare = gain(card, 'energy') - cost(card.number);
      return spare > 0 || (spare === 0 && gain(card, 'draw') > 0);
    };
    expect(cards.filter(isFree).map(({ name }) => name)).toEqual([]);
  });

  test('has monsters of five to seven moves with split cells, two-sided bosses and meddling elites', () => {
    for (const { monsters } of set.acts) {
      for (const id of monsters.boss) expect(set.monsters[id].wounded).toBeDefined();
      for (const id of monsters.elite)
        expect(set.monsters[id].moves.map(({ text }) => text).join()).toMatch(/Smudge|Jostle|Snare/);
    }
    for (const { moves, card } of Object.values(set.monsters).flatMap((monster) => [
      monster,
      monster.wounded ?? monster,
    ])) {
      expect([5, 6, 7]).toContain(moves.length);
      expect(
        card.columns.flatMap(({ rows }) => rows).filter(({ results }) => results.length > 1).length,
      ).toBeGreaterThan(2);
    }
  });

  test('deals a pack’s cards at the odds that it shows, the rare last and doubled', () => {
    const pack = set.packs.find(({ archetype }) => archetype === 'rampart');
    const { odds } = runGuide({ ...set, packs: [pack] }).packs[0];
    const dealt = Array.from({ length: 1000 }, (_, at) => dealPack(set, pack, String(at), 0).cards);
    expect(
      new Set(dealt.map((five) => five.map(({ card, copies }) => set.cards[card].rarity + copies).join())),
    ).toEqual(new Set(['common1,common1,common1,common1,rare2']));
    const counts = {};
    for (const { card } of dealt.flat()) counts[card] = (counts[card] ?? 0) + 1;
    expect(Object.keys(counts).filter((card) => !odds[card])).toEqual([]);
    const errors = Object.entries(odds).map(
      ([card, rate]) => Math.abs((counts[card] ?? 0) - 1000 * rate) / Math.sqrt(1000 * rate),
    );
    expect(Math.max(...errors)).toBeLessThan(4.5);
  });
});

describe('a run of legal actions', () => {
  test('goes through three acts of three fights and a boss, and pays for each', () => {
    for (const run of runs) {
      const { status, legal, summary } = runView(run[0].setup, run.at(-1).after);
      expect([status, legal]).toEqual(['won', []]);
      expect(summary.chapters.map(({ kind }) => kind === 'boss')).toEqual(
        Array(3).fill([false, false, false, true]).flat(),
      );
      expect(summary.reward.length).toBeGreaterThan(4);
      expect(summary.reward.filter((pack) => !builtInGame().packs.has(pack))).toEqual([]);
      expect(JSON.stringify(summary)).not.toMatch(/undefined|NaN/);
    }
    expect(new Set(steps.map(({ action }) => action.type)).size).toBeGreaterThanOrEqual(13);
  });

  test('carries HP from fight to fight, and heals 6, or 35 after a boss', () => {
    const hard = walk({ stake: 0 }, 'd', { ...set, stakes: [{ ...set.stakes[0], hp: 25, power: 100 }] });
    const healings = hard
      .filter(({ view }) => view.phase === 'spoils')
      .map(({ view }) => [view.story.at(-1), view.hp]);
    for (const { view, after } of hard.filter((step) => step.view.route))
      expect(runView(hard[0].setup, after).battleSetup.hp).toBe(view.hp);
    expect(healings.some(([{ hpAfter }]) => hpAfter < 60)).toBe(true);
    for (const [{ kind, hpAfter }, hp] of healings)
      expect(hp).toBe(Math.min(70, hpAfter + (kind === 'boss' ? 35 : 6)));
  });

  test('keeps the deck legal, and etches no rite and nothing too dear', () => {
    for (const { after } of steps) {
      expect(size(after.deck)).toBeGreaterThanOrEqual(40);
      expect(
        Object.entries(after.deck).filter(([card, count]) => count > Math.min(4, after.pool[card] ?? 0)),
      ).toEqual([]);
    }
    const limits = { 6: 2, 7: 2, 8: 2, 5: 3, 9: 3, 4: 4, 10: 4, 3: 5, 11: 5, 2: 99, 12: 99 };
    for (const { view } of inPhase('etch')) {
      const allowed = view.opened.at(-1).cards.flatMap(({ card }) =>
        Object.keys(limits)
          .filter(
            (row) =>
              set.cards[card].type !== 'rite' &&
              cost(card) <= limits[row] &&
              !(view.stake === 10 && row === '7'),
          )
          .map((row) => `${card} ${row}`),
      );
      expect(new Set(view.legal.slice(0, -1).map(({ card, row }) => `${card} ${row}`))).toEqual(
        new Set(allowed),
      );
    }
  });

  test('meets the monster and gets the pack that its route showed', () => {
    for (const [at, { view, action }] of steps.entries()) {
      if (view.phase !== 'route') continue;
      expect(view.route).toHaveLength(view.fight === 4 ? 1 : 3);
      const { monster, pack } = view.route[action.choice];
      expect(steps[at + 1].view.battleSetup?.monster ?? monster).toEqual(monster);
      if (pack) expect(steps.slice(at).find((step) => step.view.opened).view.opened[0].pack).toBe(pack);
    }
  });

  test('forecasts the HP that ending a turn costs, and words every event', () => {
    for (const { view, action, events } of inPhase('battle')) {
      expect(events.map((event) => eventText(event, view.battleSetup)).join(' ')).not.toMatch(/undefined|\{/);
      if (action.type !== 'end-turn') continue;
      const next = events.findIndex(({ type }) => type === 'round');
      const last = events
        .slice(0, next < 0 ? undefined : next)
        .findLast(({ hp, target }) => target === 'player' && hp !== undefined);
      expect(view.battle.intent.loss).toBe(Math.max(0, view.hp - (last?.hp ?? view.hp)));
    }
  });

  test('goes on the same from a saved state and a saved set, and changes nothing that it is given', () => {
    const saved = viaJson(gentle);
    for (const { setup, before, action, after } of steps.filter(
      ({ view }, at) => view.phase !== 'battle' || at % 9 === 0,
    )) {
      const copy = viaJson(before);
      expect(actInRun({ ...setup, set: saved }, copy, viaJson(action)).state).toEqual(after);
      expect(copy).toEqual(before);
    }
  });

  test('shows nothing of the seed or the draw order', () => {
    for (const { setup, before, view } of inPhase('battle').filter((_, at) => at % 20 === 0)) {
      const battle = { ...before.battle, deck: before.battle.deck.toSorted(), random: [1, 2, 3, 4] };
      expect(runView(setup, { ...before, battle })).toEqual(view);
    }
    const setup = createRunSetup(set, { stake: 0, draft: true });
    expect(JSON.stringify(runView(setup, startRun(setup, 'a secret')))).not.toContain('secret');
  });

  test('replays from a file', () => {
    const [{ setup, seed }] = runs[1];
    const replay = parseRunReplay(
      JSON.stringify(
        makeRunReplay(
          setup,
          seed,
          runs[1].map(({ action }) => action),
        ),
      ),
    );
    expect([...replayRun(runReplaySetup(replay, gentle), replay)].at(-1).state).toEqual(runs[1].at(-1).after);
    expect(() => runReplaySetup(replay, { ...set, version: 'other' })).toThrow('was played with the set');
    expect(() => [...replayRun(setup, { seed, actions: [{ type: 'rest' }] })]).toThrow('action 1');
  });
});

test('a deck of the player’s own is taken if it keeps the rules, and anything else is refused', () => {
  const { setup, before } = inPhase('build')[0];
  const code = (action, state = before) => {
    try {
      return size(actInRun(setup, state, action).state.deck);
    } catch (error) {
      return error.code;
    }
  };
  const deck = (changes) => ({ type: 'deck', cards: { ...set.starter, ...changes } });
  expect(code(deck({ '00001': 0 }))).toBe(43);
  expect(code(deck({ '00001': 3 }))).toBe('cards-not-owned');
  expect(code(deck({ constructor: 1 }))).toBe('cards-not-owned');
  expect(code(deck({ '00001': 1.5 }))).toBe('bad-count');
  expect(code({ type: 'deck', cards: { '00001': 2 } })).toBe('deck-too-small');
  expect(code(deck({ '00001': 5 }), { ...before, pool: { ...before.pool, '00001': 5 } })).toBe(
    'too-many-copies',
  );
  for (const action of [
    null,
    'skip',
    { type: 'deck' },
    { type: 'skip', extra: 1 },
    { type: 'rest' },
    { type: 'end-turn' },
  ])
    expect(code(action)).toBe('illegal-action');
  const route = inPhase('route')[0].before;
  expect(
    [0, 3].map((choice) => code({ type: 'fight', choice, deck: deck({ '00002': 0 }).cards }, route)),
  ).toEqual([43, 'illegal-action']);
  for (const choice of [
    { stake: 11 },
    { stake: 0, colours: ['moss', 'moss'] },
    { stake: 0, colours: ['moss', 'gilt'], draft: true },
  ])
    expect(() => createRunSetup(set, choice)).toThrow(expect.objectContaining({ code: 'bad-option' }));
});

test('a run can be given up in any phase, and keeps what its bosses paid', () => {
  for (const phase of ['start', 'draft', 'etch', 'build', 'route', 'battle', 'spoils', 'stop']) {
    const { setup, before } = inPhase(phase).at(-1);
    const { state } = abandonRun(setup, before);
    const { status, summary } = runView(setup, state);
    expect([status, summary.abandoned, legalRunActions(setup, state)]).toEqual(['lost', true, []]);
    expect(summary.reward).toEqual(set.acts.slice(0, before.act).flatMap(({ pays }) => pays));
    expect(() => abandonRun(setup, state)).toThrow('the run is over');
  }
});

test('each stake adds a rule, and stake 10 has them all', () => {
  expect(set.stakes.slice(1).filter(({ text }) => text.startsWith('Monsters have'))).toEqual([]);
  const views = runs[1].map(({ view }) => view);
  const routes = views.filter(({ route }) => route);
  expect(
    routes.filter(({ fight }) => fight === 3).flatMap(({ route }) => route.map(({ kind }) => kind)),
  ).toEqual(Array(9).fill('elite'));
  const boss = routes.at(-1).route[0].monster;
  expect([boss.wounded, boss.card]).toEqual([undefined, set.monsters[boss.id].wounded.card]);
  expect(boss.traits.length - set.monsters[boss.id].traits.length).toBe(
    set.stakes.flatMap(({ traits }) => traits).length,
  );
  expect(Math.max(...views.map(({ battle }) => battle?.tokens.nudge ?? 0))).toBeLessThanOrEqual(2);
  const { setup, before } = runs[1].findLast(({ view }) => view.stop);
  expect([10, 8].map((stake) => runView({ ...setup, stake }, { ...before, hp: 5 }).stop.rest)).toEqual([
    0, 15,
  ]);
});

// A server resumes a run by replaying it with its stored set, so these may never change.
test('a stored set, two replays and a saved state of format 1 still end as they did', () => {
  const stored = JSON.parse(readFileSync(new URL('fixtures/runs-1.json', import.meta.url), 'utf8'));
  for (const { replay, midway, end } of stored.runs) {
    const read = parseRunReplay(JSON.stringify(replay));
    const setup = runReplaySetup(read, stored.set);
    expect([...replayRun(setup, read)].at(-1).state).toEqual(end);
    expect(
      read.actions.slice(midway.step).reduce((now, action) => actInRun(setup, now, action).state, midway),
    ).toEqual(end);
  }
});

describe('a host’s runs', () => {
  const files = Object.fromEntries(
    ['game', 'cards', 'world', 'run'].map((name) => [
      `${name}.yaml`,
      readFileSync(packagePath(`content/small-game/${name}.yaml`), 'utf8'),
    ]),
  );
  const { 'run.yaml': runFile, ...campaign } = files;
  const game = parseGame(files);

  test('leave the campaign’s version alone, and can be played', () => {
    expect([parseGame(campaign).version, parseRunSet(campaign, game)]).toEqual([game.version, undefined]);
    const setup = createRunSetup(parseRunSet(files, game), { stake: 0 });
    expect(playRun(setup, 's', createRunBot({ bot: 'greedy' }, 's')).state.story).toHaveLength(3);
  });

  test('are the built-in ones where the folder has none and they fit', async () => {
    expect((await loadRunFolder(builtInGame(), gameFolder())).version).toBe(set.version);
    expect(await loadRunFolder(game, gameFolder())).toBeUndefined();
  });

  test.each([
    ['does: scorch 5', 'does: scorh 5', 'Did you mean "scorch"'],
    ['number: 901', 'number: 101', 'already a card 00101'],
    ['archetype: eddies, cost: 1W', 'archetype: edies, cost: 1W', 'not one of the archetypes'],
    ['bosses: [swan]', 'bosses: [swam]', 'not one of the monsters'],
    ['power: 80', 'power: 80, pays: [lucky-dib]', 'not one of the game’s packs'],
    ['wounded: { contract: bold', 'wounded: { contract: bald', 'not one of the contracts'],
    ['rarity: Rare', 'rarity: Mythic', 'rare'],
  ])('with "%s" as "%s" are refused at that line', (good, bad, message) => {
    const line = runFile.split('\n').findIndex((text) => text.includes(good)) + 1;
    const read = () => parseRunSet({ 'run.yaml': runFile.replace(good, bad) }, game);
    expect(read).toThrow(message);
    if (!bad.includes('Mythic')) expect(read).toThrow(`run.yaml:${line}:`);
  });
});
