/** The operator's token. The database has its hash, so that all processes agree; the data folder has the token. */
import { timingSafeEqual } from 'node:crypto';
import type { OperatorAct } from '../../../protocol/operator.ts';
import { refusal } from '../../base/errors.ts';
import { digest, newToken } from '../../base/ids.ts';
import type { DataPaths } from '../../base/options.ts';
import { readOrMakePrivate, readPrivate, writePrivate } from '../../base/options.ts';
import type { Store } from '../../database/store.ts';
import { initSetting, readSetting, writeSetting } from '../../database/store.ts';
import { logOperatorAct } from '../operator-log.ts';

export async function isOperatorToken(
  store: Store,
  { operatorToken }: DataPaths,
  token: string,
): Promise<boolean> {
  const wanted = operatorToken ? digest(operatorToken) : await readSetting(store.db, 'operator-token');
  return wanted !== undefined && timingSafeEqual(Buffer.from(wanted), Buffer.from(digest(token)));
}

/** Makes the token at the first start. Gives it if the data folder has the one in force. */
export async function initOperatorToken(store: Store, paths: DataPaths): Promise<string | undefined> {
  if (paths.operatorToken) return undefined;
  if ((await readSetting(store.db, 'operator-token')) === undefined) {
    const made = await readOrMakePrivate(paths.data, 'operator-token');
    await store.write((tx) => initSetting(tx, 'operator-token', digest(made)));
  }
  const kept = await readPrivate(paths.data, 'operator-token');
  return kept && (await isOperatorToken(store, paths, kept)) ? kept : undefined;
}

export async function replaceOperatorToken(
  store: Store,
  paths: DataPaths,
  via: OperatorAct['via'],
): Promise<string> {
  if (paths.operatorToken) {
    throw refusal(
      'conflict',
      'The token comes from CARDMILL_OPERATOR_TOKEN. Change it there, and restart the server.',
    );
  }
  const token = newToken();
  await store.write(async (tx) => {
    await writeSetting(tx, 'operator-token', digest(token));
    await logOperatorAct(tx, via, 'token.replace');
  });
  // The old token is gone by now, so the new one must reach the caller even if it can't be filed.
  await writePrivate(paths.data, 'operator-token', token).catch(() => {});
  return token;
}
