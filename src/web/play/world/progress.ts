import type { StageSummary } from '../../../protocol/world.ts';
import { player } from '../state/player.ts';
import { stageOf, world } from '../state/world.ts';

export type StageStatus = 'locked' | 'open' | 'beaten';

export const winsAt = (id: string) => player().stages.find((stage) => stage.id === id)?.wins ?? 0;

export function stageStatus(id: string): StageStatus {
  const stage = player().stages.find((each) => each.id === id);
  return stage?.wins ? 'beaten' : stage?.unlocked ? 'open' : 'locked';
}

/** The easiest stage still to beat: in the given region if it has one, or else anywhere. */
export function nextStage(region?: string): StageSummary | undefined {
  const open = world().stages.filter(({ id }) => stageStatus(id) === 'open');
  return open.find((stage) => stage.region === region) ?? open[0];
}

export function lockedBy({ requires }: StageSummary): string {
  return `Win at ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(requires.map((id) => stageOf(id)?.name ?? id))} to open this stage.`;
}
