import { persisted } from '../../client/storage.ts';

export const sound = persisted('play.sound', true);
export const quickPlay = persisted('play.quick', false);
export const shortcuts = persisted('play.shortcuts', true);
/** The ids of the coach's lessons that are over. */
export const learnt = persisted<string[]>('play.learnt', []);

/** A hidden tab's timers crawl, so nothing may wait on an animation there. */
export function isStill(): boolean {
  return document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches;
}
