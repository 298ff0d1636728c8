/** Stops, upgrades, backups and copies. Kills, full disks and backups under load are in `e2e/proofs`. */
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cardmill, root, scratchFolder } from '../support/cli.ts';
import { DATABASES, queryPostgres, querySqlite, startPostgres } from '../support/database.ts';
import { firstMove, newPlayer, startFirstBattle, visitor, winBattle } from '../support/player.ts';
import { allTables, PATIENTLY, SMALL_GAME, serverForTest } from './support.ts';

const NEEDS_POSTGRES = { tags: ['postgresql'] };

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  if (DATABASES.includes('postgres')) postgres = await startPostgres();
});
afterAll(() => postgres?.stop());

/** An empty database and data folder. */
async function newPlace(kind) {
  const data = scratchFolder();
  const url = kind === 'postgres' && (await postgres.createDatabase());
  const args = ['--game', SMALL_GAME, ...(url ? ['--database', url] : [])];
  const query = async (text) =>
    url ? queryPostgres(url, text) : querySqlite(join(data, 'cardmill.sqlite'), text);
  return {
    data,
    url,
    query,
    tables: () => allTables(kind, query),
    serve: (options = {}) => serverForTest({ data, args, ...options }),
    run: (...words) => cardmill([...words, '--data', data, ...args]),
  };
}

async function grantPack(server, player) {
  const { pack } = (await player.browser.request('GET', '/api/game')).body.stages[0];
  return (await server.operator('POST', '/api/operator/grants', { account: player.id, pack: pack.type })).body
    .packs[0].id;
}

/** With the token that was made in this place's folder. */
const operatorOf = ({ data }, { url }) =>
  visitor(url, { authorization: `Bearer ${readFileSync(join(data, 'operator-token'), 'utf8').trim()}` });

/** Leaves a row in each of the card store's tables. */
async function storeDiceCard(place, server) {
  const { request } = operatorOf(place, server);
  const card = JSON.parse(readFileSync(join(root, 'e2e/compatibility/fixtures/v1/card.json'), 'utf8'));
  const sent = { ...card, name: '007', note: "Łukasz's 🎲 \u0000" };
  const { headers } = await request('POST', '/api/dice/cardsets/2026/cards', sent);
  const { body: contract } = await request('GET', '/api/dice/contracts/clutch');
  await request('PUT', '/api/dice/contracts/mine', { ...contract, name: 'mine' });
  await request('PUT', '/api/dice/cardsets/2026/overrides/007', { contract: 'mine' });
  for (const table of ['dice_sets', 'dice_cards', 'dice_contracts', 'dice_overrides'])
    expect(await place.query(`select * from ${table}`), table).toHaveLength(1);
  return { sent, path: headers.location };
}

describe.each(DATABASES)('on %s', (kind) => {
  test('SIGTERM is clean: clients are told to reconnect, and a battle goes on afterwards', async () => {
    const server = await (await newPlace(kind)).serve();
    const { tab, browser } = await newPlayer(server.url);
    const { battle } = await tab.must('battle.act', firstMove(await startFirstBattle(tab)));
    expect([await server.kill('SIGTERM'), await tab.closed]).toEqual([0, 1012]);
    await server.restart();
    expect((await (await browser.connect()).state()).battle).toMatchObject(battle);
    expect(server.log).not.toContain('"error"');
  });

  test('a battle, its prize and the overrides outlive a change to other content', async () => {
    const place = await newPlace(kind);
    const server = await place.serve();
    const { tab, browser } = await newPlayer(server.url);
    await tab.must('battle.act', firstMove(await startFirstBattle(tab)));
    const before = (await tab.state()).battle;
    expect((await place.run('admin', 'availability', 'off', '1-3')).code).toBe(0);

    await server.restart(['--game', join(SMALL_GAME, '../game')]);
    const again = await browser.connect();
    let { battle } = await again.state();
    expect(battle).toEqual(before);
    while (battle.status === 'active') ({ battle } = await again.must('battle.act', firstMove(battle)));
    if (battle.reward) expect(battle.reward.pack).toMatchObject(before.prize.pack);
    expect((await server.operator('GET', '/api/operator/availability')).body.available).toBe(19_997);
    const { cards } = (await browser.request('GET', '/api/cards?numbers=00002,20000')).body;
    expect(
      await place.query(`select number, name, coalesce(o.available, c.available) as available
        from cards c left join card_availability o on card = number where number in ('00002', '20000') order by 1`),
    ).toEqual(cards.map(({ number, name }, at) => ({ number, name, available: at })));
    const { packs } = (await server.operator('GET', '/api/operator/packs')).body;
    const stored = await place.query('select id, near from pack_defaults');
    expect(new Set(stored)).toEqual(new Set(packs.map(({ type, near = null }) => ({ id: type, near }))));
    expect((await place.run('admin', 'packs')).stderr).toContain('other content');
  });

  test('a database from a newer version is refused untouched', async () => {
    const place = await newPlace(kind);
    await (await place.serve()).kill('SIGTERM');
    await place.query(`insert into migrations values (999, 'later', 0)`);
    const contents = async () =>
      place.url ? place.tables() : readFileSync(join(place.data, 'cardmill.sqlite')).toString('hex');
    const before = await contents();
    for (const words of [
      ['serve', '--port', '0'],
      ['admin', 'check'],
    ]) {
      expect(await place.run(...words)).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(/^error: .*newer cardmill.*\n$/),
      });
    }
    expect(await contents()).toEqual(before);
  });

  test('a backup restores whole, on the other database, with its secret', NEEDS_POSTGRES, async () => {
    const [source, target] = [
      await newPlace(kind),
      await newPlace(kind === 'sqlite' ? 'postgres' : 'sqlite'),
    ];
    const server = await source.serve({ env: { CARDMILL_OPERATOR_TOKEN: '' } });
    const still = await newPlayer(server.url);
    await still.tab.must('battle.act', firstMove(await startFirstBattle(still.tab)));
    const card = await storeDiceCard(source, server);
    const file = join(scratchFolder(), 'friday.backup');
    expect(await source.run('admin', 'backup', file)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 account'),
    });

    expect((await target.run('admin', 'restore', file)).code).toBe(0);
    expect((await target.run('admin', 'restore', file)).stderr).toContain('--force');
    expect((await target.run('admin', 'restore', file, '--force')).code).toBe(0);
    expect((await target.run('admin', 'check')).code).toBe(0);
    const restored = await target.serve({ env: { CARDMILL_OPERATOR_TOKEN: '' } });
    // Signing in by address shows that the secret came along.
    expect((await visitor(restored.url).signIn()).account.id).toBe(still.id);
    expect(await (await still.browser.connect(restored.url)).state()).toEqual(await still.tab.state());
    expect((await operatorOf(source, restored).request('GET', '/api/operator')).status).toBe(200);
    expect((await visitor(restored.url).request('GET', card.path)).body).toEqual(card.sent);
  });
});

