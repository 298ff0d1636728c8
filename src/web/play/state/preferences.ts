/** What belongs to this browser: its settings, its screen and the latest cards that it showed. */
import { signal } from '@preact/signals';
import type { CardNumber } from '../../../game/model.ts';
import { persisted } from '../../client/storage.ts';

export const sound = persisted('play.sound', true);
export const quickPlay = persisted('play.quick', false);
export const shortcuts = persisted('play.shortcuts', true);
/** The ids of the coach's lessons that are over. */
export const finishedLessons = persisted<string[]>('play.learnt', []);

/** A hidden tab's timers crawl, so nothing may wait on an animation there. */
export function prefersNoMotion(): boolean {
  return document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/** The style sheets change layout at the same width. */
const query = matchMedia('(width < 1000px)');

export const narrow = signal(query.matches);

query.addEventListener('change', () => {
  narrow.value = query.matches;
});

const MAX_LATEST_PULLS = 300;

/** Oldest first. The deck editor opens on the newest, which are the reason to open it. */
export const latestPulls = persisted<CardNumber[]>('play.pulls', []);

export function notePulls(cards: CardNumber[]): void {
  latestPulls.value = [...latestPulls.value, ...cards].slice(-MAX_LATEST_PULLS);
}
