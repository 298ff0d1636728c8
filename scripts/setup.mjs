// Makes a fresh clone ready: installs and builds what is missing or stale. With --tests, system programs too.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { programs } from './programs.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(command, ...args) {
  // Standard output is kept for what the user asked for, such as the server's URL.
  const options = { stdio: ['inherit', 2, 2], shell: process.platform === 'win32' };
  if (spawnSync(command, args, options).status !== 0) {
    console.error(`Set-up stopped: "${[command, ...args].join(' ')}" failed.`);
    process.exit(1);
  }
}

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stat = statSync(path);
  const inside = stat.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stat.mtimeMs, ...inside);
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

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing and building. Where SQLite has to be compiled, this takes about two minutes.');
  run('npm', 'ci', '--include=dev');
}

if (changedAt('dist/types') < Math.max(...['src', 'content', 'scripts', 'package.json'].map(changedAt))) {
  console.error('Building.');
  run('npm', 'run', '--silent', 'build');
}
