import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/** The network between the servers and their PostgreSQL, both on loopback. */
export async function startRelay(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const sockets = new Set<Socket>();
  let state: 'open' | 'stalled' | 'cut' | 'losing-commits' = 'open';

  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut') return void near.resetAndDestroy();
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (data) => {
        if (state === 'losing-commits' && from === far && data.includes('COMMIT\0')) near.destroy();
        else to.write(data);
      });
      from.on('error', () => {});
      from.on('close', () => {
        sockets.delete(from);
        to.destroySoon();
      });
      if (state === 'stalled') from.pause();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as { port: number }).port);

  /** What a stall held up is delivered when it ends, however late. */
  function become(next: typeof state): void {
    state = next;
    for (const socket of sockets) {
      if (state === 'cut') socket.destroy();
      else if (state === 'stalled') socket.pause();
      else socket.resume();
    }
  }
  function close(): void {
    become('cut');
    server.close();
  }
  return { url: url.href, become, close };
}
