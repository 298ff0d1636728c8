// Set CARDMILL_BENCH_DATABASE to the URL of an empty PostgreSQL database to measure that too.
import { setTimeout as sleep } from 'node:timers/promises';
import { tableLines } from '../src/cli/table.ts';
import { quantile, sum } from '../src/core/stats.ts';
import { boardgamePlayer, cardmillPlayer, floorPlayer, type Player } from './server/players.ts';
import {
  OPERATOR_TOKEN,
  type Running,
  startBoardgame,
  startCardmill,
  startFloor,
  startRelease,
} from './server/processes.ts';

const PLAYERS = 200;
const ROUNDS = 4;
const ROUND_SECONDS = 2.5;
const IDLE_SOCKETS = 5000;

interface Team {
  name: string;
  server: Running;
  players: Player[];
}

async function gather(count: number, make: () => Promise<Player>): Promise<Player[]> {
  const players: Player[] = [];
  while (players.length < count) {
    players.push(...(await Promise.all(Array.from({ length: Math.min(50, count - players.length) }, make))));
  }
  return players;
}

/** Each player acts again as soon as it is answered. */
async function round({ server, players }: Team, seconds: number) {
  const waits: number[] = [];
  const cpuBefore = server.cpuSeconds();
  const started = performance.now();
  await Promise.all(
    players.map(async (player) => {
      for (let at = performance.now(); at - started < seconds * 1000; at = performance.now()) {
        await player.act();
        waits.push(performance.now() - at);
      }
    }),
  );
  return { waits, seconds: (performance.now() - started) / 1000, cpu: server.cpuSeconds() - cpuBefore };
}

/** After a round to warm up, the teams take turns, so that a busy spell of the machine falls on all alike. */
async function race(teams: Team[], seconds: number): Promise<number[]> {
  const rounds = teams.map((): Awaited<ReturnType<typeof round>>[] => []);
  for (const team of teams) await round(team, seconds);
  for (let turn = 0; turn < ROUNDS; turn++) {
    for (const [at, team] of teams.entries()) rounds[at]!.push(await round(team, seconds));
  }
  const rates: number[] = [];
  const rows = teams.map(({ name, server }, at) => {
    const waits = rounds[at]!.flatMap((each) => each.waits);
    const rate = waits.length / sum(rounds[at]!.map((each) => each.seconds));
    const cpu = sum(rounds[at]!.map((each) => each.cpu)) / waits.length;
    rates.push(rate);
    const percentiles = [0.5, 0.99].map((share) => quantile(waits, share).toFixed(1));
    return [name, rate.toFixed(0), ...percentiles, (cpu * 1e6).toFixed(0), server.megabytes().toFixed(0)];
  });
  console.log(tableLines(['', 'actions/s', 'p50 ms', 'p99 ms', 'CPU µs/action', 'MB'], rows).join('\n'));
  return rates;
}

/** Starts servers through `keep`, and stops them whatever happens. */
async function withServers(work: (keep: (starting: Promise<Running>) => Promise<Running>) => Promise<void>) {
  const servers: Running[] = [];
  try {
    await work(async (starting) => servers[servers.push(await starting) - 1]!);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

const throughput = () =>
  withServers(async (keep) => {
    const database = process.env.CARDMILL_BENCH_DATABASE;
    const team = async (
      name: string,
      starting: Promise<Running>,
      player: (url: string) => Promise<Player>,
    ) => {
      const server = await keep(starting);
      return { name, server, players: await gather(PLAYERS, () => player(server.url)) };
    };
    const teams = [
      await team('cardmill, SQLite', startCardmill(), cardmillPlayer),
      await team('first release, SQLite', startRelease(), cardmillPlayer),
      await team('floor: ws + SQLite', startFloor(), floorPlayer),
      await team('boardgame.io, in memory', startBoardgame(), boardgamePlayer),
    ];
    if (database)
      teams.push(await team('cardmill, PostgreSQL', startCardmill('--database', database), cardmillPlayer));
    console.log(`${PLAYERS} players on loopback`);
    const [ours, release, floor, boardgame] = await race(teams, ROUND_SECONDS);
    console.log(
      `${(ours! / release!).toFixed(2)} times the first release (target 1.2); ${(ours! / floor!).toFixed(2)} of the floor (target 0.33); ${(ours! / boardgame!).toFixed(2)} times boardgame.io (target 2)`,
    );
  });

const wealth = () =>
  withServers(async (keep) => {
    const server = await keep(startCardmill());
    const giveAll = async (account: string) => {
      const headers = { authorization: `Bearer ${OPERATOR_TOKEN}`, 'content-type': 'application/json' };
      const body = JSON.stringify({ account, cards: 'all' });
      const response = await fetch(`${server.url}/api/operator/grants`, { method: 'POST', headers, body });
      if (!response.ok) throw new Error(await response.text());
    };
    const teams = [
      { name: 'new', server, players: await gather(10, () => cardmillPlayer(server.url)) },
      {
        name: 'with every card',
        server,
        players: await gather(10, () => cardmillPlayer(server.url, giveAll)),
      },
    ];
    console.log('\n10 players of each kind');
    const [poor, rich] = await race(teams, 1);
    console.log(`With every card, ${(rich! / poor!).toFixed(2)} of the speed of a new player (target 1)`);
  });

const idleness = () =>
  withServers(async (keep) => {
    const server = await keep(startCardmill());
    const before = server.megabytes();
    const players = await gather(IDLE_SOCKETS, () => cardmillPlayer(server.url));
    await sleep(2000);
    const megabytes = server.megabytes().toFixed(0);
    console.log(
      `\n${IDLE_SOCKETS} idle sockets, each a new account that has synced: ${megabytes} MB (target 300), from ${before.toFixed(0)} MB`,
    );
    for (const player of players) player.close();
  });

export default async function (): Promise<void> {
  await throughput();
  await wealth();
  await idleness();
}
