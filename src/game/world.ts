import type { Stage } from './model.ts';

export function isUnlocked(stage: Pick<Stage, 'requires'>, beaten: ReadonlySet<string>): boolean {
  return stage.requires.length === 0 || stage.requires.some((id) => beaten.has(id));
}
