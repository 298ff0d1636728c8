import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../../../src/core/random.ts';
import { visitor } from '../../support/player.ts';
import { OPERATOR_TOKEN } from '../../support/server.ts';

/** The answers that an outage may give. Any other failure is for the bot to judge. */
const OUTAGE = ['unavailable', 'pack-failed'];
const RETRY_MS = 250;
const GIVE_UP_MS = 120_000;

/** One player's way to the servers. It sends a thing again, to any of them, until it has an answer. */
export class RetryingClient {
  /** Tries that got an outage's error, tries that got nothing, and commands that were sent twice on purpose. */
  readonly counts = { errors: 0, unanswered: 0, repeats: 0 };
  /** Whether the last answer came at the first try. If not, an earlier try may have taken effect. */
  firstTry = true;
  private readonly urls: string[];
  private readonly random: Random;
  private readonly browser;
  private tab;
  private closed = false;

  constructor(urls: string[], random: Random, address: string, cookie = '') {
    this.urls = urls;
    this.random = random;
    this.browser = Object.assign(visitor(urls[0], { 'x-forwarded-for': address }), { cookie });
  }

  signIn() {
    return this.persist('signing in', async () => {
      this.browser.url = this.random.pick(this.urls);
      return this.browser.signIn();
    });
  }

  /** As the operator, whose connections are kept and shared. */
  grant(gift: object) {
    const request = {
      method: 'POST',
      headers: { authorization: `Bearer ${OPERATOR_TOKEN}` },
      body: JSON.stringify(gift),
    };
    return this.persist('a grant', async () =>
      (await fetch(`${this.random.pick(this.urls)}/api/operator/grants`, request)).json(),
    );
  }

  /** With `twice`, it hangs up on the command and sends it again, so that two copies race. */
  async send(type: string, fields: object, twice = false) {
    const repeated = twice && this.tab !== undefined;
    if (repeated) {
      this.counts.repeats++;
      const { tab } = this;
      this.tab = undefined;
      tab.socket.send(JSON.stringify({ id: 0, type, ...fields }), tab.close);
    }
    const answer = await this.persist(type, async () => {
      this.tab ??= await this.browser.connect(this.random.pick(this.urls));
      return this.tab.send(type, fields);
    });
    this.firstTry &&= !repeated;
    return answer;
  }

  /** One `sync` at some other server, with this player's cookie. */
  async syncAt(url: string) {
    const tab = await this.browser.connect(url);
    return tab.send('sync').finally(tab.close);
  }

  hangUp(): void {
    this.tab?.close();
    this.tab = undefined;
  }

  /** No more tries. */
  close(): void {
    this.closed = true;
    this.hangUp();
  }

  private async persist(what: string, attempt: () => Promise<{ error?: { code: string } }>) {
    const deadline = performance.now() + GIVE_UP_MS;
    for (this.firstTry = true; !this.closed && performance.now() < deadline; this.firstTry = false) {
      try {
        const answer = await attempt();
        if (!OUTAGE.includes(answer.error?.code)) return answer;
        this.counts.errors++;
      } catch (error) {
        const status = /response: (\d+)/.exec(error.message)?.[1];
        if (status && status !== '503') throw new Error(`a session that was answered now gets ${status}`);
        this.counts[status ? 'errors' : 'unanswered']++;
        this.hangUp();
      }
      await sleep(RETRY_MS);
    }
    throw new Error(`${what} was not answered in ${GIVE_UP_MS / 1000} s`);
  }
}
