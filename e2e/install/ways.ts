/** Ways to put cardmill into an empty folder. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../support/cli.ts';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** What `npm test` passes down would point npm back at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_(?:local_)?prefix)/.test(name),
  ),
);

export function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Packs a copy without its scripts, since `prepare` would rebuild dist/ under the other tests. */
function pack(scratch) {
  const copy = join(scratch, 'copy');
  for (const path of [...manifest.files, 'README.md', 'LICENSE'])
    cpSync(join(root, path), join(copy, path), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  return join(copy, run(copy, 'npm', 'pack', '--silent').trim());
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

export const QUICK_WAYS = {
  /** Needs no network. Only the declared dependencies are linked in, so an undeclared one fails. */
  'the unpacked tarball'(folder, scratch) {
    const home = join(folder, 'node_modules/cardmill');
    mkdirSync(home, { recursive: true });
    run(home, 'tar', '-xzf', pack(scratch), '--strip-components=1');
    for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
      link(join(root, 'node_modules', name), join(folder, 'node_modules', name));
    }
    link(join(home, manifest.bin.cardmill), join(folder, 'node_modules/.bin/cardmill'));
  },
};

export const FULL_WAYS = {
  'npm install of the tarball': (folder, scratch) => run(folder, 'npm', 'install', pack(scratch)),
  'npm install of a git URL': (folder) => run(folder, 'npm', 'install', `git+${pathToFileURL(root)}`),
};
