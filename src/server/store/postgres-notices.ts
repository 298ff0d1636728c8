import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { Batcher } from './batcher.ts';
import { inChunks } from './kysely.ts';
import { clientConfig, type PostgresPool } from './postgres-pool.ts';
import type { Listener, Notice } from './store.ts';

/** A payload may hold 8,000 bytes, and a notice takes about 50. */
const NOTICES_A_PAYLOAD = 100;
const RETRY_MS = 500;
const HEARTBEAT_MS = 15_000;

/**
 * Carries notices between processes by LISTEN and NOTIFY. They are sent after the commit and in batches, because
 * a transaction that notifies takes a lock that would make all commits queue.
 */
export class PostgresNotices {
  private readonly sender = randomUUID();
  private readonly url: string;
  private readonly outbox: Batcher<Notice, void>;
  private client: pg.Client | undefined;
  private closed = false;

  constructor(url: string, pool: PostgresPool) {
    this.url = url;
    this.outbox = new Batcher(async (notices) => {
      const payloads = [...inChunks(notices, NOTICES_A_PAYLOAD)].map((some) =>
        JSON.stringify([this.sender, some]),
      );
      await pool.use(async (run) =>
        run(`select pg_notify('cardmill', p) from unnest($1::text[]) p`, [payloads]),
      );
      return [];
    });
  }

  /** One that is lost leaves a tab out of date until its next command, and does no other harm. */
  announce(notice: Notice): void {
    this.outbox.add(notice).catch(() => {});
  }

  async listen(listener: Listener): Promise<void> {
    const client = new pg.Client({ ...clientConfig(this.url), query_timeout: HEARTBEAT_MS });
    this.client = client;
    client.on('error', () => {});
    client.on('notification', ({ payload }) => {
      for (const notice of this.read(payload)) listener.onNotice(notice);
    });
    try {
      await client.connect();
      await client.query('listen cardmill');
    } catch (error) {
      void client.end();
      throw error;
    }
    // A connection that only listens would never learn that the network has dropped it.
    const heartbeat = setInterval(
      () => client.query('select 1').catch(() => client.end()),
      HEARTBEAT_MS,
    ).unref();
    client.once('end', () => {
      clearInterval(heartbeat);
      void this.listenAgain(listener);
    });
  }

  private read(payload = ''): Notice[] {
    try {
      const [sender, notices] = JSON.parse(payload);
      return sender !== this.sender && notices.every(Array.isArray) ? notices : [];
    } catch {
      return [];
    }
  }

  private async listenAgain(listener: Listener): Promise<void> {
    for (;;) {
      await sleep(RETRY_MS, undefined, { ref: false });
      if (this.closed) return;
      if (
        await this.listen(listener).then(
          () => true,
          () => false,
        )
      )
        return listener.onGap();
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.outbox.idle(), this.client?.end()]);
  }
}
