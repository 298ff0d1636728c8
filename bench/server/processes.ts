import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '../../src/node/paths.ts';

const RELEASED_COMMIT = '94ba1b4';

export const OPERATOR_TOKEN = 'the-operator-token-of-the-benchmark';

export interface Running {
  url: string;
  megabytes(): number;
  /** NaN where there is no /proc. */
  cpuSeconds(): number;
  stop(): Promise<void>;
}

/** Runs a server that prints its URL. Its folder is in the project, since /tmp may be memory, where a flush is free. */
async function launch(args: (folder: string) => string[]): Promise<Running> {
  mkdirSync(packagePath('.cache'), { recursive: true });
  const folder = mkdtempSync(packagePath('.cache/server-'));
  const env = {
    ...process.env,
    NODE_ENV: 'production',
    CARDMILL_DATABASE: '',
    CARDMILL_OPERATOR_TOKEN: OPERATOR_TOKEN,
  };
  const child = spawn(process.execPath, args(folder), { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'close');
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), ended.then(() => [])]);
  if (!url) throw new Error('A server of the benchmark did not start.');
  const stat = `/proc/${child.pid}/stat`;
  return {
    url,
    megabytes: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    cpuSeconds() {
      const [user, system] = existsSync(stat) ? readFileSync(stat, 'utf8').split(' ').slice(13, 15) : [];
      return (Number(user) + Number(system)) / 100;
    },
    async stop() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

const SERVE = ['serve', '--port', '0', '--no-rate-limit', '--ip-login', 'off', '--log-level', 'error'];

export function startCardmill(...args: string[]): Promise<Running> {
  return launch((folder) => [packagePath('dist/cli.js'), ...SERVE, '--data', folder, ...args]);
}

/** The first release: the built checkout that CARDMILL_BENCH_RELEASE names, or else one made from git's history. */
export function startRelease(): Promise<Running> {
  const checkout = process.env.CARDMILL_BENCH_RELEASE || buildRelease();
  return launch((folder) => [join(checkout, 'dist/cli.js'), ...SERVE, '--data', folder]);
}

function buildRelease(): string {
  const cwd = packagePath(`.cache/release-${RELEASED_COMMIT}`);
  if (existsSync(join(cwd, 'dist/cli.js'))) return cwd;
  console.error(`Building commit ${RELEASED_COMMIT} in ${cwd}, once.`);
  mkdirSync(cwd, { recursive: true });
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  run('git', '-C', packagePath('.'), 'archive', '--output', join(cwd, 'source.tar'), RELEASED_COMMIT);
  run('tar', '-xf', 'source.tar');
  run('npm', 'ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
  // Node then finds this project's SQLite, which is already compiled, and both servers run on the same one.
  rmSync(join(cwd, 'node_modules/better-sqlite3'), { recursive: true });
  run(process.execPath, 'scripts/build.mjs', 'node');
  return cwd;
}

export function startFloor(): Promise<Running> {
  return launch((folder) => [packagePath('bench/server/floor.child.mjs'), folder]);
}

export function startBoardgame(): Promise<Running> {
  const cwd = packagePath('bench/server/boardgame');
  if (!existsSync(`${cwd}/node_modules/boardgame.io`)) {
    console.error('Installing boardgame.io in bench/server/boardgame, once.');
    const flags = ['--no-package-lock', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', '--prefix', cwd, ...flags], {
      cwd,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return launch(() => [`${cwd}/server.cjs`]);
}
