/** Signing in and out, and keeping the page in step with the server. */
import { batch, signal } from '@preact/signals';
import type { Push } from '../../../protocol/answers.ts';
import type { SessionAnswer } from '../../../protocol/session.ts';
import { toast } from '../../ui/toast.tsx';
import { adopt, battle, present } from '../battle/director.ts';
import { connect, disconnect, send } from './connection.ts';
import { Refusal } from './failure.ts';
import { request } from './http.ts';
import { signedIn, updatePlayer } from './player.ts';
import { stored } from './stored.ts';
import { loadWorld } from './world.ts';

const RESYNC_MS = 2000;

/** The server gives a key once, so this browser holds it until the player says that it is saved. */
export const unsavedKey = stored<{ account: string; key: string } | null>('key', null);
export const addressOffered = signal(false);

export function takeAnswer({ account, privkey, offerAddress }: SessionAnswer): void {
  if (privkey) unsavedKey.value = { account: account.id, key: privkey };
  if (offerAddress) addressOffered.value = true;
  updatePlayer({ account });
}

/** Fetches all that is the player's. While the database is away it keeps asking. */
export async function sync(): Promise<void> {
  try {
    const { battle: underWay, ...state } = (await send('sync', {})).state;
    if (state.account.keySaved && unsavedKey.value?.account === state.account.id) unsavedKey.value = null;
    batch(() => {
      signedIn.value = state;
      adopt(underWay);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Reconnecting syncs by itself.
    if (error.answer.error.code === 'offline') return;
    toast(error.message, 'bad');
    retrying ??= syncLater();
    return retrying;
  }
}

/** All who fail meanwhile share it, or each would go on asking by itself. */
let retrying: Promise<void> | undefined;

async function syncLater(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, RESYNC_MS));
  retrying = undefined;
  return sync();
}

function onPush(push: Push) {
  if (push.type === 'world') loadWorld().catch(() => {});
  else if (push.type === 'battle' && push.battle.id === battle.value?.id) {
    present(push.battle, push.events);
    if (push.battle.status !== 'active') sync();
  } else sync();
}

/** Null when the server says that there is no session. */
async function currentSession(): Promise<SessionAnswer | null> {
  try {
    return await request('GET', '/api/session');
  } catch (error) {
    if (error instanceof Refusal && error.answer.error.code === 'signed-out') return null;
    throw error;
  }
}

export function leave(): void {
  disconnect();
  batch(() => {
    signedIn.value = null;
    battle.value = null;
  });
}

/** Resolves once the player's state has come. */
function enter(): Promise<void> {
  return new Promise((resolve) => {
    let reconnected = false;
    connect({
      async onOpen() {
        // A server that restarted may have new content.
        if (reconnected) loadWorld().catch(() => {});
        reconnected = true;
        await sync();
        if (signedIn.value) resolve();
      },
      onPush,
      async onDoubt() {
        if ((await currentSession().catch(() => undefined)) !== null) return;
        if (signedIn.value) toast('You have been signed out.');
        leave();
        resolve();
      },
    });
  });
}

export async function resume(): Promise<void> {
  const [session] = await Promise.all([currentSession(), loadWorld()]);
  if (session) await enter();
}

export async function signIn(how: { privkey?: string; fresh?: boolean }): Promise<SessionAnswer> {
  const answer = await request<SessionAnswer>('POST', '/api/session', how);
  leave();
  takeAnswer(answer);
  await enter();
  return answer;
}
