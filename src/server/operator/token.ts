/** The operator's token. The database has its hash, so that all processes agree; the data folder has the token. */
import { timingSafeEqual } from 'node:crypto';
import type { OperatorAct } from '../../protocol/operator.ts';
import { readOrMakePrivate, readPrivate, writePrivate } from '../data-folder.ts';
import { digest, newToken } from '../ids.ts';
import type { Places } from '../options.ts';
import { refusal } from '../refusal.ts';
import { readSetting, settleSetting, writeSetting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { recordAct } from './acts.ts';

export async function isOperatorToken(
  store: Store,
  { operatorToken }: Places,
  token: string,
): Promise<boolean> {
  const wanted = operatorToken ? digest(operatorToken) : await readSetting(store.db, 'operator-token');
  return wanted !== undefined && timingSafeEqual(Buffer.from(wanted), Buffer.from(digest(token)));
}

/** Makes the token at the first start. Gives it if the data folder has the one in force. */
export async function settleOperatorToken(store: Store, places: Places): Promise<string | undefined> {
  if (places.operatorToken) return undefined;
  if ((await readSetting(store.db, 'operator-token')) === undefined) {
    const made = await readOrMakePrivate(places.data, 'operator-token');
    await store.write((tx) => settleSetting(tx, 'operator-token', digest(made)));
  }
  const kept = await readPrivate(places.data, 'operator-token');
  return kept && (await isOperatorToken(store, places, kept)) ? kept : undefined;
}

export async function replaceOperatorToken(
  store: Store,
  places: Places,
  via: OperatorAct['via'],
): Promise<string> {
  if (places.operatorToken) {
    throw refusal(
      'conflict',
      'The token comes from CARDMILL_OPERATOR_TOKEN. Change it there, and restart the server.',
    );
  }
  const token = newToken();
  await store.write(async (tx) => {
    await writeSetting(tx, 'operator-token', digest(token));
    await recordAct(tx, via, 'token.replace');
  });
  // The old token is gone by now, so the new one must reach the caller even if it can't be filed.
  await writePrivate(places.data, 'operator-token', token).catch(() => {});
  return token;
}
