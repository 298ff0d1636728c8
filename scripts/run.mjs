// Runs a TypeScript file, bundled as the product is, so that benchmarks measure what ships.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bundle, root } from './bundle.mjs';

const [file, ...args] = process.argv.slice(2);
mkdirSync(join(root, '.cache'), { recursive: true });
const outDir = mkdtempSync(join(root, '.cache/run-'));
try {
  await bundle({ main: resolve(file) }, outDir);
  const command = ['--expose-gc', join(outDir, 'main.js'), ...args];
  process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(outDir, { recursive: true, force: true });
}
