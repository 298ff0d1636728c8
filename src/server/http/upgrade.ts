import { IncomingMessage } from 'node:http';

/**
 * A request that counts as an upgrade only if it asks for a WebSocket. curl and Java offer `Upgrade: h2c` on plain
 * requests, which Node would hand to the WebSocket server, body and all. Node 20 has no option to decline one.
 */
export class WebSocketOnlyRequest extends IncomingMessage {
  // Node's constructor sets it, so it must not be a field that is initialised afterwards.
  declare private asksUpgrade: boolean;

  get upgrade(): boolean {
    return (
      this.asksUpgrade && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket')
    );
  }

  set upgrade(asks: boolean) {
    this.asksUpgrade = asks;
  }
}
