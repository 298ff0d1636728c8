import type { CardNumber } from '../../../game/model.ts';
import { persisted } from '../../client/storage.ts';

const REMEMBERED = 300;

/** Oldest first. The deck editor opens on the newest, which are the reason to open it. */
export const latestPulls = persisted<CardNumber[]>('play.pulls', []);

export function notePulls(cards: CardNumber[]): void {
  latestPulls.value = [...latestPulls.value, ...cards].slice(-REMEMBERED);
}
