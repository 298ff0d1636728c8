import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../base/monitoring.ts';
import { TokenBucket } from '../base/throttle.ts';

const WAITS_MS = [0, 1000, 10_000, 60_000];
const TIMEOUT_MS = 5000;
const MAX_PAUSE_MS = 86_400_000;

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
  /** From `Retry-After`. It holds for every delivery, not only the one that was told. */
  private pausedUntil = 0;
  private isGone = false;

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
    let outcome = 'not sent';
    for (const backOffMs of WAITS_MS) {
      if (!(await this.wait(backOffMs)) || this.isGone) break;
      try {
        const response = await this.post(body);
        if (response.ok) return;
        outcome = `status ${response.status}`;
        // Discord bans an address that keeps calling a deleted webhook, and Slack says not to retry what it refuses.
        this.isGone ||= response.status === 404 || response.status === 410;
        if (response.status < 500 && response.status !== 408 && response.status !== 429) break;
        this.pausedUntil = Math.max(this.pausedUntil, retryTimeOf(response));
      } catch (error) {
        // Not the message, which may hold the URL: that is a secret.
        outcome =
          ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? (error as Error).name;
      }
    }
    const cure = this.isGone
      ? { cure: 'The webhook no longer exists. Restart with another --incident-webhook.' }
      : {};
    this.log.error({ reference, outcome, ...cure }, 'the incident webhook failed');
  }

  private async post(body: string): Promise<Response> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(this.url, {
      method: 'POST',
      headers: this.headers,
      body,
      signal,
      redirect: 'manual',
    });
    await response.body?.cancel();
    return response;
  }

  /** Waits at least this long, and until the receiver's pause is over. False if the server stops meanwhile. */
  private async wait(ms: number): Promise<boolean> {
    const end = Date.now() + ms;
    const left = () => Math.max(end, this.pausedUntil) - Date.now();
    while (left() > 0) {
      if (!(await sleep(left(), true, { signal: this.closing.signal }).catch(() => false))) return false;
    }
    return true;
  }

  /** Lets attempts under way finish, and makes no more. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.deliveries);
  }
}

/** When `Retry-After`, which is seconds or a date, says to try again. */
function retryTimeOf(response: Response): number {
  const value = response.headers.get('retry-after') ?? '';
  const time = /^[\d.]+$/.test(value) ? Date.now() + Number(value) * 1000 : Date.parse(value);
  return Math.min(time || 0, Date.now() + MAX_PAUSE_MS);
}
