/**
 * Signing in, for any app that needs an account. All tabs of a browser share one cookie, so they share one account.
 *
 *     if (!(await currentSession())) await signInOrCreate();
 *     goOnline({ onOpen: fetchMyState, onPush, onSignedOut });
 *     onAccountSwitch(startOver);
 */

import type { SessionAnswer } from '../../protocol/account.ts';
import type { Push } from '../../protocol/socket.ts';
import { failedWith } from './errors.ts';
import { request } from './http.ts';
import { connect, disconnect } from './socket.tsx';
import { persisted } from './storage.ts';

/** The server gives a recovery key once, so this browser holds it until the player says that it is saved. */
export const unsavedKey = persisted<{ account: string; key: string } | null>('play.key', null);

const otherTabs = new BroadcastChannel('cardmill.account');

/** Calls back, with the account's id, when another tab of this browser signs in. */
export function onAccountSwitch(listener: (account: string) => void): void {
  otherTabs.addEventListener('message', ({ data }) => listener(data));
}

/** Null when the server says that there is no session. */
export async function currentSession(): Promise<SessionAnswer | null> {
  try {
    return await request('GET', '/api/session');
  } catch (error) {
    if (failedWith(error, 'signed-out')) return null;
    throw error;
  }
}

export function holdKey({ account, privkey }: SessionAnswer): void {
  if (privkey) unsavedKey.value = { account: account.id, key: privkey };
}

/** With a recovery key, as a `fresh` account, or with neither as the server sees fit. */
export async function signIn(body: { privkey?: string; fresh?: boolean }): Promise<SessionAnswer> {
  const answer = await request<SessionAnswer>('POST', '/api/session', { body });
  holdKey(answer);
  // Whoever gives the key holds it. It replaces an older key of that account, but never another account's.
  const { id, keySaved } = answer.account;
  if (body.privkey && (unsavedKey.value?.account ?? id) === id)
    unsavedKey.value = keySaved ? null : { account: id, key: body.privkey.trim() };
  otherTabs.postMessage(answer.account.id);
  return answer;
}

/** A browser that has lost its cookie may hold the only copy of a key, which a new account's would replace. */
export async function signInOrCreate(): Promise<SessionAnswer> {
  const held = unsavedKey.value;
  try {
    if (held) return await signIn({ privkey: held.key });
  } catch (error) {
    if (!failedWith(error, 'wrong-key')) throw error;
    unsavedKey.value = null;
  }
  return signIn({});
}

interface Listeners {
  /** Called on connecting and after each break: fetch what may have been missed. */
  onOpen(): void;
  onPush(push: Push): void;
  onSignedOut(): void;
}

/** Opens the socket, and keeps it open for as long as the session lasts. */
export function goOnline({ onOpen, onPush, onSignedOut }: Listeners): void {
  connect({
    onOpen,
    onPush,
    async onRejected() {
      if ((await currentSession().catch(() => undefined)) !== null) return;
      disconnect();
      onSignedOut();
    },
  });
}
