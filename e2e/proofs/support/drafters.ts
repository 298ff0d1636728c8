/** People who draft while a proof runs. Each remembers the picks that were answered, to hold the server to them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../../src/core/random.ts';
import { firstPick, keysOf, openTable } from '../../draft/support.ts';
import { visitor } from '../../support/player.ts';
import { RetryingClient } from './client.ts';
import { addressOf, type Site } from './site.ts';

const PEOPLE = 3;
const EVERY_MS = 40;
const PICKS_A_DRAFT = 12 * 14;
/** A bot has the fourth seat. */
const SETTINGS = { list: undefined, sample: 'ember', recipe: 'classic', rules: 'plain', seats: 4, packs: 12 };

interface Drafter {
  client: RetryingClient;
  cookie: string;
  /** For each draft, the keys of the cards whose picks were answered, in order. */
  taken: Map<string, number[]>;
}

export class Drafters {
  readonly failures: string[] = [];
  private readonly drafters: Drafter[] = [];
  private lives: Promise<unknown>[] = [];
  private resting = false;
  private allowed = 0;

  /** Starts enough drafts for this many picks by each person, who play them one after another. */
  static async seat(site: Site, picks: number): Promise<Drafters> {
    const all = new Drafters();
    if (picks === 0) return all;
    const urls = site.servers.map(({ url }) => url);
    const { id, players, host } = await openTable(urls, PEOPLE, SETTINGS);
    const ids = [id];
    while (ids.length * PICKS_A_DRAFT < picks) {
      const draft = (await host.browser.request('POST', '/api/drafts', SETTINGS)).body.draft.id;
      for (const { tab } of players) await tab.must('draft.join', { draft, name: 'Drafter' });
      ids.push(draft);
    }
    for (const draft of ids) await host.tab.must('draft.start', { draft });

    for (const [at, { browser, tab }] of players.entries()) {
      tab.close();
      const client = new RetryingClient(
        urls,
        Random.fromSeed(site.seed, 'drafter', at),
        addressOf(60_000 + at),
        browser.cookie,
      );
      all.drafters.push({ client, cookie: browser.cookie, taken: new Map(ids.map((draft) => [draft, []])) });
    }
    site.onClose(() => {
      all.resting = true;
      for (const { client } of all.drafters) client.close();
    });
    all.lives = all.drafters.map((drafter, at) =>
      all
        .play(drafter, Random.fromSeed(site.seed, 'picks', at))
        .catch((error) => all.failures.push(`drafter ${at}: ${error.message}`)),
    );
    return all;
  }

  /** For each drafter, how many picks have been answered. */
  get counts(): number[] {
    return this.drafters.map(({ taken }) => [...taken.values()].flat().length);
  }

  /** Lets each drafter make so many more picks, so that the drafts last as long as the proof. The result tells when
   * they are under way. */
  allow(picks: number): () => boolean {
    const least = Math.min(...this.counts);
    this.allowed = least + picks;
    return () => this.failures.length > 0 || this.counts.every((count) => count > least);
  }

  async rest(): Promise<void> {
    this.resting = true;
    await Promise.all(this.lives);
  }

  /** What a server holds must be each drafter's own picks: at least `least` of them, and at most `most`. */
  async audit(url: string, least = this.counts, most = least): Promise<string[]> {
    const failures = [...this.failures];
    for (const [at, { cookie, taken }] of this.drafters.entries()) {
      const tab = await Object.assign(visitor(url), { cookie }).connect();
      const held = [];
      for (const draft of taken.keys()) {
        const answer = await tab.send('draft.sync', { draft });
        if (answer.ok) held.push(...keysOf(answer.draft.pool));
        else failures.push(`drafter ${at} can't open a draft: ${answer.error.code}`);
      }
      tab.close();
      const isOwn = held.join() === [...taken.values()].flat().slice(0, held.length).join();
      if (isOwn && held.length >= least[at] && held.length <= most[at]) continue;
      failures.push(
        `drafter ${at} made ${least[at]} to ${most[at]} picks, and has ${held.length}${isOwn ? '' : ' other'} cards`,
      );
    }
    return failures;
  }

  private async play({ client, taken }: Drafter, random: Random): Promise<void> {
    for (const [draft, keys] of taken) {
      let view;
      while (view?.status !== 'building' && !this.resting) {
        await sleep(EVERY_MS);
        if ([...taken.values()].flat().length >= this.allowed) continue;
        const pick = view?.pack && firstPick(view);
        const answer = await (pick
          ? client.send('draft.pick', { draft, ...pick }, random.chance(0.1))
          : client.send('draft.sync', { draft }));
        if (!answer.ok) throw new Error(`refused with ${answer.error.code}`);
        view = answer.draft;
        keys.push(...(pick?.cards ?? []));
        if (keysOf(view.pool).join() !== keys.join())
          throw new Error(`took ${keys.length} cards, and is shown ${view.pool.length}`);
      }
    }
  }
}
