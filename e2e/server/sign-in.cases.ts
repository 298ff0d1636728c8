/** For a server that trusts loopback as its proxy, so that a test can name any address in a header. */
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { startFirstBattle, visitor, winBattle } from '../support/player.ts';
import { PATIENTLY } from './support.ts';

export function signInCases(site) {
  const at = (address, server = site.server) => visitor(server.url, { 'x-forwarded-for': address });
  const idAt = async (address) => (await at(address, site.twin).signIn()).account.id;

  async function optedIn(address) {
    const browser = at(address);
    const { account, privkey } = await browser.signIn({ fresh: true });
    expect(
      (await browser.request('PUT', '/api/account/address', { warned: true })).body.account.addressRemembered,
    ).toBe(true);
    return { browser, id: account.id, privkey };
  }

  test('the cookie comes first, outlives a change of address, and is never shown the key again', async () => {
    const browser = at('10.1.0.1');
    expect((await browser.request('GET', '/api/session')).status).toBe(401);
    await expect(browser.connect()).rejects.toThrow('401');
    const made = await browser.request('POST', '/api/session', {});
    expect(made.headers['set-cookie'][0]).toMatch(/HttpOnly; SameSite=Strict$/);
    browser.headers['x-forwarded-proto'] = 'https';
    expect((await browser.request('GET', '/api/session')).headers['set-cookie'][0]).toContain('; Secure');
    await optedIn('10.1.0.2');
    browser.headers['x-forwarded-for'] = '10.1.0.2';
    browser.url = site.twin.url;
    expect(await browser.signIn()).toEqual({
      account: expect.objectContaining({ id: made.body.account.id }),
    });
  });

  test('the key signs in from anywhere, however it was pasted, and offers to remember the address', async () => {
    const { account, privkey } = await at('10.1.1.1').signIn();
    const pasted = ` ${privkey.slice(0, 30)}\r\n${privkey.slice(30, 60)}\u00a0\t${privkey.slice(60)}\u200b\n`;
    expect(await at('192.0.2.9', site.twin).signIn({ privkey: pasted })).toEqual({
      account: expect.objectContaining({ id: account.id, via: 'key' }),
      offerAddress: true,
    });
    for (const wrong of ['', privkey.slice(0, -1), `${privkey}A`, privkey.repeat(50)]) {
      expect((await at('10.1.1.1').request('POST', '/api/session', { privkey: wrong })).status).toBe(401);
    }
    expect((await at('10.1.1.1').signIn()).privkey).not.toBe(privkey);
  });

  test('behind a proxy an address signs in only for those who asked, after the warning', async () => {
    const browser = at('10.1.2.1');
    const { account } = await browser.signIn();
    expect(account).toMatchObject({
      ipLogin: 'opt-in',
      addressRemembered: false,
      addressWarning: expect.stringContaining('neighbours'),
    });
    expect((await browser.request('PUT', '/api/account/address', {})).status).toBe(400);
    expect(await idAt('10.1.2.1')).not.toBe(account.id);

    const { id, browser: owner } = await optedIn('10.1.2.3');
    for (const alike of ['10.1.2.3', '10.9.2.3', '::ffff:10.200.2.3', '192.0.2.1, 10.1.2.3'])
      expect(await idAt(alike), alike).toBe(id);
    for (const other of ['10.1.2.4', '10.1.3.3', '11.1.2.3', '10.1.2.3, 192.0.2.1'])
      expect(await idAt(other), other).not.toBe(id);
    expect((await at('10.1.2.3').signIn({ fresh: true })).account.id).not.toBe(id);
    await owner.request('DELETE', '/api/account/address');
    expect(await idAt('10.1.2.3')).not.toBe(id);
  });

  test('an address that fits two accounts signs in neither', async () => {
    const first = await optedIn('2001:db8:0:1::1');
    expect(await idAt('2001:db8:0:1:ffff::2')).toBe(first.id);
    const second = await optedIn('2001:db8:0:1::3');
    expect([first.id, second.id]).not.toContain(await idAt('2001:db8:0:1::1'));
  });

  test("a proxy's own address can't be remembered", async () => {
    const browser = visitor(site.server.url);
    await browser.signIn();
    expect((await browser.request('PUT', '/api/account/address', { warned: true })).status).toBe(403);
  });

  test('a session that came by address can do nothing final', async () => {
    const { id, privkey } = await optedIn('10.1.4.1');
    const neighbour = at('10.1.4.1');
    expect(await neighbour.signIn()).not.toHaveProperty('privkey');
    expect((await neighbour.request('POST', '/api/account/key')).status).toBe(403);
    expect((await neighbour.request('DELETE', '/api/account', { account: id })).status).toBe(403);
    expect((await neighbour.request('PUT', '/api/account/address', { warned: true })).status).toBe(403);
    const tab = await neighbour.connect();
    const [deck] = (await tab.state()).decks;
    expect((await tab.send('deck.delete', { deck: deck.id })).error.code).toBe('key-needed');
    expect(
      (await tab.send('cards.salvage', { request: randomUUID(), cards: { '00001': 1 } })).error.code,
    ).toBe('key-needed');
    expect(Object.values((await neighbour.signIn({ privkey })).account.may)).not.toContain(false);
  });

  test('replacing the key ends the other sessions, their sockets and their way back by address', async () => {
    const { browser, id, privkey } = await optedIn('10.1.5.1');
    const thief = at('10.1.5.2', site.twin);
    await thief.signIn({ privkey });
    await thief.request('PUT', '/api/account/address', { warned: true });
    const [mine, theirs] = [await browser.connect(), await thief.connect()];
    await browser.request('POST', '/api/account/key-saved');

    const replaced = (await browser.request('POST', '/api/account/key')).body;
    expect(replaced.account.keySaved).toBe(false);
    expect(await theirs.closed).toBe(4401);
    expect((await thief.request('GET', '/api/session')).status).toBe(401);
    expect((await thief.request('POST', '/api/session', { privkey })).status).toBe(401);
    expect(await idAt('10.1.5.2')).not.toBe(id);
    expect((await mine.state()).account.id).toBe(id);
    expect((await at('10.1.5.3').signIn({ privkey: replaced.privkey })).account.id).toBe(id);
  });

  test('only the current key passes the check, and only a browser that holds it can mark it saved', async () => {
    const { browser, privkey: old } = await optedIn('10.1.11.1');
    const { privkey } = (await browser.request('POST', '/api/account/key')).body;
    await browser.request('PUT', '/api/account/address', { warned: true });
    const byAddress = at('10.1.11.1', site.twin);
    await byAddress.signIn();
    const ask = async (path, body) => (await byAddress.request('POST', `/api/account/${path}`, body)).body;
    expect([await ask('key-check', { privkey: old }), await ask('key-check', { privkey })]).toEqual([
      { current: false },
      { current: true },
    ]);
    expect((await ask('key-saved', { privkey: old })).error.code).toBe('old-key');
    expect((await ask('key-saved', {})).error.code).toBe('key-needed');
    expect((await browser.signIn()).account.keySaved).toBe(false);
    expect((await ask('key-saved', { privkey })).account.keySaved).toBe(true);
  });

  test('a tab that names the account it shows is refused once the browser is signed in to another', async () => {
    const browser = at('10.1.12.1');
    const shown = (await browser.signIn({ fresh: true })).account;
    const { account, privkey } = await browser.signIn({ fresh: true });
    for (const route of [
      'GET /api/account/export',
      'POST /api/account/key',
      'DELETE /api/session',
      'GET /ws',
    ]) {
      const [method, path] = route.split(' ');
      expect((await browser.request(method, `${path}?account=${shown.id}`)).body.error?.code, route).toBe(
        'other-account',
      );
    }
    const check = await browser.request('POST', `/api/account/key-check?account=${account.id}`, { privkey });
    expect(check.body).toEqual({ current: true });
  });

  test('signing out sticks, at this address and at another that is remembered', async () => {
    const { browser, id } = await optedIn('10.1.6.1');
    browser.headers['x-forwarded-for'] = '10.1.6.2';
    await browser.request('PUT', '/api/account/address', { warned: true });
    const { cookie } = browser;
    const tab = await browser.connect(site.twin.url);
    await browser.request('DELETE', '/api/session');

    expect(await tab.closed).toBe(4401);
    expect((await visitor(site.server.url, { cookie }).request('GET', '/api/session')).status).toBe(401);
    expect(await idAt('10.1.6.2')).not.toBe(id);
    browser.headers['x-forwarded-for'] = '10.1.6.1';
    expect((await browser.signIn()).account.id).not.toBe(id);
  });

  test('a session expires when long unused, and use puts that off', async () => {
    const { browser, id } = await site.player();
    const age = (days) =>
      site.query(`update sessions set used_at = used_at - ${days * 86_400_000} where account_id = '${id}'`);
    const usedAt = async () =>
      Number((await site.query(`select used_at from sessions where account_id = '${id}'`))[0].used_at);
    await age(80);
    expect((await browser.request('GET', '/api/session')).status).toBe(200);
    await expect.poll(usedAt, PATIENTLY).toBeGreaterThan(Date.now() - 86_400_000);
    await age(91);
    expect((await browser.request('GET', '/api/session')).status).toBe(401);
  });

  test('an open socket is refused once its session is gone, even if no notice reached it', async () => {
    const { tab, id } = await site.player();
    const { stages, decks } = await tab.state();
    const { battle } = await tab.must('battle.start', { stage: stages[0].id, deck: decks[0].id });
    await site.query(`delete from sessions where account_id = '${id}'`);
    const answer = await tab.send('battle.act', { battle: battle.id, step: 0, action: battle.legal[0] });
    expect(answer.error.code).toBe('signed-out');
    expect(await tab.closed).toBe(4401);
  });

  test('a player can export everything, and then delete it all', async () => {
    const { browser, id, privkey } = await optedIn('10.1.7.1');
    const tab = await browser.connect();
    const won = await winBattle(tab);
    const { cards } = await tab.must('pack.open', { pack: won.reward.pack.id });
    const { body } = await browser.request('GET', '/api/account/export');
    expect(body).toMatchObject({
      version: 1,
      account: { id },
      collection: (await tab.state()).collection,
      openedPacks: [{ cards }],
    });
    expect(body.battles.at(-1).replay.actions).toHaveLength(won.step);
    expect(JSON.stringify(body)).not.toContain(privkey);

    expect((await browser.request('DELETE', '/api/account', { account: 'another' })).status).toBe(409);
    expect((await browser.request('DELETE', '/api/account', { account: id })).status).toBe(200);
    expect(await tab.closed).toBe(4401);
    expect((await browser.request('POST', '/api/session', { privkey })).status).toBe(401);
    expect(await site.everyRow()).not.toContain(id);
  });

  test('a long history is exported whole, each thing once', async () => {
    const { browser, tab, id } = await site.player();
    const { packs } = await site.grant(id, { pack: (await winBattle(tab)).reward.pack.type, count: 400 });
    for (const pack of packs) await tab.must('pack.open', { pack: pack.id });
    await site.query(`update packs set opened_at = 5 where account_id = '${id}' and opened_at is not null`);
    for (let count = 0; count < 200; count++) {
      await tab.must('battle.concede', { battle: (await startFirstBattle(tab)).id });
    }
    const { body } = await browser.request('GET', '/api/account/export');
    const stored = async (column, table) =>
      (await site.query(`select ${column} from ${table} where account_id = '${id}'`))
        .map((row) => row[column])
        .sort();
    expect(body.openedPacks.map((pack) => pack.id)).toEqual(packs.map((pack) => pack.id));
    expect(body.battles.map((battle) => battle.id)).toEqual(await stored('id', 'battles'));
    expect(body.ledger.map((entry) => entry.reference).sort()).toEqual(await stored('reference', 'ledger'));
  });

  test('no address, key, cookie or secret is in any table or the log', async () => {
    const { browser, privkey } = await optedIn('203.0.113.77');
    const kept = (await site.everyRow()) + site.server.log + site.twin.log;
    expect(kept).toContain((await browser.signIn()).account.id);
    for (const secret of [
      privkey,
      browser.cookie.split('=')[1],
      '113.77',
      '10.1.2.3',
      '127.0.0.1',
      'the-secret-of',
    ]) {
      expect(kept.includes(secret), secret).toBe(false);
    }
  });
}
