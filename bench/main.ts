// Runs every *.bench.ts, or those named: npm run bench -- packs dice
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';

const benches = import.meta.glob<{ default: () => void | Promise<void> }>('./**/*.bench.ts');
const asked = process.argv.slice(2);

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const [file, load] of Object.entries(benches)) {
  const name = basename(file, '.bench.ts');
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n== ${name} ==`);
  await (await load()).default();
}
