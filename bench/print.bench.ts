// Time and memory of `dice print` as the league grows. Each size is a process of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tableLines } from '../src/cli/table.ts';
import { packagePath } from '../src/node/paths.ts';

/** About as many cards as a real season has, with everyone in it. */
const SEASON = 1800;
const TEAMS = 30;

/** Loaded before the command: it samples what is still held after a full collection, and reports at exit. */
const WATCHER = `
  let [held, pauses] = [0, 0];
  setInterval(() => {
    const before = process.cpuUsage();
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    held = Math.max(held, heapUsed + arrayBuffers);
    pauses += process.cpuUsage(before).user;
  }, 1000).unref();
  process.on('exit', () => {
    const { maxRSS, userCPUTime } = process.resourceUsage();
    console.log(JSON.stringify({ held, peak: maxRSS * 1024, cpu: userCPUTime - pauses }));
  });`;

export default function run(): void {
  const cli = packagePath('dist/cli.js');
  const season = [cli, 'dice', 'season', packagePath('examples/dice/season.csv'), '--format', 'jsonl'];
  const models = execFileSync(process.execPath, season, { stdio: 'pipe' }).toString().trim().split('\n');
  const folder = mkdtempSync(join(tmpdir(), 'cardmill-bench-'));
  const [input, output] = [join(folder, 'cards.jsonl'), join(folder, 'cards.pdf')];

  function measure(count: number) {
    const lines = Array.from({ length: count }, (_, at) => {
      const details = {
        id: `p${at}`,
        name: `Player ${at.toString(36)}`,
        team: `Team ${at % TEAMS}`,
        side: 'all',
      };
      return JSON.stringify({ ...JSON.parse(models[at % models.length]!), ...details });
    });
    writeFileSync(input, lines.join('\n'));
    const watch = ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(WATCHER)}`];
    const child = spawnSync(process.execPath, [...watch, cli, 'dice', 'print', input, '--out', output]);
    if (child.status !== 0) throw new Error(child.stderr.toString());
    const usage: { held: number; peak: number; cpu: number } = JSON.parse(child.stdout.toString());
    return { count, ...usage, read: statSync(input).size, written: statSync(output).size };
  }

  try {
    const runs = [SEASON / 4, SEASON, SEASON * 4].map(measure);
    const megabytes = (bytes: number) => (bytes / 2 ** 20).toFixed(1);
    const rows = runs.map(({ count, read, written, held, peak, cpu }) => [
      count,
      ...[read, written, held, peak].map(megabytes),
      `${(peak / runs[0]!.peak).toFixed(2)}×`,
      Math.round(count / (cpu / 1e6)),
    ]);
    const header = [
      'Cards',
      'Read MB',
      'PDF MB',
      'Held MB',
      'Peak RSS MB',
      'RSS / smallest',
      'Cards a CPU second',
    ];
    console.log(tableLines(header, rows).join('\n'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
