import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../support/cli.ts';
import { queryPostgres, querySqlite, startPostgres } from '../../support/database.ts';
import { OPERATOR_TOKEN, startServer } from '../../support/server.ts';

export interface Setting {
  database: 'sqlite' | 'postgres';
  seed: string;
  /** A content folder; without one, the built-in game. */
  game?: string;
}

export interface Verdict {
  figures: Record<string, unknown>;
  failures: string[];
  /** Why the proof could not be run on this machine. */
  skipped?: string;
}

export const SECRET = { CARDMILL_SECRET: 'the-secret-of-the-servers-under-proof' };

/** What a proxy would say of a player. Limits are kept by address, and every bot is really on loopback. */
export const addressOf = (number: number) => `10.0.${number >> 8}.${number & 255}`;

/** A database, its servers and a scratch folder, all removed when the work is done, however it ends. */
export class Site {
  readonly seed: string;
  readonly servers = [];
  /** In the project, since the system's temporary folder may be memory, where a flush is free. */
  readonly folder: string;
  data: string;
  postgres;
  /** Of the PostgreSQL database. */
  url: string | undefined;
  shop;
  private readonly game: string | undefined;
  private readonly endings: (() => unknown)[] = [];
  private static readonly open = new Set<Site>();

  private constructor({ seed, game }: Setting) {
    this.seed = seed;
    this.game = game;
    mkdirSync(join(root, '.cache'), { recursive: true });
    this.folder = mkdtempSync(join(root, '.cache/proof-'));
    this.data = join(this.folder, 'data');
    this.onClose(() => rmSync(this.folder, { recursive: true, force: true }));
  }

  static async use<T>(setting: Setting, work: (site: Site) => Promise<T>): Promise<T> {
    const site = new Site(setting);
    Site.open.add(site);
    try {
      if (setting.database === 'postgres') {
        site.postgres = await startPostgres();
        site.onClose(site.postgres.stop);
        site.url = site.postgres.url;
      }
      return await work(site);
    } finally {
      await site.close();
    }
  }

  /** For an interrupted run. */
  static async closeAll(): Promise<void> {
    for (const site of Site.open) await site.close();
  }

  /** Undone last first. */
  onClose(ending: () => unknown): void {
    this.endings.push(ending);
  }

  async serve({ processes = 1, url = this.url, env = {}, rateLimit = false } = {}) {
    const args = ['--ip-login', 'off', '--trust-proxy', '127.0.0.1', '--log-level', 'error'];
    if (url) args.push('--database', url);
    if (this.game) args.push('--game', this.game);
    const start = async () => {
      const server = await startServer({ args, data: this.data, env: { ...SECRET, ...env }, rateLimit });
      this.servers.push(server);
      this.onClose(server.stop);
    };
    await Promise.all(Array.from({ length: processes }, start));
    this.shop = (await this.servers[0].operator('GET', '/api/game')).body.shop;
    return this.servers[0];
  }

  /** SQL behind the servers' backs. */
  query = async (text: string) =>
    this.url ? queryPostgres(this.url, text) : querySqlite(join(this.data, 'cardmill.sqlite'), text);

  /** The first server's metrics, by name and labels. */
  async metrics(): Promise<Record<string, number>> {
    const headers = { authorization: `Bearer ${OPERATOR_TOKEN}` };
    const text = await (await fetch(`${this.servers[0].url}/metrics`, { headers })).text();
    return Object.fromEntries(
      [...text.matchAll(/^(\w.*) (\S+)$/gm)].map(([, name, value]) => [name, +value]),
    );
  }

  private async close(): Promise<void> {
    while (this.endings.length > 0) await this.endings.pop()();
    Site.open.delete(this);
  }
}
