/** Runs for tests: a game whose run is three easy fights, and a program that plays them. */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { root } from './cli.ts';

/** The folder of the sample game, changed so that any way of playing wins its run. Call it outside a test. */
export function easyRunGame() {
  const folder = mkdtempSync(join(tmpdir(), 'cardmill-runs-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(join(root, 'content/small-game'), folder, { recursive: true });
  const file = join(folder, 'run.yaml');
  const easy = readFileSync(file, 'utf8')
    .replace(/\bhp: \d+/g, 'hp: 12')
    .replace('battle: { hp: 12', 'battle: { hp: 400');
  writeFileSync(file, easy);
  return folder;
}

/** The fields of `run.act` for the first legal action. */
export const firstRunMove = ({ id, step, legal }) => ({ run: id, step, action: legal[0] });

/** Takes first legal actions until `until` holds or the run is over. `send` gives the answer to `run.act`. */
export async function playOn(run, send, until = (_run) => false) {
  let now = run;
  while (now.status === 'active' && !until(now)) now = (await send(firstRunMove(now))).run;
  return now;
}
