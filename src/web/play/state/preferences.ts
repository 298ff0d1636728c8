import { stored } from './stored.ts';

export const sound = stored('sound', true);
export const quickPlay = stored('quick', false);
export const shortcuts = stored('shortcuts', true);
/** The ids of the coach's lessons that are over. */
export const learnt = stored<string[]>('learnt', []);

/** A hidden tab's timers crawl, so nothing may wait on an animation there. */
export function isStill(): boolean {
  return document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches;
}
