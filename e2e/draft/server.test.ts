import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { cardmill, root } from '../support/cli.ts';
import { DATABASES, testDatabase } from '../support/database.ts';
import { newPlayer, visitor } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import {
  atTable,
  cubeText,
  finish,
  firstPick,
  heardBy,
  keysOf,
  openTable,
  pickFirst,
  QUICK_START,
} from './support.ts';

const SOON = { timeout: 30_000 };
const codeOf = async (answer) => (await answer).error?.code;
const namesIn = (text) => [...new Set(text.match(/newt.\d{4}/gi)?.map((name) => name.slice(-4)))];

describe.each(DATABASES)('on %s', (kind) => {
  let database;
  /** On PostgreSQL there are two processes, and neighbours at a table use different ones. */
  let servers;
  let urls;
  const query = (text) => database.query(servers[0], text);
  const get = (path) => visitor(urls.at(-1)).request('GET', path);
  /** Moves the draft clock on, as if the servers had run for so long. */
  const pass = async (seconds) => {
    await expect.poll(() => query('select 1 from draft_clock'), SOON).toHaveLength(1);
    await query(`update draft_clock set elapsed = elapsed + ${seconds * 1000}, at = at + 1`);
  };
  async function restart(players = []) {
    await Promise.all(servers.map((server) => server.kill()));
    await Promise.all(servers.map((server) => server.restart()));
    for (const player of players) player.tab = await player.browser.connect();
  }

  beforeAll(async () => {
    database = await testDatabase(kind);
    const start = () =>
      startServer({
        args: [...database.args, ...QUICK_START],
        env: { CARDMILL_SECRET: 'the-secret-of-the-draft-tests-0123456789' },
      });
    servers = await Promise.all(kind === 'postgres' ? [start(), start()] : [start()]);
    urls = servers.map(({ url }) => url);
  });
  afterAll(async () => {
    await Promise.all(servers.map((server) => server.stop()));
    await database.stop();
  });

  test('no frame or route shows a card early, and the log proves the deal', async () => {
    const { id, players, host, lobby } = await openTable(urls, 3, { seats: 4, packs: 2 });
    const watcher = atTable(await newPlayer(urls[0]), lobby.watchId);
    const frames = [...players, watcher].map(({ tab }) => {
      const texts = [];
      tab.socket.on('message', (data) => texts.push(String(data)));
      return texts;
    });
    expect(await codeOf(watcher.ask('join', { name: 'Sly' }))).toBe('not-seated');
    await watcher.must('sync');
    await host.must('start');
    for (const key of [15, 30, 60, 119]) {
      expect(await codeOf(host.ask('pick', { step: 0, cards: [key] }))).toBe('illegal-pick');
      expect(await codeOf(host.ask('mark', { step: 0, cards: [key] }))).toBe('illegal-pick');
      expect(await codeOf(host.ask('sideboard', { cards: [key] }))).toBe('illegal-pick');
    }
    for (const player of players) await pickFirst(player);
    const own = await host.must('sync');
    for (const link of [id, lobby.watchId]) expect((await get(`/api/drafts/${link}/log`)).status).toBe(409);
    const exported = JSON.stringify((await host.browser.request('GET', '/api/account/export')).body.drafts);
    await finish(players);

    const { body: log } = await get(`/api/drafts/${lobby.watchId}/log`);
    const seenBy = (seat, picks) =>
      namesIn(JSON.stringify(log.seats[seat].picks.slice(0, picks).map(({ saw }) => saw)));
    expect(namesIn(exported).sort()).toEqual(seenBy(0, own.pack ? 2 : 1).sort());
    for (const [seat, texts] of frames.slice(0, 3).entries()) {
      let step = 0;
      for (const text of texts) {
        step = JSON.parse(text).draft?.step ?? step;
        const { picks } = log.seats[seat];
        const allowed = namesIn(
          JSON.stringify([picks.slice(0, step).map(({ took }) => took), picks[step]?.saw]),
        );
        expect(namesIn(text).filter((name) => !allowed.includes(name))).toEqual([]);
      }
      expect(namesIn(texts.join()).sort()).toEqual(seenBy(seat).sort());
    }
    await expect.poll(() => frames[3].at(-1), SOON).toContain('"building"');
    expect(namesIn(frames[3].join())).toEqual([]);
    expect(frames[3].join()).not.toContain(id);
    for (const secret of [log.seed, log.proof.secret]) expect(frames.join() + exported).not.toContain(secret);
    expect(frames[0].join()).not.toContain('dice 2');

    expect(createHash('sha256').update(log.proof.secret).digest('hex')).toBe(lobby.proof.commitment);
    const noted = [
      '--commitment',
      lobby.proof.commitment,
      '--setup-hash',
      lobby.proof.setupHash,
      '--entropy',
      'dice 3',
    ];
    const verify = async () =>
      (await cardmill(['draft', 'verify', '-', ...noted], { input: JSON.stringify(log) })).code;
    expect(await verify()).toBe(0);
    log.seats[1].picks[3].saw.reverse();
    expect(await verify()).toBe(1);
  });

  test('a pick counts once, and the next seat hears of its pack without asking', async () => {
    const {
      players: [host, guest],
    } = await openTable(urls, 2);
    const pick = firstPick(await host.must('start'));
    const again = atTable({ tab: await host.browser.connect(urls.at(-1)) }, (await host.must('sync')).id);
    const answers = await Promise.all([
      host.must('pick', pick),
      again.must('pick', pick),
      host.must('pick', pick),
    ]);
    for (const view of answers) expect(view).toMatchObject({ step: 1, pool: [{ key: 0 }], pack: null });
    expect(await host.ask('pick', { step: 0, cards: [1] })).toMatchObject({
      error: { code: 'stale-step' },
      draft: { step: 1 },
    });
    expect(await codeOf(host.ask('pick', { step: 1, cards: [1] }))).toBe('no-pack');
    await pickFirst(guest);
    await expect.poll(() => heardBy(host, answers[0]).pack?.length, SOON).toBe(14);
    expect(heardBy(host, answers[0])).toEqual(await host.must('sync'));
  });

  test('a draft goes on after SIGKILL, and its clocks did not run meanwhile', async () => {
    const { players, host } = await openTable(urls, 2, { timer: 'tournament' });
    await host.must('start');
    const picked = await pickFirst(players[1]);
    await host.must('mark', { step: 0, cards: [7] });
    await pass(0);
    await Promise.all(servers.map((server) => server.kill()));
    await query('update draft_clock set at = at - 3600000');
    await restart(players);
    expect((await players[1].must('sync')).pool).toEqual(picked.pool);
    const view = await host.must('join', { name: 'Player 1' });
    expect(view).toMatchObject({ step: 0, marked: [7], clock: { totalMs: 60_000 } });
    expect(view.clock.pickMs).toBeGreaterThan(30_000);

    // The marked card is taken when the time is up, by whichever process is left.
    if (servers[1]) await servers[1].kill();
    await pass(60);
    await expect.poll(() => heardBy(host, view).step, SOON).toBe(1);
    expect(heardBy(host, view)).toMatchObject({ pool: [{ key: 7 }], marked: [], clock: { totalMs: 40_000 } });
    await host.must('timer', { timer: 'off' });
    await servers[1]?.restart();
  });

  test('the host pauses, seats a bot, gives the seat back and hands over', async () => {
    const {
      players: [host, guest],
    } = await openTable(urls, 2, { timer: 'tournament' });
    for (const [type, fields] of [
      ['start'],
      ['pause', { paused: true }],
      ['bot', { seat: 1, bot: true }],
      ['host', { seat: 2 }],
      ['remove', { seat: 1 }],
    ]) {
      expect(await codeOf(guest.ask(type, fields))).toBe('not-host');
    }
    await host.must('start');
    const paused = await host.must('pause', { paused: true });
    expect(await codeOf(host.ask('pick', firstPick(paused)))).toBe('paused');
    await pass(600);
    expect((await host.must('bot', { seat: 2, bot: true })).clock).toEqual(paused.clock);
    await host.must('timer', { timer: 'off' });
    expect(await host.must('pause', { paused: false })).toMatchObject({
      step: 0,
      queues: [2, 0],
      seats: [{}, { kind: 'away' }],
    });
    await host.must('bot', { seat: 2, bot: false });
    await pickFirst(host);
    expect(await guest.must('sync')).toMatchObject({ step: 1, pack: { length: 14 } });
    expect((await host.must('host', { seat: 2 })).host).toBe(false);
    expect((await guest.must('pause', { paused: true })).paused).toBe(true);
  });

  test('deleting an account leaves its picks to the table, and nothing of the person', async () => {
    const {
      id,
      players: [host, guest],
    } = await openTable(urls, 2);
    await host.must('join', { name: 'Zebedee' });
    await host.must('start');
    await pickFirst(host);
    const alone = (await host.browser.request('POST', '/api/drafts', { sample: 'ember' })).body.draft.id;
    expect((await host.browser.request('DELETE', `/api/drafts/${id}`)).status).toBe(409);
    expect((await host.browser.request('DELETE', '/api/account', { account: host.id })).status).toBe(200);

    const stored = JSON.stringify(
      await Promise.all(
        ['action_logs', 'draft_people', 'draft_setups', 'drafts'].map((table) =>
          query(`select * from ${table}`),
        ),
      ),
    );
    for (const trace of ['Zebedee', host.id, alone]) expect(stored).not.toContain(trace);
    const before = await guest.must('sync');
    expect(before).toMatchObject({
      host: true,
      seats: [{ name: 'A former player', kind: 'bot' }, { name: 'Player 2' }],
    });
    await restart([guest]);
    expect(await guest.must('sync')).toEqual(before);
    await finish([guest]);
    const { body: log } = await get(`/api/drafts/${id}/log`);
    expect((await cardmill(['draft', 'verify', '-'], { input: JSON.stringify(log) })).code).toBe(0);
  });

  test('abandoned lobbies are cleared away, and a draft of a week is not', async () => {
    const [left, used, slow] = [await openTable(urls, 2), await openTable(urls, 2), await openTable(urls, 2)];
    await slow.host.must('start');
    await query(`update drafts set active_at = active_at - 604800000,
      active_step = (select step from action_logs where action_logs.id = drafts.id)`);
    await used.host.must('leave');
    await restart();
    await expect.poll(async () => (await get(`/api/drafts/${left.id}/cards`)).status, SOON).toBe(404);
    for (const { id } of [used, slow]) expect((await get(`/api/drafts/${id}/cards`)).status).toBe(200);
    expect(await query(`select id from action_logs where id = '${left.id}'`)).toEqual([]);
  });
});

