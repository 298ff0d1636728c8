import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../base/log.ts';
import { TokenBucket } from '../base/throttle.ts';

const WAITS_MS = [0, 1000, 10_000, 60_000];
const TIMEOUT_MS = 5000;

/** Posts each new incident to the operator's URL, without keeping the player waiting. */
export class Webhook {
  private readonly url: URL;
  private readonly headers: Record<string, string> = { 'content-type': 'application/json' };
  private readonly log: Log;
  /** An outage fails every opening; a chat room needs only the first few. */
  private readonly rate = new TokenBucket(1 / 6, 20);
  private readonly deliveries = new Set<Promise<void>>();
  private readonly closing = new AbortController();
  private skipped = 0;

  constructor(url: URL, log: Log) {
    this.url = new URL(url);
    this.log = log;
    if (url.username || url.password) {
      const credentials = decodeURIComponent(`${url.username}:${url.password}`);
      this.headers.authorization = `Basic ${Buffer.from(credentials).toString('base64')}`;
      this.url.username = '';
      this.url.password = '';
    }
  }

  send(summary: string, incident: { reference: string }): void {
    if (this.rate.take(1) > 0) {
      this.skipped++;
      return;
    }
    const text = this.skipped > 0 ? `${summary} (${this.skipped} more were not sent; see the log.)` : summary;
    this.skipped = 0;
    // Slack and its like show `text`; Discord shows `content`.
    const body = JSON.stringify({ version: 1, event: 'incident', text, content: text, incident });
    const delivery = this.deliver(body, incident.reference).finally(() => this.deliveries.delete(delivery));
    this.deliveries.add(delivery);
  }

  private async deliver(body: string, reference: string): Promise<void> {
    let outcome = '';
    for (const wait of WAITS_MS) {
      if (wait > 0 && !(await sleep(wait, true, { signal: this.closing.signal }).catch(() => false))) break;
      try {
        const request = {
          method: 'POST',
          headers: this.headers,
          body,
          signal: AbortSignal.timeout(TIMEOUT_MS),
        };
        const response = await fetch(this.url, { ...request, redirect: 'manual' });
        await response.body?.cancel();
        if (response.ok) return;
        outcome = `status ${response.status}`;
      } catch (error) {
        // Not the message, which may hold the URL: that is a secret.
        outcome =
          ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? (error as Error).name;
      }
    }
    this.log.error({ reference, outcome }, 'the incident webhook failed');
  }

  /** Lets attempts under way finish, and makes no more. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.deliveries);
  }
}
