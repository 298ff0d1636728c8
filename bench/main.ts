// Runs every *.bench.ts, or those named: npm run bench -- packs dice
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';

const files = import.meta.glob<{ default: () => void | Promise<void> }>('./**/*.bench.ts');
const benches = new Map(Object.entries(files).map(([file, load]) => [basename(file, '.bench.ts'), load]));
const asked = process.argv.length > 2 ? process.argv.slice(2) : [...benches.keys()];

if (asked.some((name) => !benches.has(name))) {
  console.error(`Name any of ${[...benches.keys()].join(', ')}.`);
  process.exitCode = 2;
} else if (asked.length === 1) {
  console.log(
    `\n== ${asked[0]}: Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model} ==`,
  );
  await (await benches.get(asked[0]!)!()).default();
} else {
  // A process each: code that one benchmark has run in its own way would slow the baseline of the next.
  for (const name of asked) {
    const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1]!, name], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}
