/**
 * The one way that a game under way is read and changed, be it a battle, a run or a draft.
 *
 * A game is its start, which its feature stores, and a log of actions. A move is decided in memory, and is then
 * committed with the other writes of the moment if the log is still at the step that the decision rested on. If
 * another process got there first, the game catches up from the log and the move is decided again.
 *
 *     const games = new StoredGames(store, { start, replay });
 *     await store.write((tx) => games.create(tx, id, account));
 *     await games.move(id, session, (game) => ({ game: play(game, action), actions: [action] }));
 */
import { LRUCache } from 'lru-cache';
import type { Db } from '../database/sql.ts';
import type { Store, Work } from '../database/store.ts';
import { requireSession, type Session } from '../sessions/sessions.ts';

/** A `Game` is shared between callers, so neither these functions nor a decision may change one in place. */
export interface GameRules<Game> {
  /** The game before any action, from the feature's own tables; undefined if the id is not one of its games. */
  start(db: Db, id: string): Promise<Game | undefined>;
  /** The game after an action of its log. */
  replay(game: Game, action: unknown): Game;
  /** How many places of the cache it takes, where games differ much in size. */
  sizeOf?(game: Game): number;
}

export interface Decision<Game> {
  /** What `replay` would make of these actions. */
  game: Game;
  /** Plain data, added to the log. With none, nothing at all is written. */
  actions: unknown[];
  /** More writes, committed with the move or not at all. It may run more than once. */
  also?: Work;
  /** Deletes the log. Whatever is worth keeping must be stored by `also`. */
  ends?: boolean;
}

interface AtStep<Game> {
  game: Game;
  step: number;
}

const linesOf = (actions: unknown[]) => actions.map((action) => `${JSON.stringify(action)}\n`).join('');

export class StoredGames<Game> {
  protected readonly store: Store;
  protected readonly rules: GameRules<Game>;
  /** Only what is committed. It may be behind the log, which costs a second try and nothing more. */
  private readonly cache: LRUCache<string, AtStep<Game>>;
  private readonly lastMoves = new Map<string, Promise<void>>();

  constructor(store: Store, rules: GameRules<Game>, maxCached = 5000) {
    this.store = store;
    this.rules = rules;
    this.cache = new LRUCache({
      maxSize: maxCached,
      sizeCalculation: ({ game }) => rules.sizeOf?.(game) ?? 1,
    });
  }

  /** Begins a log, within the transaction that stores the game's start. It is deleted with its owner's account. */
  async create(tx: Db, id: string, owner: string | null, actions: unknown[] = []): Promise<void> {
    await tx.run`insert into action_logs (id, account_id, step, actions)
      values (${id}, ${owner}, ${actions.length}, ${linesOf(actions)})`;
  }

  /** Within a move's `also`, to erase what a log should no longer hold. `edit` must keep each line's place. */
  async rewrite(tx: Db, id: string, edit: (lines: string) => string): Promise<void> {
    const log = await tx.get<{ actions: string }>`select actions from action_logs where id = ${id}`;
    await tx.run`update action_logs set actions = ${edit(log!.actions)} where id = ${id}`;
  }

  /** Optional, once `create` is committed: it saves the first move a read. */
  remember(id: string, game: Game): void {
    this.keep(id, { game, step: 0 });
  }

  /** The game as it stands, or as a transaction or a snapshot sees it. */
  async read(id: string, db = this.store.db): Promise<Game | undefined> {
    return (await this.load(db, id))?.game;
  }

  /**
   * Makes a move, and gives its decision once that is on disk; undefined if there is no such game. `decide` refuses
   * by throwing. It may be called again, so it must do nothing but compute. `session` is null when the server moves.
   */
  move<Made extends Decision<Game>>(
    id: string,
    session: Session | null,
    decide: (game: Game) => Made,
  ): Promise<Made | undefined> {
    // Moves in one game wait for each other here, or all but one of them would be decided in vain.
    const attempt = () => this.attempt(id, session, decide);
    const move = this.lastMoves.get(id)?.then(attempt) ?? attempt();
    const forget = () => {
      if (this.lastMoves.get(id) === done) this.lastMoves.delete(id);
    };
    // Not the move itself: a Map's deleted entries outlive it by long, and would keep every decision in memory.
    const done = move.then(forget, forget);
    this.lastMoves.set(id, done);
    return move;
  }

  private async attempt<Made extends Decision<Game>>(
    id: string,
    session: Session | null,
    decide: (game: Game) => Made,
  ): Promise<Made | undefined> {
    const cached = this.cache.get(id);
    // A refusal, or a decision to do nothing, writes nothing that would show the cache to be behind.
    const guess = cached && unlessRefused(decide, cached.game);
    if (guess?.actions.length && (await this.commit(id, session, cached!.step, guess))) return guess;
    for (;;) {
      if (session) await requireSession(this.store.db, session);
      const current = await this.load(this.store.db, id);
      if (!current) return undefined;
      const decision = decide(current.game);
      if (decision.actions.length === 0 || (await this.commit(id, session, current.step, decision)))
        return decision;
    }
  }

  private async commit(
    id: string,
    session: Session | null,
    from: number,
    decision: Decision<Game>,
  ): Promise<boolean> {
    const { game, also, ends } = decision;
    const to = from + decision.actions.length;
    const actions = linesOf(decision.actions);
    if (!(await this.store.commitMove({ id, from, to, actions, session: session?.id ?? null, also, ends })))
      return false;
    if (ends) this.cache.delete(id);
    else this.keep(id, { game, step: to });
    return true;
  }

  private async load(db: Db, id: string): Promise<AtStep<Game> | undefined> {
    const isCommitted = db === this.store.db;
    const cached = this.cache.get(id);
    const log = await db.get<{ step: number; actions: string }>`
      select step, case when step = ${cached?.step ?? 0} then '' else actions end as actions
      from action_logs where id = ${id}`;
    if (!log) {
      if (isCommitted) this.cache.delete(id);
      return undefined;
    }
    // A snapshot may be older than the cache.
    const base =
      cached && cached.step <= log.step ? cached : { game: await this.rules.start(db, id), step: 0 };
    if (base.game === undefined) return undefined;
    let game: Game = base.game;
    for (const line of log.actions.split('\n').slice(base.step, -1))
      game = this.rules.replay(game, JSON.parse(line));
    const current = { game, step: log.step };
    if (isCommitted) this.keep(id, current);
    return current;
  }

  private keep(id: string, current: AtStep<Game>): void {
    if (current.step > (this.cache.peek(id)?.step ?? -1)) this.cache.set(id, current);
  }
}

function unlessRefused<Game, Made>(decide: (game: Game) => Made, game: Game): Made | undefined {
  try {
    return decide(game);
  } catch {
    return undefined;
  }
}
