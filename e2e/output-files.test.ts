import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { cardmill, cliPath, root, scratchFolder } from './support/cli.ts';

const LIST = join(root, 'content/sets/ember.csv');

it('does not write an assignment over its own list', async () => {
  const list = join(scratchFolder(), 'list.csv');
  copyFileSync(LIST, list);
  const { code, stderr } = await cardmill(['packs', 'assign', list, '--out', list]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('would be overwritten')]);
  expect(readFileSync(list, 'utf8')).toBe(readFileSync(LIST, 'utf8'));
});

it('leaves nothing behind when a print is interrupted', async () => {
  const folder = scratchFolder();
  const args = ['packs', 'print', LIST, '--copies', '300', '--out', join(folder, 'set.pdf')];
  const child = spawn(process.execPath, [cliPath, ...args], { stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => readdirSync(folder), { timeout: 60_000 }).toHaveLength(1);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect(readdirSync(folder)).toEqual([]);
});
