/** Signing in and out, and keeping the page in step with the server. */
import { batch, computed, signal } from '@preact/signals';
import type { SessionAnswer } from '../../../protocol/account.ts';
import type { Push } from '../../../protocol/socket.ts';
import { errorMessage, ServerError } from '../../client/errors.ts';
import { currentSession, goOnline, holdKey, onAccountSwitch, unsavedKey } from '../../client/session.ts';
import { disconnect, send } from '../../client/socket.tsx';
import { cancelConfirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { battle, campaign, setupParts, syncBattle } from '../battle/campaign.ts';
import { run, showRun, syncRun } from '../run/state.ts';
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

async function fetchState(): Promise<void> {
  const heldKey = unsavedKey.value;
  const {
    battle: underWay,
    run: runUnderWay,
    ...state
  } = (await send('sync', { have: setupParts.hashes() })).state;
  // A key that was made while this answer was on its way is not the one that it calls saved.
  if (state.account.keySaved && heldKey?.account === state.account.id && heldKey === unsavedKey.value)
    unsavedKey.value = null;
  if (signedIn.value && signedIn.value.account.id !== state.account.id) cancelConfirm();
  batch(() => {
    signedIn.value = state;
    syncBattle(underWay);
    syncRun(runUnderWay);
  });
}

let syncing: Promise<void> | undefined;
let outdated = false;

async function syncUntilCurrent(): Promise<void> {
  while (outdated) {
    outdated = false;
    try {
      await fetchState();
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      // Reconnecting syncs by itself.
      if (error.code === 'unreachable') continue;
      toast(errorMessage(error), 'bad');
      outdated = true;
      await new Promise((resolve) => setTimeout(resolve, RESYNC_MS));
    }
  }
}

/** Fetches all that is the player's. Calls made meanwhile share one more fetch. While the database is away it keeps asking. */
function sync(): Promise<void> {
  outdated = true;
  syncing ??= syncUntilCurrent().finally(() => {
    syncing = undefined;
  });
  return syncing;
}

function onPush(push: Push) {
  if (push.type === 'world') loadWorld().catch(() => {});
  else if (push.type === 'battle' && push.battle.id === battle.value?.id)
    campaign.update(push.battle, push.events);
  else if (push.type === 'run' && push.run.id === run.value?.id && push.run.step <= run.value.step + 1)
    showRun(push);
  else if (['battle', 'run', 'changed'].includes(push.type)) sync();
}

// The end of a battle or a run changes what the player has.
for (const game of [battle, run]) {
  computed(() => game.value && game.value.status !== 'active').subscribe((ended) => ended && sync());
}

export function leave(): void {
  disconnect();
  cancelConfirm();
  batch(() => {
    signedIn.value = null;
    battle.value = null;
    run.value = null;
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

/** Another tab has signed in, so the cookie that this one shares with it may now be another account's. */
export async function followOtherTab(): Promise<void> {
  if (signedIn.value) toast('Another tab signed in to a different account, so this one has followed.');
  leave();
  await enter();
}

onAccountSwitch((account) => account === signedIn.value?.account.id || followOtherTab());
