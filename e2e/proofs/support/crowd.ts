import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../../src/core/random.ts';
import { auditBooks } from './books.ts';
import { Bot } from './bot.ts';
import { RetryingClient } from './client.ts';
import { addressOf, type Site } from './site.ts';
import { until } from './waiting.ts';

interface Pace {
  /** From the start of one of a bot's commands to the start of its next. */
  everyMs: number;
  hangUpChance?: number;
  /** The share of commands that go to runs. */
  runShare?: number;
  errandShare?: number;
}

/** Bots that play until they are told to rest. */
export class Crowd {
  readonly bots: Bot[] = [];
  readonly failures: string[] = [];
  /** Of each command, from when it was due, so that a stall counts against all that it delays. */
  waitsMs: number[] = [];
  private readonly site: Site;
  private readonly pace: Pace;
  private readonly lives: Promise<void>[] = [];
  private resting = false;
  private interval: Promise<unknown> | undefined;

  constructor(site: Site, pace: Pace) {
    this.site = site;
    this.pace = pace;
    site.onClose(() => {
      this.resting = true;
      for (const { client } of this.bots) client.close();
    });
  }

  /** Adds a bot with a new account, or with the account of this cookie. */
  add(cookie?: string): void {
    const number = this.bots.length;
    const random = Random.fromSeed(this.site.seed, number);
    const urls = this.site.servers.map(({ url }) => url);
    const client = new RetryingClient(urls, random, addressOf(number), cookie);
    const bot = new Bot(client, random, this.site.shop, this.pace.hangUpChance ?? 0);
    bot.runShare = this.pace.runShare ?? 0;
    bot.errandShare = this.pace.errandShare ?? bot.errandShare;
    this.bots.push(bot);
    this.lives.push(
      this.live(bot, random)
        .catch((error) => void this.failures.push(`bot ${number}: ${error.message}`))
        .finally(() => client.hangUp()),
    );
  }

  /** Adds bots some at a time, and then sets them all playing. */
  async gather(count: number, cookies: string[] = []): Promise<void> {
    const signIn = async () => {
      for (let at = 1; at <= count; at++) {
        this.add(cookies[at - 1]);
        if (at % 100 === 0) await this.until('sign-ins', () => this.bots.every(({ expected }) => expected));
      }
    };
    await this.pauseFor(signIn());
    await this.progress(1);
  }

  /** Waits for something, or for the first failure, after which it may never come. */
  until(what: string, done: () => boolean | Promise<boolean>): Promise<void> {
    return until(what, () => this.failures.length > 0 || done());
  }

  /** Waits until every bot has had this many more commands answered. */
  progress(commands: number): Promise<void> {
    const answered = ({ expected }: Bot) => expected?.facts.length ?? 0;
    const goals = this.bots.map((bot) => answered(bot) + commands);
    return this.until('every bot playing on', () =>
      goals.every((goal, at) => answered(this.bots[at]) >= goal),
    );
  }

  /** No bot begins a command until `work` is done. Those in flight go on, to whichever server will answer. */
  async pauseFor(work: Promise<unknown>): Promise<void> {
    this.interval = work.catch(() => {});
    await work;
  }

  count(what: keyof RetryingClient['counts']): number {
    return this.bots.reduce((total, { client }) => total + client.counts[what], 0);
  }

  get expectedAccounts() {
    return this.bots.flatMap(({ expected }) => expected ?? []);
  }

  get answered(): number {
    return this.expectedAccounts.reduce((total, { facts }) => total + facts.length, 0);
  }

  /** Each bot sees its last command through, so that no command's fate is unknown. */
  async rest(): Promise<void> {
    this.resting = true;
    await Promise.all(this.lives);
  }

  /** Ends play, kills the servers, and audits what they left. */
  async settle() {
    await this.rest();
    await Promise.all(this.site.servers.map((server) => server.kill()));
    const commands = {
      answered: this.answered,
      wins: 0,
      opening: 0,
      purchase: 0,
      grant: 0,
      salvage: 0,
      'run-start': 0,
      'run-move': 0,
    };
    for (const fact of this.expectedAccounts.flatMap(({ facts }) => facts)) {
      if (fact.kind in commands) commands[fact.kind]++;
      if (fact.kind === 'move' && fact.status === 'won') commands.wins++;
    }
    return {
      commands,
      failures: [...this.failures, ...(await auditBooks(this.site.query, this.expectedAccounts))],
    };
  }

  private async live(bot: Bot, random: Random): Promise<void> {
    const { everyMs } = this.pace;
    await bot.join();
    await this.interval;
    let due = performance.now() + random.float() * everyMs;
    while (!this.resting) {
      if (due > performance.now()) await sleep(due - performance.now());
      await this.interval;
      await bot.act();
      const now = performance.now();
      this.waitsMs.push(Math.max(0, now - due));
      due = Math.max(due + everyMs, now);
    }
  }
}