describe('a night', () => {
  let server;
  beforeAll(async () => {
    server = await startServer({ rateLimit: true, args: ['--max-drafts', '2', ...QUICK_START] });
  });
  afterAll(() => server.stop());
  const hostOne = async (body, player = undefined) =>
    (player ?? (await newPlayer(server.url))).browser.request('POST', '/api/drafts', body);

  test('guests who share an account by their address each get a seat', async () => {
    const guests = [];
    for (let at = 0; at < 3; at++) {
      const browser = visitor(server.url);
      guests.push({ browser, id: (await browser.signIn()).account.id, tab: await browser.connect() });
    }
    expect(new Set(guests.map(({ id }) => id)).size).toBe(1);
    const list = readFileSync(join(root, 'content/sets/ember.csv'), 'utf8');
    const { id } = (await hostOne({ list, fileName: 'ember.csv', seats: 2, timer: 'off' }, guests[0])).body
      .draft;
    const answers = [];
    for (const guest of guests) answers.push(await atTable(guest, id).ask('join', { name: '<b>Kim</b>' }));
    expect(answers).toMatchObject([
      { draft: { seat: 1, host: true } },
      { draft: { seat: 2, host: false } },
      { error: { code: 'table-full' } },
    ]);
    expect(await guests[0].must('start')).toMatchObject({
      status: 'picking',
      step: 0,
      take: 1,
      pack: { length: 3 },
      pool: [],
    });
    expect(await guests[2].must('sync')).toMatchObject({ seat: null, pack: null, pool: [] });
    expect((await guests[1].browser.request('GET', '/api/drafts')).body.drafts).toMatchObject([
      { id, myTurn: true },
    ]);
    expect((await guests[2].browser.request('GET', '/api/account/export')).body.drafts).toEqual([]);
  });

  test.each([{ mode: 'grid' }, { mode: 'winston' }, { take: 2, burn: 2 }])(
    '%j is played out against a bot',
    async (settings) => {
      const { id, host } = await openTable(server.url, 1, { seats: 2, ...settings });
      await host.must('start');
      await finish([host]);
      const { body: log } = await host.browser.request('GET', `/api/drafts/${id}/log`);
      expect((await cardmill(['draft', 'verify', '-'], { input: JSON.stringify(log) })).code).toBe(0);
    },
  );

  test('decks are kept, and games are paired and ranked', async () => {
    const { players, host } = await openTable(server.url, 3, { mode: 'sealed', seats: 4, packs: 2 });
    const { pool } = await host.must('start');
    const deck = { name: 'Newts', cards: pool.slice(0, 23).map(({ id }) => id), lands: { Island: 17 } };
    expect(await codeOf(players[1].ask('deck', { deck }))).toBe('not-in-pool');
    expect(await host.must('deck', { deck })).toMatchObject({ deck, seats: [{ ready: true }, {}, {}, {}] });
    expect((await host.must('sideboard', { cards: keysOf(pool.slice(28)) })).sideboard).toEqual([73, 74]);
    expect(await players[1].must('sync')).toMatchObject({ deck: null, sideboard: [] });

    await host.must('pair', { rounds: 1 });
    const [[match, bye]] = [
      (await host.must('pair', { rounds: 1 })).matches[0].toSorted((one) => (one.result ? 1 : -1)),
    ];
    expect(await codeOf(host.ask('pair', { rounds: 2 }))).toBe('round-open');
    const report = { round: 1, seat: match.seats[0], result: [0, 2, 0] };
    await host.must('host', { seat: match.seats[0] });
    expect(await codeOf(players[bye.seats[0] - 1].ask('report', report))).toBe('not-host');
    const { standings } = await players[match.seats[1] - 1].must('report', report);
    expect(standings.map(({ seat, points }) => [seat, points])).toEqual([
      [match.seats[1], 3],
      [bye.seats[0], 3],
      [match.seats[0], 0],
    ]);
    await players[match.seats[0] - 1].must('drop', { seat: match.seats[0], dropped: true });
    expect((await players[match.seats[0] - 1].must('pair', { rounds: 2 })).matches[1]).toHaveLength(1);
  });

  test('a set file of 5 MB fits, and so do card details, ratings and a season', async () => {
    const cards = Array.from({ length: 400 }, (_, at) => ({
      ...{
        uuid: `uuid-${at}`,
        name: `Newt ${String(at).padStart(4, '0')}`,
        number: at,
        rarity: 'common',
        colors: ['WUBRG'[at % 5]],
      },
      foreignData: [{ text: 'Übersetzung '.repeat(1100) }],
    }));
    const file = JSON.stringify({ data: { code: 'NWT', cards } });
    expect(file.length).toBeGreaterThan(5e6);
    const made = await hostOne({
      list: cubeText(400),
      cards: [{ name: 'NWT.json', base64: Buffer.from(file).toString('base64') }],
      ratings: { text: 'name,rating\nNewt 0003,5\n' },
    });
    expect(made.status).toBe(201);
    const format = (await visitor(server.url).request('GET', `/api/drafts/${made.body.draft.id}/cards`)).body;
    expect(format).toMatchObject({ cards: { 1: { aspects: ['U'] } }, ratings: { 'newt-0003': 5 } });
    expect((await hostOne({ sample: 'baseball' })).body.draft.title).toBe('Baseball draft');
  });

  test('bad uploads are refused with their cause, and an account has only so many drafts', async () => {
    const player = await newPlayer(server.url);
    const refusals = [
      [{}, /one of "list"/],
      [{ list: cubeText(50), fileName: 'few.txt' }, /too few cards for 8 seats/],
      [{ sample: 'ember', seats: 13 }, /13 seats/],
      [
        { sample: 'ember', recipe: { name: 'mine.yaml', text: 'version: 1\nextends: other.yaml\n' } },
        /^mine\.yaml:2: /,
      ],
    ];
    for (const [body, cause] of refusals) {
      expect(await hostOne(body, player)).toMatchObject({
        status: 400,
        body: { error: { message: expect.stringMatching(cause) } },
      });
    }
    expect((await visitor(server.url).request('POST', '/api/drafts', { sample: 'ember' })).status).toBe(401);
    const made = await Promise.all([1, 2, 3].map(() => hostOne({ sample: 'ember' }, player)));
    expect(made.map(({ body }) => body.error?.code ?? 'made').sort()).toEqual([
      'made',
      'made',
      'too-many-drafts',
    ]);
    await player.browser.request(
      'DELETE',
      `/api/drafts/${made.find(({ body }) => body.draft).body.draft.id}`,
    );
    expect((await hostOne({ sample: 'ember' }, player)).status).toBe(201);
  });

  test('the operator can switch hosting off', async () => {
    const closed = await startServer({ args: QUICK_START, env: { CARDMILL_MAX_DRAFTS: '0' } });
    onTestFinished(closed.stop);
    const player = await newPlayer(closed.url);
    expect((await hostOne({ sample: 'ember' }, player)).status).toBe(403);
    expect((await player.browser.request('GET', '/api/drafts')).body.mayHost).toBe(false);
  });
});
