/** Holds the battle and paces its showing. The server's view is taken at once; only the picture lags. */
import { batch, signal } from '@preact/signals';
import type { BattleEvent, BattleView } from '../../../game/view.ts';
import type { Battle, WholeBattle } from '../../../protocol/state.ts';
import { send } from '../../client/socket.tsx';
import { toast } from '../../ui/toast.tsx';
import { isStill, quickPlay } from '../state/preferences.ts';
import { advance, cue } from './cues.ts';

/** The battle under way, or the one just ended. */
export const battle = signal<WholeBattle | null>(null);
/** The picture while a turn is being acted out. */
export const midTurn = signal<BattleView | null>(null);
export const history = signal<BattleEvent[]>([]);

let timer = 0;
let unshown: BattleEvent[] = [];
/** The step that the fetched log reached. Another tab's move may be in it before its push has come. */
let recalledStep = 0;

/** Jumps to the end of whatever is being acted out. */
export function skip(): void {
  clearTimeout(timer);
  batch(() => {
    if (unshown.length > 0) history.value = [...history.value, ...unshown];
    unshown = [];
    midTurn.value = null;
  });
}

function showNext() {
  const [event, held] = [unshown[0], battle.value];
  if (!event || !held || document.hidden) return skip();
  unshown = unshown.slice(1);
  batch(() => {
    history.value = [...history.value, event];
    if (midTurn.value) midTurn.value = advance(midTurn.value, event, held);
  });
  const wait = cue(event, held.setup) * (quickPlay.value ? 0.4 : 1);
  if (isStill()) showNext();
  else timer = window.setTimeout(showNext, wait);
}

/** Takes a later view of the held battle, with the events that led to it. */
export function present(next: Battle, events: BattleEvent[]): void {
  const held = battle.value;
  if (held?.id !== next.id || (next.step <= held.step && next.status === held.status)) return;
  skip();
  // The player's own moves show at once, so that play never waits; the monster's turn and the end are acted out.
  const actedOut = events.some(({ type }) => type === 'round' || type === 'end');
  batch(() => {
    midTurn.value = actedOut ? held : null;
    battle.value = { ...next, setup: held.setup, prize: held.prize };
  });
  unshown = next.step > recalledStep ? events : [];
  if (events.length === 0 || next.step > held.step + 1) recall(next.id);
  else showNext();
}

export function begin(whole: WholeBattle, events: BattleEvent[]): void {
  skip();
  recalledStep = 0;
  batch(() => {
    battle.value = whole;
    history.value = events;
  });
  if (events.length === 0) recall(whole.id);
}

/** Takes the server's word for which battle is under way. */
export function adopt(underWay: WholeBattle | null): void {
  const held = battle.value;
  if (underWay && underWay.id === held?.id) present(underWay, []);
  else if (underWay) begin(underWay, []);
  else if (held?.status === 'active') {
    toast('That battle was finished elsewhere.');
    battle.value = null;
  }
}

async function recall(id: string): Promise<void> {
  skip();
  // The battle can go on without its earlier log.
  const answer = await send('battle.log', { battle: id }).catch(() => null);
  if (!answer || battle.value?.id !== id) return;
  if (answer.step < battle.value.step) return recall(id);
  skip();
  recalledStep = answer.step;
  history.value = answer.events;
}

// A hidden tab's timers crawl, and its player should come back to a turn that is ready.
document.addEventListener('visibilitychange', skip);
