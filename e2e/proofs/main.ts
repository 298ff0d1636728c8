// Runs the proofs at full size: npm run prove -- [NAME…] [--database sqlite|postgres] [--seed TEXT] [--kills N]
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { freshSeed } from '../../src/core/random.ts';
import { SMALL_GAME } from '../server/support.ts';
import { proveBackups } from './faults/backups.ts';
import { GAME_KINDS, proveKills, provePlanted } from './faults/kills.ts';
import { proveFullDisk, proveUnreachable } from './faults/outages.ts';
import { proveFuzz } from './input/fuzz.ts';
import { proveAccounts } from './load/accounts.ts';
import { proveEndurance } from './load/endurance.ts';
import { FLOODS, proveNeighbours } from './load/neighbours.ts';
import { type Setting, Site, type Verdict } from './support/site.ts';

const { values, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: {
    kills: { type: 'string', default: '200' },
    database: { type: 'string' },
    seed: { type: 'string', default: freshSeed(4) },
  },
});

// The kills use the small game, with which a server starts in half the time.
const KILLS = { kills: Number(values.kills), bots: 20, crashes: Math.ceil(Number(values.kills) / 20) };
const timed = true;

async function plantInEachGame(setting: Setting): Promise<Verdict> {
  const all: Verdict = { figures: {}, failures: [] };
  for (const game of GAME_KINDS) {
    const { figures, failures } = await provePlanted(
      setting,
      { ...KILLS, kills: Math.min(KILLS.kills, 60), crashes: 0 },
      game,
    );
    all.figures[game] = figures;
    all.failures.push(...failures);
  }
  return all;
}

const GROUPS: Record<string, Record<string, (setting: Setting) => Promise<Verdict> | undefined>> = {
  faults: {
    kills: (setting) => proveKills({ ...setting, game: SMALL_GAME }, KILLS),
    planted: (setting) => plantInEachGame({ ...setting, game: SMALL_GAME }),
    disk: (setting) => proveFullDisk(setting, { bots: 30, rounds: 5 }),
    unreachable: (setting) =>
      setting.database === 'postgres' ? proveUnreachable(setting, { bots: 30, rounds: 3 }) : undefined,
    backups: (setting) => proveBackups(setting, { bots: 30, backups: 5 }),
  },
  load: {
    accounts: (setting) =>
      proveAccounts(setting, { sizes: [10_000, 100_000], players: 200, commands: 15, seconds: 15, timed }),
    endurance: (setting) => proveEndurance(setting, { players: 2000, seconds: 600, timed }),
    neighbours: (setting) =>
      proveNeighbours(setting, { players: 200, seconds: 10, floods: Object.keys(FLOODS), timed }),
  },
  input: {
    fuzz: (setting) => proveFuzz({ ...setting, game: SMALL_GAME }, { commands: 20_000, requests: 10_000 }),
  },
};

const databases = (['sqlite', 'postgres'] as const).filter((kind) => (values.database ?? kind) === kind);
const names = Object.entries(GROUPS).flatMap(([group, proofs]) => [group, ...Object.keys(proofs)]);
if (databases.length === 0 || !(KILLS.kills > 0) || asked.some((name) => !names.includes(name))) {
  console.error(`Name any of ${names.join(', ')}. --database is sqlite or postgres, and --kills a number.`);
  process.exit(2);
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => Site.closeAll().finally(() => process.exit(130)));
}

async function run(title: string, running: Promise<Verdict>): Promise<void> {
  console.log(`\n== ${title} ==`);
  const started = performance.now();
  const { figures, failures, skipped } = await running.catch(
    (error): Verdict => ({ figures: {}, failures: [error.stack] }),
  );
  for (const [name, figure] of Object.entries(figures)) console.log(`${name}: ${JSON.stringify(figure)}`);
  for (const failure of failures.slice(0, 20)) console.log(`FAILURE ${failure}`);
  const seconds = Math.round((performance.now() - started) / 1000);
  const outcome = failures.length > 0 ? `FAILED, with ${failures.length} failures` : 'Held';
  console.log(skipped ? `Skipped: ${skipped}.` : `${outcome} (${seconds} s; load average ${loadavg()[0]}).`);
  if (failures.length > 0) process.exitCode = 1;
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, seed ${values.seed}`,
);
for (const [group, proofs] of Object.entries(GROUPS)) {
  for (const [name, prove] of Object.entries(proofs)) {
    if (asked.length > 0 && !asked.includes(name) && !asked.includes(group)) continue;
    for (const database of databases) {
      const running = prove({ database, seed: values.seed });
      if (running) await run(`${name}, on ${database}`, running);
    }
  }
}
