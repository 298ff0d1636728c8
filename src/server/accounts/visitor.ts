import type { IpLogin } from '../../protocol/session.ts';
import type { Tables } from '../store/tables.ts';

/** What a request shows of where it comes from. The address itself goes no further than the edge. */
export interface Visitor {
  addressHash: string;
  /** The mode in force for this request. */
  ipLogin: IpLogin;
  /** False when the address seen may be a proxy's, which everyone behind it shares. */
  addressCounts: boolean;
  /** The server is on loopback with no proxy or public URL set, and the request shows no sign of a proxy. */
  local: boolean;
}

export interface Session {
  id: string;
  account: string;
  via: Tables['sessions']['via'];
  usedAt: number;
}

/** A signed-in player, making a request. */
export interface Caller {
  session: Session;
  visitor: Visitor;
}
