/**
 * What battles and runs share. Each is a stored game of one account, which has at most one under way. When it ends,
 * its log is deleted and its last view stays in its row, to answer a command that is sent again.
 */
import type { BattleEvent } from '../../game/view.ts';
import { refusal } from '../base/errors.ts';
import { type Db, raw } from '../database/sql.ts';
import type { Store } from '../database/store.ts';
import { requireSession, type Session } from '../sessions/sessions.ts';
import { type GameRules, StoredGames } from './stored-games.ts';

export interface SoloRules<Game, View> extends GameRules<Game> {
  /** Its rows are in the table of this name's plural. */
  kind: 'battle' | 'run';
  isOver(game: Game): boolean;
  viewOf(game: Game): View;
}

export interface SoloMove<Game, View> {
  action: object;
  /** The game after the action. It refuses by throwing. */
  play(game: Game): { game: Game; events: BattleEvent[] };
  /** Stores the end and pays for it, in the move's own transaction, and gives the last view. */
  end(tx: Db, game: Game): Promise<View>;
}

export class SoloGames<Game extends { account: string }, View> extends StoredGames<Game> {
  declare protected readonly rules: SoloRules<Game, View>;
  private readonly table;

  constructor(store: Store, rules: SoloRules<Game, View>, maxCached?: number) {
    super(store, rules, maxCached);
    this.table = raw(`${rules.kind}s`);
  }

  async readActive(db: Db, account: string): Promise<Game | undefined> {
    const row = await db.get<{ id: string }>`
      select id from ${this.table} where account_id = ${account} and status = 'active'`;
    return row && this.read(row.id, db);
  }

  /** Refuses unless the game is the player's own, and under way. */
  async readOwn(id: string, session: Session): Promise<Game> {
    await requireSession(this.store.db, session);
    const game = await this.read(id);
    if (game?.account !== session.account)
      throw refusal('not-found', `You have no such ${this.rules.kind} under way.`);
    return game;
  }

  /** Refuses unless the game is the player's own, and over. */
  async readEnding(id: string, { account }: Session): Promise<View> {
    const row = await this.store.db.get<{ ending: string | null }>`
      select ending from ${this.table} where id = ${id} and account_id = ${account}`;
    if (!row?.ending) throw this.notFound();
    return JSON.parse(row.ending);
  }

  /** The view of the account's game under way, or else of its last. */
  async readLatest(account: string): Promise<View | undefined> {
    const game = await this.readActive(this.store.db, account);
    if (game) return this.rules.viewOf(game);
    const last = await this.store.db.get<{ ending: string | null }>`
      select ending from ${this.table} where account_id = ${account} order by id desc limit 1`;
    return last?.ending ? JSON.parse(last.ending) : undefined;
  }

  /** Commits the player's action, and gives the view after it. Undefined if no such game is under way. */
  async act(
    id: string,
    session: Session,
    { action, play, end }: SoloMove<Game, View>,
  ): Promise<{ view: View; events: BattleEvent[] } | undefined> {
    let ending: View | undefined;
    const made = await this.move(id, session, (before) => {
      if (before.account !== session.account) throw this.notFound();
      const { game, events } = play(before);
      const ends = this.rules.isOver(game);
      const also = ends ? async (tx: Db) => (ending = await end(tx, game)) : undefined;
      return { game, actions: [action], events, ends, also };
    });
    return made && { view: made.ends ? ending! : this.rules.viewOf(made.game), events: made.events };
  }

  private notFound(): Error {
    return refusal('not-found', `You have no such ${this.rules.kind}.`);
  }
}
