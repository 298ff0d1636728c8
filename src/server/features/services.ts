/** What features are given to work with, and the player on whose behalf they work. */

import type { Game } from '../../game/model.ts';
import type { RunSet } from '../../game/run/model.ts';
import type { Run } from '../../protocol/run.ts';
import type { Battle, Pack } from '../../protocol/state.ts';
import type { Limits } from '../base/limits.ts';
import type { Log, Metrics } from '../base/monitoring.ts';
import type { ServerOptions } from '../base/options.ts';
import type { FairScheduler } from '../base/throttle.ts';
import type { Db } from '../database/sql.ts';
import type { Store } from '../database/store.ts';
import type { Hub, Subscriber } from '../sessions/hub.ts';
import type { Keys } from '../sessions/keys.ts';
import { type Caller, writeAsPlayer } from '../sessions/sessions.ts';
import type { CatalogueCache } from './catalogue.ts';
import type { Rooms } from './drafts/rooms.ts';
import type { LiveBattle } from './live-battle.ts';
import type { LiveRun } from './runs/live-run.ts';
import type { SoloGames } from './solo-games.ts';
import type { Webhook } from './webhook.ts';

/** What the game's use cases need, whether a server or `cardmill admin` runs them. */
export interface GameServices {
  store: Store;
  game: Game;
  catalogue: CatalogueCache;
  hub: Hub;
}

export interface Services extends GameServices {
  options: ServerOptions;
  battles: SoloGames<LiveBattle, Battle>;
  runs: SoloGames<LiveRun, Run>;
  /** What new runs are played with, if this game has runs. */
  runSet(): Promise<RunSet | undefined>;
  drafts: Rooms;
  keys: Keys;
  /** It differs by database, so that two servers on one host, which share cookies, don't sign each other out. */
  cookieName: string;
  log: Log;
  metrics: Metrics;
  limits: Limits;
  scheduler: FairScheduler;
  webhook: Webhook | undefined;
}

/** A caller on a socket. */
export interface Player extends Caller, Subscriber {
  /** The newest unopened packs that this socket was told of, to describe an incident if the database can't. */
  packs: Pack[];
  /** Counts a costly command as this many more against the rate limit. */
  spend(cost: number): void;
}

const MAX_PACKS_NOTED = 100;

export function notePacks(player: Player, packs: Pack[]): void {
  player.packs = packs.slice(-MAX_PACKS_NOTED);
}

/** Changes a player's things in one transaction, and once that is on disk tells the other tabs. */
export async function changeState<T>(
  { store, hub }: GameServices,
  player: Player,
  work: (tx: Db, account: string) => Promise<T>,
): Promise<T> {
  const { account } = player.session;
  const result = await writeAsPlayer(store, player.session, (tx) => work(tx, account));
  hub.stateChanged(account, player);
  return result;
}
