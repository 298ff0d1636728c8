/** Signing in and out, and keeping the page in step with the server. */
import { batch, signal } from '@preact/signals';
import type { SessionAnswer } from '../../../protocol/account.ts';
import type { Push } from '../../../protocol/socket.ts';
import { errorMessage, ServerError } from '../../client/errors.ts';
import { currentSession, goOnline, holdKey, unsavedKey } from '../../client/session.ts';
import { disconnect, send } from '../../client/socket.tsx';
import { toast } from '../../ui/toast.tsx';
import { battle, showBattleUpdate, syncBattle } from '../battle/playback.ts';
import { signedIn, updatePlayer } from './player.ts';
import { loadWorld } from './world.ts';

const RESYNC_MS = 2000;

export const addressOffered = signal(false);

export function takeAnswer(answer: SessionAnswer): void {
  const { account, offerAddress } = answer;
  holdKey(answer);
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
      syncBattle(underWay);
    });
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    // Reconnecting syncs by itself.
    if (error.code === 'unreachable') return;
    toast(errorMessage(error), 'bad');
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
    showBattleUpdate(push.battle, push.events);
    if (push.battle.status !== 'active') sync();
  } else sync();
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
    goOnline({
      async onOpen() {
        // A server that restarted may have new content.
        if (reconnected) loadWorld().catch(() => {});
        reconnected = true;
        await sync();
        if (signedIn.value) resolve();
      },
      onPush,
      onSignedOut() {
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

/** Shows the account that has just signed in. */
export async function enterAs(answer: SessionAnswer): Promise<void> {
  leave();
  takeAnswer(answer);
  await enter();
}
