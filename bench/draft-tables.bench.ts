// The server's processor time for a pick, at 100 tables of eight who pick once a second, beside that for a battle
// action of as many players at the same pace. Pushes to the rest of the table count towards the pick.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { tableLines } from '../src/cli/table.ts';
import { quantile } from '../src/core/stats.ts';
import type { Draft, DraftPush } from '../src/protocol/draft.ts';
import { cardmillPlayer } from './server/players.ts';
import { type Running, startCardmill } from './server/processes.ts';

const TABLES = 100;
const SEATS = 8;
/** A draft has 45 picks, and its later ones are answered with a larger pool. */
const SECONDS = 44;
const WARM_UP_SECONDS = 4;

interface Actor {
  /** Whether there was anything to do. */
  act(): Promise<unknown>;
  close(): void;
}

async function drafter(url: string) {
  const cookie = (await fetch(`${url}/api/session`, { method: 'POST' })).headers
    .get('set-cookie')!
    .split(';')[0]!;
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, { headers: { cookie } });
  let view: Draft | undefined;
  let settle = (_error?: { message: string }) => {};
  socket.on('message', (data) => {
    const message: DraftPush | { type?: never; draft: Draft; error?: { message: string } } = JSON.parse(
      String(data),
    );
    if (message.type === 'draft.update') view = { ...view!, ...message.changes };
    else if (message.type !== 'draft.deleted') view = message.draft;
    if (!message.type) settle(message.error);
  });
  await once(socket, 'open');
  const send = (type: string, fields: object) =>
    new Promise<true>((resolve, reject) => {
      settle = (error) => (error ? reject(new Error(error.message)) : resolve(true));
      socket.send(JSON.stringify({ id: 1, type, ...fields }));
    });
  const act = async () =>
    !!view?.pack && send('draft.pick', { draft: view.id, step: view.step, cards: [view.pack[0]!.key] });
  return { cookie, send, act, close: () => socket.terminate() };
}

async function seatTables(url: string): Promise<Actor[]> {
  const actors: Actor[] = [];
  const starts: (() => Promise<unknown>)[] = [];
  while (starts.length < TABLES) {
    const players = await Promise.all(Array.from({ length: SEATS }, () => drafter(url)));
    const body = JSON.stringify({ sample: 'ember', seats: SEATS, timer: 'off' });
    const made = await fetch(`${url}/api/drafts`, {
      method: 'POST',
      headers: { cookie: players[0]!.cookie },
      body,
    });
    const draft = (await made.json()).draft.id;
    for (const { send } of players) await send('draft.join', { draft, name: 'Drafter' });
    await players[0]!.send('draft.start', { draft });
    starts.push(() => players[0]!.send('draft.timer', { draft, timer: 'relaxed' }));
    actors.push(...players);
  }
  // The clocks start together, once every table is seated.
  await Promise.all(starts.map((start) => start()));
  return actors;
}

async function seatBattles(url: string): Promise<Actor[]> {
  const actors: Actor[] = [];
  while (actors.length < TABLES * SEATS) actors.push(await cardmillPlayer(url));
  return actors;
}

async function measure(server: Running, actors: Actor[]) {
  const start = performance.now();
  const waits: number[] = [];
  let cpuBefore: number | undefined;
  setTimeout(() => (cpuBefore = server.cpuSeconds()), WARM_UP_SECONDS * 1000);
  await Promise.all(
    actors.map(async (actor, at) => {
      // Spread over the second, with a table's seats in no particular order.
      const phase = (at * 0.618034) % 1;
      for (let second = 0; second < SECONDS; second++) {
        const due = start + (second + phase) * 1000;
        await sleep(Math.max(0, due - performance.now()));
        if ((await actor.act()) !== false && cpuBefore !== undefined) waits.push(performance.now() - due);
      }
    }),
  );
  return { count: waits.length, micros: ((server.cpuSeconds() - cpuBefore!) * 1e6) / waits.length, waits };
}

export default async function bench(): Promise<void> {
  const results: (Awaited<ReturnType<typeof measure>> & { name: string; megabytes: number })[] = [];
  for (const [name, seat] of [
    ['Battle action', seatBattles],
    ['Pick', seatTables],
  ] as const) {
    const server = await startCardmill();
    try {
      const actors = await seat(server.url);
      results.push({ name, ...(await measure(server, actors)), megabytes: server.megabytes() });
      for (const actor of actors) actor.close();
    } finally {
      await server.stop();
    }
  }
  const rows = results.map(({ name, count, micros, waits, megabytes }) => [
    ...[name, count, Math.round(micros), `${(micros / results[0]!.micros).toFixed(2)}×`],
    ...[quantile(waits, 0.5).toFixed(1), quantile(waits, 0.99).toFixed(1), Math.round(megabytes)],
  ]);
  console.log(`${TABLES * SEATS} players, each acting once a second, on SQLite:`);
  console.log(
    tableLines(['', 'Count', 'CPU µs each', 'Ratio', 'Median ms', '99th ms', 'MB'], rows).join('\n'),
  );
}
