import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { SetupParts } from '../../src/protocol/setup-parts.ts';
import { firstMove, startFirstBattle, winBattle } from '../support/player.ts';
import { copiesIn, PATIENTLY } from './support.ts';

const STARTER = Object.fromEntries(
  ['00', '02', '04', '06', '08'].flatMap((colour) =>
    [2, 2, 1, 1, 1, 1, 1].map((copies, at) => [`${colour}00${at + 1}`, copies]),
  ),
);

export function playCases(site) {
  test('a new account has the starter collection and deck, and one stage open', async () => {
    const state = await (await site.player()).tab.state();
    expect(state).toMatchObject({
      collection: STARTER,
      decks: [{ cards: STARTER }],
      packs: [],
      battle: null,
    });
    expect(copiesIn(state.collection)).toBe(45);
    expect(state.stages[0].unlocked).toBe(true);
    expect(state.stages.at(-1).unlocked).toBe(false);
  });

  describe('battles', () => {
    test('a win pays the pack that was advertised, once, and opens the way on', async () => {
      const { tab, other, browser } = await site.player();
      const [stage] = (await browser.request('GET', '/api/game')).body.stages;
      let last = {};
      const won = await winBattle(tab, async (move) => {
        last = move;
        return (await tab.must('battle.act', move)).battle;
      });
      expect(won.reward.pack).toMatchObject(stage.pack);
      expect(await other.send('battle.act', last)).toMatchObject({
        error: { code: 'battle-over' },
        battle: won,
      });
      expect((await other.must('battle.concede', { battle: won.id })).battle.status).toBe('won');

      const { packs, stages, battle } = await other.state();
      expect(packs).toEqual([won.reward.pack]);
      expect(battle).toBeNull();
      expect(won.reward.unlocked).not.toEqual([]);
      expect(stages.filter(({ unlocked }) => unlocked).map(({ id }) => id)).toEqual([
        stage.id,
        ...won.reward.unlocked,
      ]);
    });

    test('two tabs that send every move at once make each once, and win one pack', async () => {
      const { tab, other } = await site.player();
      await winBattle(tab, async (move) => {
        // Starting again makes both processes read the battle, so that both decide in memory.
        await Promise.all(
          [tab, other].map((each) => each.must('battle.start', { stage: 'any', deck: 'any' })),
        );
        const answers = await Promise.all([tab.send('battle.act', move), other.send('battle.act', move)]);
        expect(answers.map(({ ok }) => ok).sort()).toEqual([false, true]);
        expect(answers[0].battle).toEqual(answers[1].battle);
        expect(answers[0].battle.step).toBe(move.step + 1);
        return answers[0].battle;
      });
      expect((await tab.state()).packs).toHaveLength(1);
    });

    test('a stale step or an illegal action changes nothing, and gets the current view', async () => {
      const { tab } = await site.player();
      const start = await startFirstBattle(tab);
      const { battle } = await tab.must('battle.act', firstMove(start));
      expect(await tab.send('battle.act', firstMove(start))).toMatchObject({
        error: { code: 'stale-step' },
        battle,
      });
      for (const action of [
        { type: 'concede' },
        { type: 'play', card: '19999' },
        { type: 'end-turn', extra: 1 },
      ]) {
        const answer = await tab.send('battle.act', { ...firstMove(battle), action });
        expect(answer).toMatchObject({ error: { code: 'illegal-action' }, battle });
      }
      expect((await tab.state()).battle).toMatchObject(battle);
    });

    test('starting twice at once gives one battle, and a locked stage none', async () => {
      const { tab, other } = await site.player();
      const { stages, decks } = await tab.state();
      const start = (each, stage, relics?) =>
        each.send('battle.start', { stage: stage.id, deck: decks[0].id, relics });
      expect((await start(tab, stages.at(-1))).error.code).toBe('stage-locked');
      expect((await start(tab, stages[0], ['crown'])).error.code).toBe('relic-not-owned');
      const [one, two] = await Promise.all([start(tab, stages[0]), start(other, stages[0])]);
      expect(one.battle).toEqual(two.battle);
      expect([one.resumed, two.resumed].sort()).toEqual([false, true]);
    });

    test('the other tab is shown each move and the end, and can read the log', async () => {
      const { tab, other } = await site.player();
      const { stages, decks } = await tab.state();
      const start = await tab.must('battle.start', { stage: stages[0].id, deck: decks[0].id });
      const { battle, events } = await tab.must('battle.act', firstMove(start.battle));
      const shown = () => other.pushes.findLast(({ type }) => type === 'battle')?.battle;
      await expect.poll(shown, PATIENTLY).toEqual(battle);
      expect((await other.must('battle.log', { battle: battle.id })).events).toEqual([
        ...start.events,
        ...events,
      ]);
      await tab.must('battle.concede', { battle: battle.id });
      await expect.poll(() => shown().status, PATIENTLY).toBe('lost');
      expect(other.pushes).toContainEqual({ type: 'changed' });
      expect(tab.pushes.filter(({ type }) => type !== 'world')).toEqual([]);
      expect((await tab.state()).packs).toEqual([]);
    });

    test("a setup's parts are stored once, and are not sent to a client that holds them", async () => {
      const [first, second] = [await site.player(), await site.player()];
      const { setup } = await startFirstBattle(first.tab);
      const stored = await site.query('select hash from setup_parts order by hash');
      const parts = new SetupParts();
      expect(parts.complete((await first.other.must('sync', { have: [] })).state.battle).setup).toEqual(
        setup,
      );

      const [deck] = (await second.tab.state()).decks;
      const { battle } = await second.tab.must('battle.start', {
        stage: setup.stage,
        deck: deck.id,
        have: parts.hashes(),
      });
      expect(Object.keys(battle.setup).sort()).toEqual(['content', 'deck', 'format', 'stage']);
      expect(parts.complete(battle).setup).toEqual(setup);
      expect(await site.query('select hash from setup_parts order by hash')).toEqual(stored);
    });

    test('nothing sent holds the live seed, the random state or the order of the deck', async () => {
      const { tab, browser, id } = await site.player();
      const frames = [];
      tab.socket.on('message', (data) => frames.push(String(data)));
      const { battle } = await tab.must('battle.act', firstMove(await startFirstBattle(tab)));
      await tab.state();
      await tab.must('battle.log', { battle: battle.id });
      frames.push(JSON.stringify((await browser.request('GET', '/api/account/export')).body));
      const [{ seed }] = await site.query(`select seed from battles where account_id = '${id}'`);
      expect(seed).toMatch(/^[\da-f]{32}$/);
      expect(frames.join()).not.toContain(seed);
      expect(frames.join()).not.toMatch(/"(?:seed|random)":|(?:"\d{5}",){12}/);
    });
  });

  describe('packs and the shop', () => {
    test('a pack opened from two tabs at once gives its five cards once', async () => {
      const { tab, other, id, browser } = await site.player();
      const { pack: terms } = (await browser.request('GET', '/api/game')).body.stages[0];
      const [pack] = (await site.grant(id, { pack: terms.type })).packs;
      const [one, two] = await Promise.all(
        [tab, other].map((each) => each.must('pack.open', { pack: pack.id })),
      );
      expect(one.cards).toHaveLength(5);
      expect(two).toEqual(one);

      const expected = { ...STARTER };
      for (const card of one.cards) expected[card] = (expected[card] ?? 0) + 1;
      const { collection, packs } = await tab.state();
      expect(collection).toEqual(expected);
      expect(packs).toEqual([]);
      expect(one.fresh).toEqual([...new Set(one.cards)].filter((card) => !(card in STARTER)));
    });

    test('many packs of several kinds open in one command, each once, however the commands overlap', async () => {
      const { tab, other, id, browser } = await site.player();
      const { stages, shop } = (await browser.request('GET', '/api/game')).body;
      for (const { pack } of [stages[0], shop.offers[0]]) await site.grant(id, { pack: pack.type, count: 6 });
      const ids = (await tab.state()).packs.map((pack) => pack.id);
      await other.must('pack.open', { pack: ids[3] });
      const [one, two] = await Promise.all(
        [tab, other].map((each) => each.must('packs.open', { packs: [...ids, ids[0]] })),
      );
      expect([one.opened.map(({ pack }) => pack.id), one.failed]).toEqual([ids, []]);
      expect([two.opened, two.owned]).toEqual([one.opened, one.owned]);
      const expected = { ...STARTER };
      for (const card of one.opened.flatMap(({ cards }) => cards)) expected[card] = (expected[card] ?? 0) + 1;
      const { collection, packs } = await tab.state();
      expect([collection, { ...STARTER, ...one.owned }, packs]).toEqual([expected, expected, []]);
    });

    test('a purchase is made once for its UUID, and money is never spent twice', async () => {
      const { tab, other, id, browser } = await site.player();
      const [{ pack, price }] = (await browser.request('GET', '/api/game')).body.shop.offers;
      await site.grant(id, { currency: 2 * price });
      const buy = (each, request, fields = {}) =>
        each.send('shop.buy', { request, pack: pack.type, ...fields });

      expect((await buy(tab, randomUUID(), { price: price + 1 })).error.code).toBe('price-changed');
      const request = randomUUID();
      const [one, two] = await Promise.all([buy(tab, request), buy(other, request.toUpperCase())]);
      expect(two.pack).toEqual(one.pack);
      expect((await buy(tab, request, { pack: 'another' })).error.code).toBe('request-reused');
      const race = await Promise.all([buy(tab, randomUUID()), buy(other, randomUUID())]);
      expect(race.map(({ error }) => error?.code).sort()).toEqual(['too-poor', undefined]);
      expect(await tab.state()).toMatchObject({ currency: 0, packs: [one.pack, { source: 'purchase' }] });
    });

    test('the belts go on from one opening to the next, whoever opens and wherever', async () => {
      const players = [await site.player(), await site.player()];
      const [{ pack }] = (await players[0].browser.request('GET', '/api/game')).body.shop.offers;
      const dealt = async () =>
        JSON.parse((await site.query('select state from belts'))[0]?.state ?? '{"dealt":0}').dealt;
      const before = await dealt();
      const openings = await Promise.all(
        players.map(async ({ id, tab, other }) => {
          const { packs } = await site.grant(id, { pack: pack.type, count: 4 });
          return Promise.all(
            packs.map(({ id }, at) => (at % 2 ? tab : other).must('pack.open', { pack: id })),
          );
        }),
      );
      // Belts space a card's copies further apart than this; packs dealt from one saved state would be alike.
      expect(new Set(openings.flat().flatMap(({ cards }) => cards)).size).toBe(8 * 5);
      expect(await dealt()).toBe(before + 8);
    });

    test('salvage takes only spare copies, once for its UUID', async () => {
      const { tab, other, id, browser } = await site.player();
      const { salvage } = (await browser.request('GET', '/api/game')).body.shop;
      await site.grant(id, { cards: { '00001': 1, '15000': 2 } });
      const ask = (each, cards, request = randomUUID()) => each.send('cards.salvage', { request, cards });

      expect((await ask(tab, { '00001': 2 })).error.problems).toMatchObject([
        { code: 'cards-in-deck', cards: ['00001'] },
      ]);
      expect((await ask(tab, { '15000': 3 })).error.code).toBe('cards-not-owned');
      expect((await ask(tab, { '15000': -1 })).error.code).toBe('bad-request');
      const request = randomUUID();
      for (const answer of await Promise.all(
        [tab, other].map((each) => ask(each, { '00001': 1, '15000': 2 }, request)),
      )) {
        expect(answer).toMatchObject({
          gained: 3 * salvage,
          currency: 3 * salvage,
          owned: { '00001': 2, '15000': 0 },
        });
      }
      expect((await ask(tab, { '00002': 1 }, request)).error.code).toBe('request-reused');
      expect((await tab.state()).collection).toEqual(STARTER);
    });
  });

  describe('decks', () => {
    test('are made, renamed, copied and deleted, each safely twice, and names stay text', async () => {
      const { tab } = await site.player();
      const twice = async (type, fields) => [await tab.must(type, fields), await tab.must(type, fields)];
      const [starter] = (await tab.state()).decks;
      const [id, copy] = [randomUUID(), randomUUID()];
      const name = `'; drop table decks; -- <script>=1+1 Łukasz 🎲`;
      await twice('deck.save', { deck: { id, name: '7', cards: { ...STARTER, '00009': 0 } } });
      await twice('deck.copy', { deck: id, to: copy, name: '__proto__' });
      await twice('deck.rename', { deck: id, name });
      await twice('deck.delete', { deck: starter.id });
      expect((await tab.state()).decks.toSorted((a, b) => a.name.length - b.name.length)).toEqual([
        { id: copy, name: '__proto__', cards: STARTER, revision: 1 },
        { id, name, cards: STARTER, revision: 2 },
      ]);
      await tab.must('deck.delete', { deck: id });
      expect((await tab.send('deck.delete', { deck: copy })).error.code).toBe('last-deck');
      expect((await tab.send('deck.rename', { deck: copy, name: 'a\0b' })).error.code).toBe('bad-request');
    });

    test('a save that names an old revision is refused, and one that names none overwrites', async () => {
      const { tab, other } = await site.player();
      const deck = { id: randomUUID(), name: 'New', cards: STARTER };
      const save = (each, name, revision?) => each.send('deck.save', { deck: { ...deck, name }, revision });
      expect((await save(tab, 'New', 0)).deck.revision).toBe(1);
      const phone = (await save(other, 'Phone', 1)).deck;
      expect((await save(other, 'Phone', 1)).deck).toEqual(phone);
      expect(await save(tab, 'Laptop', 1)).toMatchObject({ error: { code: 'stale-deck' }, deck: phone });
      expect((await save(tab, 'Laptop')).deck).toMatchObject({ name: 'Laptop', revision: 3 });
      await other.must('deck.delete', { deck: deck.id });
      expect(await save(tab, 'Laptop', 3)).toMatchObject({ error: { code: 'stale-deck' }, deck: null });
    });

    test('the chosen one is the same on every device, until it is deleted', async () => {
      const { tab, other } = await site.player();
      const [{ id }] = (await tab.state()).decks;
      const { deck } = await tab.must('deck.copy', { deck: id, to: randomUUID(), name: 'Chosen' });
      await tab.must('deck.choose', { deck: deck.id });
      expect((await tab.send('deck.choose', { deck: 'no such' })).error.code).toBe('not-found');
      expect((await other.state()).chosenDeck).toBe(deck.id);
      await tab.must('deck.delete', { deck: deck.id });
      expect((await other.state()).chosenDeck).toBeNull();
    });

    test('a refused one is told each rule and the cards at fault', async () => {
      const { tab } = await site.player();
      const cards = { '00001': 3, '00002': 2, '17000': 1 };
      const { error } = await tab.send('deck.save', { deck: { id: randomUUID(), name: 'Greedy', cards } });
      expect(error.problems.map(({ code }) => code).sort()).toEqual(['cards-not-owned', 'deck-too-small']);
      expect(error.problems.flatMap((problem) => problem.cards ?? [])).toEqual(['00001', '17000']);
      expect(error.message).toMatch(/40[\s\S]*17000|17000[\s\S]*40/);
      expect((await tab.state()).decks).toHaveLength(1);
    });

    test('a player with every card gets them all, and a suggested deck that can be saved', async () => {
      const { tab, id, browser } = await site.player();
      await site.grant(id, { cards: 'all' });
      expect(copiesIn((await tab.state()).collection)).toBe(20_045);
      expect((await browser.request('GET', '/api/collection/cards')).body.cards).toHaveLength(20_000);
      const { cards } = await tab.must('deck.suggest');
      await tab.must('deck.save', { deck: { id: randomUUID(), name: 'Suggested', cards } });
    });
  });

  test("no account can read or change another's things", async () => {
    const [owner, stranger] = [await site.player(), await site.player()];
    const battle = await startFirstBattle(owner.tab);
    const [pack] = (await site.grant(owner.id, { pack: battle.prize.pack.type })).packs;
    const before = await owner.tab.state();
    const deck = before.decks[0].id;
    const attempts = {
      'pack.open': { pack: pack.id },
      'battle.act': firstMove(battle),
      'battle.concede': { battle: battle.id },
      'battle.log': { battle: battle.id },
      'battle.start': { stage: battle.stage, deck },
      'deck.rename': { deck, name: 'Mine' },
      'deck.copy': { deck, to: randomUUID(), name: 'Mine' },
    };
    for (const [type, fields] of Object.entries(attempts)) {
      expect(await stranger.tab.send(type, fields), type).toEqual({
        id: expect.any(Number),
        ok: false,
        error: expect.objectContaining({ code: 'not-found' }),
      });
    }
    await stranger.tab.must('deck.save', { deck: { id: deck, name: 'Mine', cards: STARTER } });
    await stranger.tab.must('deck.delete', { deck });
    expect(await owner.tab.state()).toEqual(before);
  });
}
