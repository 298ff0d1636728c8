/** The promises of the store itself, which the rest of the server takes on trust. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openStore } from '../../src/server/database/open.ts';
import { StoredGames } from '../../src/server/features/stored-games.ts';
import { DATABASES, testDatabase } from '../support/database.ts';

describe.each(DATABASES)('on %s', (kind) => {
  const folder = mkdtempSync(join(tmpdir(), 'cardmill-'));
  let database: Awaited<ReturnType<typeof testDatabase>>;
  let store: Awaited<ReturnType<typeof openStore>>;
  beforeAll(async () => {
    database = await testDatabase(kind);
    store = await openStore(database.postgres?.url ?? join(folder, 'cardmill.sqlite'));
  });
  afterAll(async () => {
    await store?.close();
    await database?.stop();
    rmSync(folder, { recursive: true });
  });

  const add = (tx, id) =>
    tx.run`insert into accounts (id, key_hash, key_saved, currency, created_at) values (${id}, ${id}, 0, 0, ${2 ** 45})`;
  const ids = async (db, prefix) =>
    (await db.all`select id from accounts where id like ${`${prefix}%`} order by id`).map(({ id }) => id);

  test('a write that fails leaves nothing, and spares the rest of its group', async () => {
    const results = await Promise.allSettled([
      store.write((tx) => add(tx, 'a1')),
      store.write((tx) => add(tx, 'a2').then(() => Promise.reject(new Error('refused')))),
      store.write((tx) => add(tx, 'a3').then(() => add(tx, 'a3'))),
      store.write((tx) => add(tx, 'a4')),
    ]);
    expect(results.map(({ reason }) => reason?.name)).toEqual([
      undefined,
      'Error',
      'DatabaseFault',
      undefined,
    ]);
    expect(await ids(store.db, 'a')).toEqual(['a1', 'a4']);
  });

  test('nothing is seen before its commit, and a snapshot stands still', async () => {
    await store.snapshot(async (snapshot) => {
      expect(await ids(snapshot, 'b')).toEqual([]);
      await store.write(async (tx) => {
        await add(tx, 'b1');
        expect(await ids(store.db, 'b')).toEqual([]);
      });
      expect([await ids(store.db, 'b'), await ids(snapshot, 'b')]).toEqual([['b1'], []]);
    });
    expect((await store.db.get`select created_at from accounts`).created_at).toBe(2 ** 45);
  });

  test('of moves in one group, just one is saved for each step, and none with the wrong game or session', async () => {
    await store.write(async (tx) => {
      await add(tx, 'c');
      await tx.run`insert into sessions values ('s', 'c', 'key', 0)`;
      await tx.run`insert into action_logs values ('g', 'c', 0, '')`;
    });
    const changes = [
      { session: 'gone' },
      { id: 'other' },
      { from: 2 },
      { actions: 'x' },
      { actions: 'y', session: null },
    ];
    const moves = changes.map((change) => ({
      id: 'g',
      session: 's',
      from: 0,
      to: 1,
      actions: 'z',
      ...change,
    }));
    const saved = await Promise.all(moves.map((move) => store.commitMove(move)));
    const { step, actions } = await store.db.get`select * from action_logs`;
    expect(moves.filter((_, at) => saved[at]).map((move) => move.actions)).toEqual([actions]);
    expect([step, actions]).toEqual([1, expect.stringMatching(/^[xy]$/)]);
  });

  /** A game that is the list of its actions, as two processes would each hold it. */
  async function sharedGame(id) {
    const rules = { start: async () => [], replay: (game, action) => [...game, action] };
    const processes = [new StoredGames(store, rules), new StoredGames(store, rules)];
    await store.write((tx) => processes[0].create(tx, id, null));
    return processes;
  }
  const append =
    (action, more = {}) =>
    (game) => ({ game: [...game, action], actions: [action], ...more });

  test('many seats that move at once through two processes each move once, on the game as it stands', async () => {
    const processes = await sharedGame('table');
    const seats = Array.from({ length: 16 }, (_, seat) => seat);
    const made = await Promise.all(
      seats.map((seat) => processes[seat % 2].move('table', null, append(seat))),
    );
    const game = await processes[0].read('table');
    expect(game.toSorted((a, b) => a - b)).toEqual(seats);
    expect(await processes[1].read('table')).toEqual(game);
    for (const each of made) expect(each.game).toEqual(game.slice(0, each.game.length));
  });

  test('a refusal, or a decision to do nothing, never rests on an outdated copy', async () => {
    const [one, other] = await sharedGame('turns');
    const second = (game) => (game.length === 1 ? append('second')(game) : expect.unreachable());
    await other.read('turns');
    await one.move('turns', null, append('first'));
    await other.move('turns', null, second);
    expect((await one.move('turns', null, (game) => ({ game, actions: [] }))).game).toEqual([
      'first',
      'second',
    ]);
  });

  test("a move's further writes are committed with it or not at all, and the last move deletes the log", async () => {
    const [games] = await sharedGame('paid');
    const failing = (tx) => add(tx, 'd1').then(() => Promise.reject(new Error('refused')));
    await expect(games.move('paid', null, append('lost', { also: failing }))).rejects.toThrow('refused');
    await expect(games.move('paid', { id: 'gone' }, append('lost'))).rejects.toThrow('not signed in');
    expect([await games.read('paid'), await ids(store.db, 'd')]).toEqual([[], []]);
    await games.move('paid', null, append('won', { also: (tx) => add(tx, 'd2'), ends: true }));
    expect([await games.move('paid', null, append('late')), await ids(store.db, 'd')]).toEqual([
      undefined,
      ['d2'],
    ]);
  });
});
