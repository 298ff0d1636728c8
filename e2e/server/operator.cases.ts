import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, test } from 'vitest';
import { firstMove, startFirstBattle, visitor, winBattle } from '../support/player.ts';
import { copiesIn, PATIENTLY } from './support.ts';

export function operatorCases(site, hook) {
  const call = async (method, path, body?) =>
    (await site.server.operator(method, `/api/operator${path}`, body)).body;
  const odds = async (type) => (await site.twin.operator('GET', `/api/packs/${type}/odds`)).body;
  const switchCards = (...changes) =>
    call('POST', '/availability', {
      changes: changes.map(([from, to, available]) => ({ from, to, available })),
    });
  const lastAct = async () => (await call('GET', '/acts?limit=1')).acts[0];

  afterEach(async () => {
    await call('DELETE', '/availability');
    await call('DELETE', '/packs');
  });

  test('every operator route needs the token, and a cookie is no substitute', async () => {
    const { browser } = await site.player();
    const stranger = visitor(site.server.url, { authorization: 'Bearer wrong' });
    const routes = `GET /|POST /token|GET /acts|POST /grants|GET /incidents|GET /incidents/A|POST /incidents/A/retry
      |POST /incidents/A/grant|POST /incidents/A/resolve|GET /availability|POST /availability|DELETE /availability
      |POST /availability/preview|GET /packs|PUT /packs/a|DELETE /packs/a|DELETE /packs|GET /pulls`;
    for (const [method, path] of routes.split('|').map((route) => route.trim().split(' '))) {
      for (const who of [browser, stranger])
        expect((await who.request(method, `/api/operator${path}`)).status, path).toBe(401);
    }
    expect((await browser.request('GET', '/metrics')).status).toBe(401);
    expect(await call('GET', '')).toMatchObject({ database: site.kind, tokenFromEnvironment: true });
  });

  describe('a pack that fails to open', () => {
    async function failedOpening() {
      const player = await site.player({ 'x-forwarded-for': '198.51.100.23' });
      const { reward } = await winBattle(player.tab);
      await switchCards([1, 20_000, false]);
      const { error } = await player.tab.send('pack.open', { pack: reward.pack.id });
      return { ...player, pack: reward.pack, error };
    }

    test('is kept, and is known to the database, the log and the webhook under one reference', async () => {
      const { tab, other, browser, id, pack, error } = await failedOpening();
      const { reference } = error;
      expect(error).toMatchObject({
        code: 'pack-failed',
        message: expect.stringMatching(`administrator.*${reference}`),
      });
      expect((await other.send('pack.open', { pack: pack.id })).error.reference).toBe(reference);
      const state = await tab.state();
      expect([state.packs, copiesIn(state.collection)]).toEqual([[pack], 45]);

      const [{ monster }] = (await browser.request('GET', '/api/game')).body.stages;
      const facts = {
        reference,
        account: id,
        addressHash: expect.stringMatching(/^[\da-f]{64}$/),
        at: expect.closeTo(Date.now(), -6),
        pack,
        enemy: monster.name,
        error: { message: expect.stringContaining('available'), stack: expect.any(String) },
      };
      expect((await call('GET', '/incidents?status=open')).incidents).toMatchObject([
        { ...facts, attempts: 2 },
      ]);
      const logged = () =>
        site.server.log
          .split('\n')
          .filter((line) => line.includes(reference))
          .map((line) => JSON.parse(line).incident);
      await expect.poll(() => logged()[0], PATIENTLY).toMatchObject(facts);
      // The hook refuses each first attempt.
      await expect
        .poll(() => hook.received.filter(({ text }) => text.includes(reference)), PATIENTLY)
        .toMatchObject([{ incident: facts }]);

      expect(await call('POST', `/incidents/${reference}/retry`)).toMatchObject({
        cards: null,
        incident: { status: 'open', attempts: 3 },
      });
      await call('DELETE', '/availability');
      const retried = await call('POST', `/incidents/${reference.toLowerCase().replace('-', '')}/retry`, {
        note: 'Cards are back',
      });
      expect(retried.incident).toMatchObject({ status: 'resolved', note: 'Cards are back' });
      expect((await other.state()).retried).toMatchObject([{ pack, cards: retried.cards, reference }]);
      expect(await lastAct()).toMatchObject({ act: 'incident.retry', via: 'route', details: { reference } });
      expect((await tab.must('pack.open', { pack: pack.id })).cards).toEqual(retried.cards);
      const after = await tab.state();
      expect([copiesIn(after.collection), after.retried]).toEqual([50, []]);
    });

    test('does not keep the others of one command shut', async () => {
      const { tab, id, browser } = await site.player();
      const [stage] = (await browser.request('GET', '/api/game')).body.stages;
      const [first, sound] = (await site.grant(id, { pack: stage.pack.type, count: 2 })).packs;
      await site.query(`update packs set type = 'unheard-of', near = null where id = '${first.id}'`);
      const [broken] = (await tab.state()).packs;
      const { opened, failed } = await tab.must('packs.open', { packs: [broken.id, sound.id, 'no such'] });
      expect(opened).toMatchObject([{ pack: sound }]);
      expect(failed).toMatchObject([
        { pack: broken.id, error: { code: 'pack-failed' } },
        { pack: 'no such', error: { code: 'not-found' } },
      ]);
      expect((await tab.state()).packs).toEqual([broken]);
      await call('POST', `/incidents/${failed[0].error.reference}/resolve`);
    });

    test('can be made good and resolved from the command line, and the tab is told', async () => {
      const { tab, pack, error } = await failedOpening();
      expect((await site.admin('incidents')).stdout).toContain(error.reference);
      tab.pushes.length = 0;
      expect((await site.admin('grant', error.reference)).code).toBe(0);
      await expect.poll(() => tab.pushes, PATIENTLY).toContainEqual({ type: 'changed' });
      await call('POST', `/incidents/${error.reference}/grant`);
      expect((await tab.state()).packs).toMatchObject([pack, { near: pack.near, source: 'grant' }]);

      await site.admin('resolve', error.reference, '--note', 'Sorry');
      expect(await lastAct()).toMatchObject({ act: 'incident.resolve', via: 'command' });
      const first = await call('GET', '/incidents?status=resolved&limit=1');
      expect(first.incidents).toMatchObject([{ reference: error.reference, note: 'Sorry' }]);
      expect((await call('GET', '/incidents?status=open')).incidents).toEqual([]);
    });
  });

  test('availability changes the stated odds and the cards dealt at once, in every process', async () => {
    const { other, id } = await site.player();
    const { type } = (await startFirstBattle(other)).prize.pack;
    const before = await odds(type);
    expect(before.cards.reduce((total, { perPack }) => total + perPack, before.rest.perPack)).toBeCloseTo(
      5,
      9,
    );
    expect(before.distance.farPack).toBeLessThan(0.001);

    expect(await switchCards([1, 20_000, false], [70, 70, null])).toEqual({
      cards: 20_000,
      available: 1,
      ranges: [
        { from: 1, to: 69, available: false, overridden: true },
        { from: 70, to: 70, available: true, overridden: false },
        { from: 71, to: 20_000, available: false, overridden: true },
      ],
    });
    expect((await odds(type)).cards).toEqual([{ number: '00070', perPack: 5 }]);
    const [pack] = (await site.grant(id, { pack: type })).packs;
    expect((await other.must('pack.open', { pack: pack.id })).cards).toEqual(Array(5).fill('00070'));
    await expect.poll(() => other.pushes, PATIENTLY).toContainEqual({ type: 'world' });
    await call('DELETE', '/availability');
    expect(await odds(type)).toEqual(before);
  });

  test('a moved starting number holds for new battles, while a promised pack stays as promised', async () => {
    const { tab, other } = await site.player();
    let promised = { type: '', near: 0 };
    const moved = () => (promised.near < 5000 ? 9000 : 1000);
    const won = await winBattle(tab, async (move) => {
      if (move.step === 0) {
        promised = (await tab.state()).battle.prize.pack;
        await call('PUT', `/packs/${promised.type}`, { near: moved() });
      }
      return (await tab.must('battle.act', move)).battle;
    });
    expect(won.reward.pack.near).toBe(promised.near);
    const { cards } = await other.must('pack.open', { pack: won.reward.pack.id });
    expect(cards.filter((card) => Math.abs(card - promised.near) <= 200).length).toBeGreaterThan(2);
    const next = await startFirstBattle(other);
    expect(next.prize.pack.near).toBe(moved());
    await other.must('battle.act', firstMove(next));
  });

  test('an added pack type is sold at once, is dealt as stated, and outlives its removal', async () => {
    const { other, id, browser } = await site.player();
    expect((await call('PUT', '/packs/festival', { name: 'No number' })).error.message).toContain(
      'starting number',
    );
    expect((await call('PUT', '/packs/festival', { near: 30_000 })).error.message).toContain('30000');
    await call('PUT', '/packs/festival', { name: 'Festival', near: 12_000, price: 7 });
    const request = randomUUID();
    await site.grant(id, { currency: 7, request });
    await site.grant(id, { currency: 7, request });
    const bought = await other.must('shop.buy', { request: randomUUID(), pack: 'festival' });
    expect(bought.currency).toBe(0);

    const dealt = [];
    for (const pack of (await site.grant(id, { pack: 'festival', count: 60 })).packs) {
      dealt.push(...(await other.must('pack.open', { pack: pack.id })).cards);
    }
    const pulls = await call('GET', '/pulls?type=festival');
    expect(pulls).toMatchObject({ packs: 60, earlier: 0 });
    expect(pulls.groups[0].observed).toBe(dealt.filter((card) => Math.abs(card - 12_000) <= 10).length);
    expect(pulls.groups.reduce((total, { expected }) => total + expected, 0)).toBeCloseTo(300, 6);
    expect(pulls.pValue).toBeGreaterThan(1e-7);
    await site.query(`update packs set cards = replace(cards, '"119', '"130') where type = 'festival'`);
    expect((await call('GET', '/pulls?type=festival')).pValue).toBeLessThan(1e-7);

    await call('DELETE', '/packs/festival');
    expect((await other.must('pack.open', { pack: bought.pack.id })).cards).toHaveLength(5);
    // The books are balanced after these cases, and this account's rows were tampered with.
    await browser.request('DELETE', '/api/account', { account: id });
  });
}
