import type { Game } from '../game/game.ts';
import type { Keys } from './accounts/keys.ts';
import type { Log } from './log.ts';
import type { Metrics } from './metrics.ts';
import type { Webhook } from './operator/webhook.ts';
import type { ServerOptions } from './options.ts';
import type { Hub } from './socket/hub.ts';
import type { Store } from './store/store.ts';
import type { Turns } from './turns.ts';
import type { StockKeeper } from './world/stock-keeper.ts';

/** What the game's use cases need, whether a server or `cardmill admin` runs them. */
export interface GameServices {
  store: Store;
  game: Game;
  stock: StockKeeper;
  hub: Hub;
}

export interface Services extends GameServices {
  options: ServerOptions;
  keys: Keys;
  /** It differs by database, so that two servers on one host, which share cookies, don't sign each other out. */
  cookieName: string;
  log: Log;
  metrics: Metrics;
  turns: Turns;
  webhook: Webhook | undefined;
}
