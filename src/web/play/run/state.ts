/** The run under way, or the one just ended, and sending its actions. Its screens are fetched when first shown. */
import { batch, signal } from '@preact/signals';
import type { RunAction } from '../../../game/run/model.ts';
import type { Run, RunUpdate } from '../../../protocol/run.ts';
import type { Fields } from '../../../protocol/socket.ts';
import { attempt, ServerError } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { BattleController } from '../battle/controller.ts';
import { go, href } from '../state/route.ts';

export const run = signal<Run | null>(null);

export const runBattle = new BattleController({
  act: (action) => act(run.value!, action),
  fetchLog: () => send('run.log', { run: run.value!.id }),
});

/** A battle's chapter is added to the story as it ends. */
const battleId = ({ id, story, battle }: Run) =>
  `${id}/${story.length - (battle?.status === 'active' ? 0 : 1)}`;

/** Takes a view of the run, unless the page already has a later one. */
export function showRun({ run: next, events }: RunUpdate): void {
  const held = run.value;
  if (held?.id === next.id && next.step <= held.step && next.status === held.status) return;
  batch(() => {
    run.value = next;
    if (!next.battle) return;
    const battle = { ...next.battle, id: battleId(next) };
    if (battle.id === runBattle.battle.value?.id) runBattle.update(battle, events);
    else if (next.battleSetup) runBattle.show({ ...battle, setup: next.battleSetup }, events);
  });
}

/** Takes the server's word for which run is under way. */
export function syncRun(underWay: Run | null): void {
  if (underWay) showRun({ run: underWay, events: [] });
  else if (run.value?.status === 'active') {
    toast('That run was finished elsewhere.');
    run.value = null;
  }
}

async function applyAnswer(answer: Promise<RunUpdate>): Promise<boolean> {
  const taken = await attempt(async () => {
    try {
      showRun(await answer);
      return true;
    } catch (error) {
      if (!(error instanceof ServerError && error.answer.run)) throw error;
      // The action was taken already, or another tab acted first: the view that comes back is the truth.
      showRun({ run: error.answer.run, events: [] });
      if (error.code === 'illegal-action') throw error;
      return false;
    }
  });
  return taken ?? false;
}

/** Acts on the view that is on screen, and answers whether the action was taken. */
export function act({ id, step }: Run, action: RunAction): Promise<boolean> {
  return applyAnswer(send('run.act', { run: id, step, action }));
}

export async function startRun(choice: Fields<'run.start'>): Promise<void> {
  if (await applyAnswer(send('run.start', choice))) go(href('run'));
}

export async function abandonRun(): Promise<void> {
  const { id, daily } = run.value!;
  const text = `The run ends here as a loss. You keep the packs that it has earned so far.${daily ? ' The daily run has no second try.' : ''}`;
  if (await confirm({ title: 'Give up this run?', text, action: 'Give up', danger: true }))
    await applyAnswer(send('run.abandon', { run: id }));
}
