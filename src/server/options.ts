import type { IpLogin } from '../protocol/session.ts';
import type { AddressRange } from './accounts/address.ts';

/** Where things are kept. `serve` and `admin` take the same. */
export interface Places {
  data: string;
  /** A `postgres://` URL; without one, a SQLite file in the data folder. */
  database?: string;
  game?: string;
  /** In place of the files that the first start makes in the data folder. */
  secret?: string;
  operatorToken?: string;
}

export interface ServerOptions extends Places {
  host: string;
  port: number;
  ipLogin?: IpLogin;
  trustProxy?: AddressRange[];
  publicUrl?: URL;
  tlsCert?: string;
  tlsKey?: string;
  rateLimit: boolean;
  incidentWebhook?: URL;
  logLevel: string;
}