test('a copy to PostgreSQL holds every row of every table', NEEDS_POSTGRES, async () => {
  const [source, target] = [await newPlace('sqlite'), await newPlace('postgres')];
  const server = await source.serve({ env: { CARDMILL_OPERATOR_TOKEN: '' } });
  const { tab } = await newPlayer(server.url);
  await storeDiceCard(source, server);
  await tab.must('pack.open', { pack: (await winBattle(tab)).reward.pack.id });
  await tab.must('deck.copy', { deck: (await tab.state()).decks[0].id, to: randomUUID(), name: '007' });
  await startFirstBattle(tab);
  expect((await source.run('admin', 'copy', target.url)).code).toBe(0);
  expect(await target.tables()).toEqual({
    ...(await source.tables()),
    operator_acts: [expect.stringContaining('copy')],
  });
});

test('a backup replaces only a backup, and a damaged one restores nothing', async () => {
  const [source, target] = [await newPlace('sqlite'), await newPlace('sqlite')];
  expect((await source.run('admin', 'check')).stderr).toContain('no cardmill database');
  await newPlayer((await source.serve()).url);
  expect((await source.run('admin', 'backup', join(source.data, 'cardmill.sqlite'), '--force')).code).toBe(1);
  const file = join(scratchFolder(), 'backup');
  await source.run('admin', 'backup', file);
  writeFileSync(file, readFileSync(file).subarray(0, 20_000));
  expect(await target.run('admin', 'restore', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a whole'),
  });
});

/** While `breakIt` holds, a failed opening is still logged in full. After `mendIt`: business as usual, with no restart. */
async function checkOutage(place, server, breakIt, mendIt) {
  const player = await newPlayer(server.url);
  const { pack: won } = (await winBattle(player.tab)).reward;
  const pack = won.id;
  const [{ monster }] = (await player.browser.request('GET', '/api/game')).body.stages;
  const readiness = async () => (await fetch(`${server.url}/readyz`)).status;
  const battle = await startFirstBattle(player.tab);
  const before = await player.tab.state();

  await breakIt();
  expect((await player.tab.send('battle.act', firstMove(battle))).error.code).toBe('unavailable');
  const { error } = await player.tab.send('pack.open', { pack });
  expect(error.code).toBe('pack-failed');
  const logged = () => server.log.split('\n').find((line) => line.includes(error.reference));
  await expect.poll(logged, PATIENTLY).toBeDefined();
  expect(JSON.parse(logged()).incident).toMatchObject({ pack: won, enemy: monster.name, inDatabase: false });
  expect(await readiness()).toBe(503);
  expect((await visitor(server.url).request('POST', '/api/session', { fresh: true })).status).toBe(503);

  await mendIt();
  await expect.poll(readiness, PATIENTLY).toBe(200);
  expect(await player.tab.state()).toEqual(before);
  expect((await player.tab.must('battle.act', firstMove(battle))).battle.step).toBe(1);
  await player.tab.must('pack.open', { pack });
  expect((await place.run('admin', 'check')).code).toBe(0);
  return player;
}

test('a crash of PostgreSQL gives errors, and then recovers, pushes included', NEEDS_POSTGRES, async () => {
  const place = await newPlace('postgres');
  const [server, twin] = [await place.serve(), await place.serve()];
  const health = async () => (await fetch(`${server.url}/healthz`)).status;
  const bystander = await (await newPlayer(twin.url)).tab;
  const player = await checkOutage(
    place,
    server,
    async () => {
      await postgres.crash();
      expect(await health()).toBe(503);
      expect((await place.run('serve', '--port', '0')).stderr).toMatch(
        /^error: postgres:\/\/127.*ECONNREFUSED.*\n$/,
      );
    },
    postgres.start,
  );
  expect(await health()).toBe(200);
  await expect.poll(() => bystander.pushes, PATIENTLY).toContainEqual({ type: 'changed' });
  const other = await player.browser.connect(twin.url);
  await grantPack(server, player);
  await expect.poll(() => other.pushes, PATIENTLY).toContainEqual({ type: 'changed' });
});
