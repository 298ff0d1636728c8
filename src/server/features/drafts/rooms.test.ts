import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { hashText } from '../../../draft/log.ts';
import { begin, cube } from '../../../draft/testing/drafts.ts';
import { migrate } from '../../database/migrations.ts';
import { SqliteConnection } from '../../database/sqlite.ts';
import { saveMove } from '../../database/store.ts';
import { Hub } from '../../sessions/hub.ts';
import { DRAFT_HANDLERS } from './commands.ts';
import { packDeal } from './room.ts';
import { Rooms } from './rooms.ts';

afterEach(() => void vi.useRealTimers());

const { setup, packs } = begin(cube(100), { seats: 2, packs: 1 });

/** The draft `d`, just started, with Ann and Bo in its two seats. */
async function startedDraft(timer) {
  const { db } = new SqliteConnection(':memory:', false);
  await migrate(db);
  const store = {
    db,
    write: (work) => work(db),
    commitMove: (move) => saveMove(db, move),
    announce: vi.fn(),
  };
  const hub = new Hub(store);
  const rooms = new Rooms(store, hub, console);
  await db.run`insert into drafts
    values ('d', 1, 'w', null, '', 'booster', 'picking', ${Number(timer !== 'off')}, 0, 0, 0, '', ${hashText(JSON.stringify(setup))})`;
  await db.run`insert into draft_setups values ('d', ${JSON.stringify(setup)})`;
  await rooms.games.create(db, 'd', null, [
    { type: 'host', person: 'Ann' },
    { type: 'timer', timer, at: 0 },
    ...['Ann', 'Bo'].map((name, at) => ({ type: 'join', seat: at + 1, person: name, name, entropy: '' })),
    { type: 'start', packs: packDeal(setup, packs), at: rooms.clock.now() },
  ]);
  const pickFirst = (seat) =>
    rooms.change('d', null, (_, at) => [{ type: 'pick', seat, cards: [packs[seat - 1][0].key], at }]);
  return { store, hub, rooms, pickFirst };
}

test('a socket hears of a pack that arrived while its first view was being read', async () => {
  const { hub, rooms, pickFirst } = await startedDraft('off');
  const tab = { session: { account: 'Ann' }, send: vi.fn() };
  hub.join(tab);
  const waiting = await pickFirst(1);
  await pickFirst(2);
  expect(rooms.followers.follow(tab, waiting, 'Ann').pack).toBeNull();
  expect(tab.send).not.toHaveBeenCalled();
  await nextTurn();
  await expect.poll(() => tab.send.mock.lastCall?.[0].changes.pack).toEqual(packs[1].slice(1));
});

test('a socket that comes back has the other processes look for a pick that they were never told of', async () => {
  const { store, rooms } = await startedDraft('off');
  const [tab, room] = [{ session: { account: 'Ann' } }, await rooms.find('d')];
  for (const _ of [1, 2]) rooms.followers.follow(tab, room, 'Ann');
  expect(store.announce.mock.calls).toEqual([[['draft', 'd']]]);
});

test('the clock reads a room only when it has changed or a seat’s time is up', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { rooms, pickFirst } = await startedDraft('tournament');
  const change = vi.spyOn(rooms, 'change');
  async function stepsAfter(seconds) {
    for (let second = 0; second < seconds; second++) {
      await rooms.tick();
      vi.setSystemTime(Date.now() + 1000);
    }
    return (await rooms.find('d')).state.seats.map(({ picks }) => picks.length);
  }
  expect(await stepsAfter(5)).toEqual([0, 0]);
  expect(change).toHaveBeenCalledTimes(1);
  // The second packs have 40 seconds, which run out before the first packs' 60 would have.
  await Promise.all([1, 2].map(pickFirst));
  expect(await stepsAfter(39)).toEqual([1, 1]);
  expect(await stepsAfter(3)).toEqual([2, 2]);
  expect(change.mock.calls.length).toBeLessThan(8);
});

test('a player can take over hosting only after the host has left a claim unanswered for two days', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  const { store, hub, rooms } = await startedDraft('off');
  for (const id of ['Ann', 'Bo', 'Cy']) {
    await store.db
      .run`insert into accounts (id, key_hash, key_saved, currency, created_at) values (${id}, ${id}, 0, 0, 0)`;
    await store.db.run`insert into sessions values (${id}, ${id}, 'key', 0)`;
  }
  async function ask(account, type, fields, drafts = rooms) {
    const player = { session: { id: account, account }, send: () => {} };
    hub.join(player);
    return (await DRAFT_HANDLERS[`draft.${type}`]({ drafts }, player, { draft: 'd', ...fields })).draft;
  }
  const refuses = (asked, code) => expect(asked).rejects.toMatchObject({ code });
  const hours = (count) => count * 3_600_000;

  await refuses(ask('Bo', 'host', { seat: 2 }), 'not-host');
  await refuses(ask('Cy', 'claim', { claim: true }), 'not-seated');
  expect((await ask('Bo', 'claim', { claim: true })).claim).toEqual({ seat: 2, dueAt: hours(48) });
  await refuses(ask('Cy', 'claim', { claim: false }), 'not-host');
  expect((await ask('Ann', 'claim', { claim: false })).claim).toBeUndefined();
  await ask('Bo', 'claim', { claim: true });
  expect((await ask('Ann', 'pick', { step: 0, cards: [packs[0][0].key] })).claim).toBeUndefined();

  vi.setSystemTime(hours(50));
  await refuses(ask('Bo', 'host', { seat: 2 }), 'not-host');
  await ask('Bo', 'claim', { claim: true });
  vi.setSystemTime(hours(98) - 1);
  await ask('Bo', 'claim', { claim: true });
  await refuses(ask('Bo', 'host', { seat: 2 }), 'not-host');

  vi.setSystemTime(hours(98));
  await refuses(ask('Cy', 'host', { seat: 2 }), 'not-host');
  const restarted = new Rooms(store, new Hub(store), console);
  const view = await ask('Bo', 'host', { seat: 2 }, restarted);
  expect([view.host, view.claim]).toEqual([true, undefined]);
  expect((await ask('Bo', 'bot', { seat: 1, bot: true }, restarted)).seats[0].kind).toBe('away');
});
