import { CLOSE_CODES, type Push } from '../../protocol/socket.ts';
import type { Listener, Notice, Store } from '../database/store.ts';
import { readLiveBattle, viewOf } from '../features/battles.ts';
import { jsonBytes } from '../socket/json-bytes.ts';
import type { Session } from './sessions.ts';

/** An open socket, as the hub needs it. */
export interface Subscriber {
  readonly session: Session;
  send(json: Buffer): void;
  close(code: number, reason: string): void;
}

/** Tells a player's other tabs what has been committed, in this process and, through the store, in the others. */
export class Hub implements Listener {
  size = 0;
  private readonly store: Store;
  private readonly byAccount = new Map<string, Set<Subscriber>>();

  constructor(store: Store) {
    this.store = store;
  }

  join(tab: Subscriber): void {
    const { account } = tab.session;
    this.byAccount.set(account, (this.byAccount.get(account) ?? new Set<Subscriber>()).add(tab));
    this.size++;
  }

  leave(tab: Subscriber): void {
    const tabs = this.byAccount.get(tab.session.account);
    if (tabs?.delete(tab)) this.size--;
    if (tabs?.size === 0) this.byAccount.delete(tab.session.account);
  }

  tabsOf(account: string): Iterable<Subscriber> {
    return this.byAccount.get(account) ?? [];
  }

  battleMoved(account: string, push: Extract<Push, { type: 'battle' }>, from: object): void {
    this.push(account, push, from);
    this.store.announce(['battle', account]);
  }

  stateChanged(account: string, from?: object): void {
    this.push(account, { type: 'changed' }, from);
    this.store.announce(['state', account]);
  }

  sessionsChanged(account: string): void {
    this.everywhere(['sessions', account]);
  }

  worldChanged(): void {
    this.everywhere(['world']);
  }

  onNotice(notice: Notice): void {
    if (notice[0] === 'world') {
      for (const account of this.byAccount.keys()) this.push(account, { type: 'world' });
      return;
    }
    const [topic, account] = notice;
    if (!this.byAccount.has(account)) return;
    if (topic === 'state') this.push(account, { type: 'changed' });
    // If the database can't be read now, the tab learns of the change at its next command.
    else (topic === 'battle' ? this.pushBattle(account) : this.closeEndedSessions(account)).catch(() => {});
  }

  /** `sync` checks the session too, so this covers every kind of notice. */
  onGap(): void {
    this.onNotice(['world']);
    for (const account of this.byAccount.keys()) this.push(account, { type: 'changed' });
  }

  private everywhere(notice: Notice): void {
    this.onNotice(notice);
    this.store.announce(notice);
  }

  private push(account: string, push: Push, except?: object): void {
    let json: Buffer | undefined;
    for (const tab of this.tabsOf(account)) {
      if (tab === except) continue;
      json ??= jsonBytes(push);
      tab.send(json);
    }
  }

  private async pushBattle(account: string): Promise<void> {
    const { db } = this.store;
    const live = await readLiveBattle(db, account);
    if (live) return this.push(account, { type: 'battle', battle: viewOf(live), events: [] });
    const last = db
      .selectFrom('battles')
      .select('ending')
      .where('account_id', '=', account)
      .orderBy('id', 'desc');
    const ending = (await last.limit(1).executeTakeFirst())?.ending;
    if (ending) this.push(account, { type: 'battle', battle: JSON.parse(ending), events: [] });
  }

  private async closeEndedSessions(account: string): Promise<void> {
    // Listed before the query, or a tab that signed in meanwhile would be taken for ended.
    const tabs = [...this.tabsOf(account)];
    const alive = await this.store.db
      .selectFrom('sessions')
      .select('id')
      .where('account_id', '=', account)
      .execute();
    for (const tab of tabs) {
      if (!alive.some(({ id }) => id === tab.session.id)) tab.close(CLOSE_CODES.sessionEnded, 'signed out');
    }
  }
}
