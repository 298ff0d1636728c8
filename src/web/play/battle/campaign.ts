/** The campaign's battle: starting it, acting in it and giving it up. */
import { SetupParts } from '../../../protocol/setup-parts.ts';
import type { Results } from '../../../protocol/socket.ts';
import type { WholeBattle } from '../../../protocol/state.ts';
import { attempt, ServerError } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { addPack, chosenDeck, chosenRelics, lastFought } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { BattleController } from './controller.ts';

export const setupParts = new SetupParts();

export const campaign = new BattleController<WholeBattle>({
  act: async (action, { id, step }) =>
    (await attempt(() => applyAnswer(send('battle.act', { battle: id, step, action })))) ?? false,
  fetchLog: ({ id }) => send('battle.log', { battle: id }),
});

export const { battle } = campaign;

async function applyAnswer(answer: Promise<Results['battle.act']>): Promise<boolean> {
  try {
    const { battle: next, events } = await answer;
    if (next.reward) addPack(next.reward.pack);
    campaign.update(next, events);
    return true;
  } catch (error) {
    // The move was made already, or another tab moved first: the view that comes back is the truth.
    if (!(error instanceof ServerError && error.answer.battle)) throw error;
    campaign.update(error.answer.battle, []);
    return false;
  }
}

/** Takes the server's word for which battle is under way. */
export function syncBattle(underWay: WholeBattle | null): void {
  const held = battle.value;
  if (underWay && underWay.id === held?.id) campaign.update(underWay, []);
  else if (underWay) campaign.show(setupParts.complete(underWay), []);
  else if (held?.status === 'active') {
    toast('That battle was finished elsewhere.');
    battle.value = null;
  }
}

export async function startBattle(stage: string): Promise<void> {
  await attempt(async () => {
    const loadout = { deck: chosenDeck().id, relics: chosenRelics() };
    const started = await send('battle.start', { stage, ...loadout, have: setupParts.hashes() });
    if (started.battle.id !== battle.value?.id)
      campaign.show(setupParts.complete(started.battle), started.events);
    if (started.battle.stage !== stage) toast('Finish this battle first, or give it up.');
    lastFought.value = started.battle.stage;
    go(href('battle'));
  });
}

export async function giveUp(): Promise<void> {
  const { id } = battle.value!;
  const text = 'It counts as a loss, but costs you nothing: your cards and packs stay yours.';
  if (await confirm({ title: 'Give up this battle?', text, action: 'Give up', danger: true })) {
    await attempt(() => applyAnswer(send('battle.concede', { battle: id })));
  }
}
