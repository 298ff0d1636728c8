// Makes a fresh clone ready: installs and builds what is missing or stale.
//   --tests       also the system programs that tests need, where root has apt
//   --no-build    dependencies only
//   --build-only  no dependencies; npm runs this as `prepare`, within an install and before every `npx cardmill`
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { findProgram, missingPrograms } from './programs.mjs';
import { isStale } from './stale.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const flag = (name) => process.argv.includes(name);

function succeeds(command, ...args) {
  // Standard output is kept for what the user asked for, such as the server's URL.
  return (
    spawnSync(command, args, { stdio: ['inherit', 2, 2], shell: process.platform === 'win32' }).status === 0
  );
}

function run(command, ...args) {
  if (succeeds(command, ...args)) return;
  console.error(`Set-up stopped: "${[command, ...args].join(' ')}" failed.`);
  process.exit(1);
}

/** What is still missing afterwards is named by the test run, which skips the tests that need it. */
function installPrograms() {
  const missing = missingPrograms();
  if (missing.length === 0 || process.getuid?.() !== 0 || !findProgram(['apt-get'])) return;
  console.error(`Installing ${missing.join(', ')} for the tests.`);
  const apt = (...args) => succeeds('env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', ...args);
  apt('update');
  // One at a time, since a system that lacks one package may have the others.
  for (const name of missing) apt('install', '-y', name);
}

/** SQLite is a native module, which loads only in the major version of Node that it was built for. */
function sqliteLoads() {
  const open = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ['-e', open]).status === 0;
}

if (flag('--tests')) installPrograms();

if (!flag('--build-only')) {
  if (isStale('node_modules/.package-lock.json', 'package-lock.json')) {
    console.error('Installing and building. Where SQLite has to be compiled, this takes about two minutes.');
    run('npm', 'ci', '--include=dev');
  } else if (!sqliteLoads()) {
    console.error(`Rebuilding SQLite for Node ${process.versions.node}. This can take two minutes.`);
    run('npm', 'rebuild', 'better-sqlite3');
  }
}

if (!flag('--no-build') && isStale('dist/types', 'src', 'content', 'scripts', 'package.json')) {
  console.error('Building.');
  run('node', 'scripts/build.mjs');
}
