import type { Command } from 'commander';
import { CardmillError } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { backUp, copyTo, restore } from '../../server/admin/backup.ts';
import { balanceBooks } from '../../server/admin/books.ts';
import { withStore } from '../../server/admin/desk.ts';
import { listActs } from '../../server/operator/acts.ts';
import { replaceOperatorToken, settleOperatorToken } from '../../server/operator/token.ts';
import type { Copied } from '../../server/store/copy.ts';
import { isPostgres } from '../../server/store/open.ts';
import { tableLines } from '../table.ts';
import { show, when } from './admin-output.ts';
import { placesOf } from './places.ts';

export async function acts(command: Command): Promise<void> {
  const { acts } = await withStore(placesOf(command), ({ db }) =>
    listActs(db, { limit: command.opts().limit }),
  );
  const rows = acts.map(({ at, via, act, details }) => [
    when(at),
    via,
    act,
    JSON.stringify(details).slice(0, 200),
  ]);
  await show(command, { acts }, tableLines(['Time', 'By', 'Act', 'Details'], rows));
}

export async function token(command: Command): Promise<void> {
  const places = placesOf(command);
  const token = await withStore(places, async (store) =>
    command.opts().replace
      ? replaceOperatorToken(store, places, 'command')
      : (places.operatorToken ?? settleOperatorToken(store, places)),
  );
  if (!token) {
    const message = 'the token in force is not in this folder, and the database has only its hash';
    throw new CardmillError({
      code: 'no-token',
      file: places.data,
      message,
      cure: 'Make a new one with --replace',
    });
  }
  await show(command, { token }, [token]);
}

export async function books(command: Command): Promise<void> {
  const result = await withStore(placesOf(command), balanceBooks);
  const faults = result.faults.map(({ account, fault }) => `${account}: ${fault}.`);
  const totals = tableLines(Object.keys(result.totals), [Object.values(result.totals)]);
  await show(command, result, [...totals, '', ...(faults.length > 0 ? faults : ['The books balance.'])]);
  if (faults.length > 0) process.exitCode = 1;
}

function showCopied(command: Command, rows: Copied, verb: string, ...advice: string[]): Promise<void> {
  return show(command, { rows }, [
    `${verb} ${counted(rows.accounts!, 'account')}, ${counted(sum(Object.values(rows)), 'row')} in all.`,
    ...advice,
  ]);
}

export async function backup(command: Command, file: string): Promise<void> {
  const places = placesOf(command);
  const copied = await withStore(places, (store) => backUp(store, places, file, command.opts().force), {
    upgrade: false,
  });
  await showCopied(command, copied, 'Backed up', "The file holds the server's secret: keep it private.");
}

export async function restoreBackup(command: Command, file: string): Promise<void> {
  await showCopied(command, await restore(placesOf(command), file, command.opts().force), 'Restored');
}

export async function copy(command: Command, url: string): Promise<void> {
  if (!isPostgres(url)) command.error('error: give a URL that starts with postgres://.');
  // CARDMILL_DATABASE may already name the new database; the source is always the file.
  const places = { ...placesOf(command), database: undefined };
  const copied = await withStore(places, (store) => copyTo(store, url, command.opts().force), {
    upgrade: false,
  });
  await showCopied(
    command,
    copied,
    'Copied',
    'Start the server with --database, and the same --data, which still holds the secret.',
  );
}
