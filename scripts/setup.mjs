// Makes a fresh clone ready: installs and builds what is missing or stale. With --tests, system programs too.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { programs } from './programs.mjs';
import { isStale } from './stale.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(command, ...args) {
  // Standard output is kept for what the user asked for, such as the server's URL.
  const options = { stdio: ['inherit', 2, 2], shell: process.platform === 'win32' };
  if (spawnSync(command, args, options).status !== 0) {
    console.error(`Set-up stopped: "${[command, ...args].join(' ')}" failed.`);
    process.exit(1);
  }
}

function installPrograms() {
  const missing = Object.keys(programs).filter((name) => !programs[name]());
  if (missing.length === 0) return;
  if (!existsSync('/usr/bin/apt-get')) {
    console.error(`The tests need ${missing.join(', ')}. Install them, put them on PATH and run this again.`);
    process.exit(1);
  }
  console.error(`Installing ${missing.join(', ')} for the tests.`);
  const apt = [
    ...(process.getuid() === 0 ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
  ];
  run(...apt, 'update');
  run(...apt, 'install', '-y', ...missing);
}

if (process.argv.includes('--tests')) installPrograms();

// npm runs this as `prepare`: within the install below, and before every `npx cardmill`.
if (
  !process.argv.includes('--build-only') &&
  isStale('node_modules/.package-lock.json', 'package-lock.json')
) {
  console.error('Installing and building. Where SQLite has to be compiled, this takes about two minutes.');
  run('npm', 'ci', '--include=dev');
}

if (isStale('dist/types', 'src', 'content', 'scripts', 'package.json')) {
  console.error('Building.');
  run('node', 'scripts/build.mjs');
}
