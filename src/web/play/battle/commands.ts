/** Starting a battle, acting in it and giving it up. */
import { signal } from '@preact/signals';
import type { Action } from '../../../game/view.ts';
import type { Results } from '../../../protocol/socket.ts';
import { attempt, ServerError } from '../../client/errors.ts';
import { connection, send } from '../../client/socket.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { addPack, chosenDeck, chosenRelics, lastFought } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { sync } from '../state/session.ts';
import { battle, midTurn, setupParts, showBattle, showBattleUpdate } from './playback.ts';

export const lastAction = signal<Action | null>(null);
export const awaitingAnswer = signal(false);

export async function startBattle(stage: string): Promise<void> {
  await attempt(async () => {
    const started = await send('battle.start', {
      stage,
      deck: chosenDeck().id,
      relics: chosenRelics(),
      have: setupParts.hashes(),
    });
    if (started.battle.id !== battle.value?.id)
      showBattle(setupParts.complete(started.battle), started.events);
    if (started.battle.stage !== stage) toast('Finish this battle first, or give it up.');
    lastFought.value = started.battle.stage;
    go(href('battle'));
  });
}

/** The server's own copy of an action, if it is legal and the player may act now. */
export function legalAction(action: Action): Action | undefined {
  if (midTurn.value || connection.value !== 'online') return undefined;
  const wanted = Object.entries(action);
  return battle.value?.legal.find((legal) =>
    wanted.every(([key, value]) => legal[key as keyof Action] === value),
  );
}

async function applyAnswer(answer: Promise<Results['battle.act']>): Promise<boolean> {
  awaitingAnswer.value = true;
  try {
    const { battle: next, events } = await answer;
    if (next.reward) addPack(next.reward.pack);
    showBattleUpdate(next, events);
    return true;
  } catch (error) {
    // The move was made already, or another tab moved first: the view that comes back is the truth.
    if (!(error instanceof ServerError && error.answer.battle)) throw error;
    showBattleUpdate(error.answer.battle, []);
    return false;
  } finally {
    awaitingAnswer.value = false;
    if (battle.value?.status !== 'active') sync();
  }
}

/** Answers whether the action was taken. */
export async function act(wanted: Action): Promise<boolean> {
  const action = legalAction(wanted);
  if (!action || awaitingAnswer.value) return false;
  lastAction.value = action;
  const { id, step } = battle.value!;
  return (await attempt(() => applyAnswer(send('battle.act', { battle: id, step, action })))) ?? false;
}

export async function giveUp(): Promise<void> {
  const { id } = battle.value!;
  const text = 'It counts as a loss, but costs you nothing: your cards and packs stay yours.';
  if (await confirm({ title: 'Give up this battle?', text, action: 'Give up', danger: true })) {
    await attempt(() => applyAnswer(send('battle.concede', { battle: id })));
  }
}
