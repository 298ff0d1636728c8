/**
 * Holds one battle, of the campaign or of a run: it sends the player's actions, and plays the events that come back
 * one at a time. The server's view is taken at once; only the picture lags.
 */
import { batch, signal } from '@preact/signals';
import type { Action, BattleEvent, BattleSetup, BattleView } from '../../../game/view.ts';
import { connection } from '../../client/socket.tsx';
import { prefersNoMotion, quickPlay } from '../state/preferences.ts';
import { animateEvent, viewAfterEvent } from './animation.ts';

interface ShownBattle extends BattleView {
  id: string;
  setup: BattleSetup;
}

/** What each part of the battle screen is given. `view` lags behind the battle while a turn is played back. */
export interface BattleProps {
  setup: BattleSetup;
  view: BattleView;
  controller: BattleController;
}

interface Server<Battle> {
  /** Sends an action, gives its answer to `update`, and says whether the action was taken. */
  act(action: Action, battle: Battle): Promise<boolean>;
  fetchLog(battle: Battle): Promise<{ step: number; events: BattleEvent[] }>;
}

/** A turn of more events than this plays back faster, down to the pace of the setting for quicker turns. */
const UNHURRIED_EVENTS = 14;
const QUICK_PACE = 0.4;

export class BattleController<Battle extends ShownBattle = ShownBattle> {
  /** The battle under way, or the one just ended. */
  readonly battle = signal<Battle | null>(null);
  /** The picture while a turn is being played back. */
  readonly midTurn = signal<BattleView | null>(null);
  readonly log = signal<BattleEvent[]>([]);
  readonly awaitingAnswer = signal(false);
  /** Set as an action is sent, for the tips. */
  readonly lastAction = signal<Action | null>(null);

  private readonly server: Server<Battle>;
  private timer = 0;
  private unshown: BattleEvent[] = [];
  private pace = 1;
  /** The step that the fetched log reached. Another tab's move may be in it before its push has come. */
  private fetchedLogStep = 0;

  constructor(server: Server<Battle>) {
    this.server = server;
    // A hidden tab's timers crawl, and its player should come back to a turn that is ready.
    document.addEventListener('visibilitychange', () => this.skipAnimation());
  }

  /** Takes a battle in place of the one held. Without its events so far, it fetches them. */
  show(battle: Battle, events: BattleEvent[]): void {
    this.skipAnimation();
    this.fetchedLogStep = 0;
    batch(() => {
      this.battle.value = battle;
      this.log.value = events;
    });
    if (events.length === 0) this.fetchLog();
  }

  /** Takes a later view of the held battle, with the events that led to it. */
  update(next: BattleView & { id: string }, events: BattleEvent[]): void {
    const held = this.battle.value;
    if (held?.id !== next.id || (next.step <= held.step && next.status === held.status)) return;
    this.skipAnimation();
    // The player's own moves show at once, so that play never waits; the monster's turn and the end are played back.
    const isPlayedBack = events.some(({ type }) => type === 'round' || type === 'end');
    batch(() => {
      this.midTurn.value = isPlayedBack ? held : null;
      this.battle.value = { ...held, ...next, setup: held.setup };
    });
    this.unshown = next.step > this.fetchedLogStep ? events : [];
    this.pace = Math.max(QUICK_PACE, Math.min(1, UNHURRIED_EVENTS / events.length));
    if (events.length === 0 || next.step > held.step + 1) this.fetchLog();
    else this.showNextEvent();
  }

  skipAnimation(): void {
    clearTimeout(this.timer);
    batch(() => {
      if (this.unshown.length > 0) this.log.value = [...this.log.value, ...this.unshown];
      this.unshown = [];
      this.midTurn.value = null;
    });
  }

  /** The server's own copy of an action, if it is legal and the player may act now. */
  legalAction(action: Action): Action | undefined {
    if (this.midTurn.value || connection.value !== 'online') return undefined;
    const wanted = Object.entries(action);
    return this.battle.value?.legal.find((legal) =>
      wanted.every(([key, value]) => legal[key as keyof Action] === value),
    );
  }

  /** Answers whether the action was taken. */
  async act(wanted: Action): Promise<boolean> {
    const action = this.legalAction(wanted);
    if (!action || this.awaitingAnswer.value) return false;
    this.lastAction.value = action;
    this.awaitingAnswer.value = true;
    try {
      return await this.server.act(action, this.battle.value!);
    } finally {
      this.awaitingAnswer.value = false;
    }
  }

  private showNextEvent(): void {
    const [event, held] = [this.unshown[0], this.battle.value];
    if (!event || !held || document.hidden) {
      this.skipAnimation();
      return;
    }
    this.unshown = this.unshown.slice(1);
    batch(() => {
      this.log.value = [...this.log.value, event];
      if (this.midTurn.value) this.midTurn.value = viewAfterEvent(this.midTurn.value, event, held);
    });
    const wait = animateEvent(event, held.setup) * (quickPlay.value ? QUICK_PACE : this.pace);
    if (prefersNoMotion()) this.showNextEvent();
    else this.timer = window.setTimeout(() => this.showNextEvent(), wait);
  }

  private async fetchLog(): Promise<void> {
    this.skipAnimation();
    const asked = this.battle.value!;
    // The battle can go on without its earlier log.
    const answer = await this.server.fetchLog(asked).catch(() => null);
    const held = this.battle.value;
    if (!answer || held?.id !== asked.id) return;
    if (answer.step < held.step) return held.step > asked.step ? this.fetchLog() : undefined;
    this.skipAnimation();
    this.fetchedLogStep = answer.step;
    this.log.value = answer.events;
  }
}
