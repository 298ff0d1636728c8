/** Holds the battle, and plays its events back one at a time. The server’s view is taken at once; only the picture lags. */
import { batch, signal } from '@preact/signals';
import type { BattleEvent, BattleView } from '../../../game/view.ts';
import { SetupParts } from '../../../protocol/setup-parts.ts';
import type { Battle, WholeBattle } from '../../../protocol/state.ts';
import { send } from '../../client/socket.tsx';
import { toast } from '../../ui/toast.tsx';
import { prefersNoMotion, quickPlay } from '../state/preferences.ts';
import { animateEvent, viewAfterEvent } from './animation.ts';

export const setupParts = new SetupParts();
/** The battle under way, or the one just ended. */
export const battle = signal<WholeBattle | null>(null);
/** The picture while a turn is being acted out. */
export const midTurn = signal<BattleView | null>(null);
export const battleLog = signal<BattleEvent[]>([]);

let timer = 0;
let unshown: BattleEvent[] = [];
/** The step that the fetched log reached. Another tab's move may be in it before its push has come. */
let fetchedLogStep = 0;

/** Jumps to the end of whatever is being acted out. */
export function skipAnimation(): void {
  clearTimeout(timer);
  batch(() => {
    if (unshown.length > 0) battleLog.value = [...battleLog.value, ...unshown];
    unshown = [];
    midTurn.value = null;
  });
}

function showNext() {
  const [event, held] = [unshown[0], battle.value];
  if (!event || !held || document.hidden) return skipAnimation();
  unshown = unshown.slice(1);
  batch(() => {
    battleLog.value = [...battleLog.value, event];
    if (midTurn.value) midTurn.value = viewAfterEvent(midTurn.value, event, held);
  });
  const wait = animateEvent(event, held.setup) * (quickPlay.value ? 0.4 : 1);
  if (prefersNoMotion()) showNext();
  else timer = window.setTimeout(showNext, wait);
}

/** Takes a later view of the held battle, with the events that led to it. */
export function showBattleUpdate(next: Battle, events: BattleEvent[]): void {
  const held = battle.value;
  if (held?.id !== next.id || (next.step <= held.step && next.status === held.status)) return;
  skipAnimation();
  // The player's own moves show at once, so that play never waits; the monster's turn and the end are acted out.
  const actedOut = events.some(({ type }) => type === 'round' || type === 'end');
  batch(() => {
    midTurn.value = actedOut ? held : null;
    battle.value = { ...next, setup: held.setup, prize: held.prize };
  });
  unshown = next.step > fetchedLogStep ? events : [];
  if (events.length === 0 || next.step > held.step + 1) fetchLog(next.id);
  else showNext();
}

export function showBattle(whole: WholeBattle, events: BattleEvent[]): void {
  skipAnimation();
  fetchedLogStep = 0;
  batch(() => {
    battle.value = whole;
    battleLog.value = events;
  });
  if (events.length === 0) fetchLog(whole.id);
}

/** Takes the server's word for which battle is under way. */
export function syncBattle(underWay: WholeBattle | null): void {
  const held = battle.value;
  if (underWay && underWay.id === held?.id) showBattleUpdate(underWay, []);
  else if (underWay) showBattle(underWay, []);
  else if (held?.status === 'active') {
    toast('That battle was finished elsewhere.');
    battle.value = null;
  }
}

async function fetchLog(id: string): Promise<void> {
  skipAnimation();
  // The battle can go on without its earlier log.
  const answer = await send('battle.log', { battle: id }).catch(() => null);
  if (!answer || battle.value?.id !== id) return;
  if (answer.step < battle.value.step) return fetchLog(id);
  skipAnimation();
  fetchedLogStep = answer.step;
  battleLog.value = answer.events;
}

// A hidden tab's timers crawl, and its player should come back to a turn that is ready.
document.addEventListener('visibilitychange', skipAnimation);
