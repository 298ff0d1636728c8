import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Crowd } from '../support/crowd.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';
import { startRelay } from './relay.ts';
import { mountSmallDisk } from './small-disk.ts';

interface Size {
  bots: number;
  /** Of each outage. */
  rounds: number;
}

interface Outage {
  name: string;
  begin(): unknown;
  end(): unknown;
}

/** Each outage lasts until the bots have had an error apiece, on average. Then all must play on, with no restart. */
async function endure(site: Site, { bots, rounds }: Size, outages: Outage[]): Promise<Verdict> {
  const crowd = new Crowd(site, { everyMs: 20, hangUpChance: 0.01 });
  await crowd.gather(bots);
  const figures = {};
  for (const { name, begin, end } of outages) {
    const seen = { rounds, errors: 0, slowestRecoveryMs: 0 };
    for (let round = 0; round < rounds; round++) {
      await crowd.progress(10);
      const before = crowd.count('errors');
      await begin();
      await crowd.until(`errors from ${name}`, () => crowd.count('errors') >= before + bots);
      await end();
      const ended = performance.now();
      await crowd.progress(1);
      seen.slowestRecoveryMs = Math.max(seen.slowestRecoveryMs, Math.round(performance.now() - ended));
      seen.errors += crowd.count('errors') - before;
    }
    figures[name] = seen;
  }
  await crowd.progress(10);
  const { commands, failures } = await crowd.settle();
  const unanswered = crowd.count('unanswered');
  if (unanswered > 0) failures.push(`${unanswered} commands got neither an answer nor an error.`);
  return { figures: { ...figures, commands }, failures };
}

/** PostgreSQL's tables go on the small disk, and its log doesn't: with no room for that it stops, as in a crash. */
async function moveTables(site: Site, folder: string): Promise<void> {
  const [{ data_directory }] = await site.query('show data_directory');
  const { uid, gid } = statSync(data_directory);
  mkdirSync(folder);
  chownSync(folder, uid, gid);
  await site.query(`create tablespace small location '${folder}'`);
  await site.query('create database cramped tablespace small');
  site.url = new URL('/cramped', site.url).href;
}

export function proveFullDisk(setting: Setting, size: Size): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const disk = mountSmallDisk();
    if (disk) {
      site.onClose(disk.unmount);
      if (site.postgres) await moveTables(site, join(disk.folder, 'tables'));
      else site.data = join(disk.folder, 'data');
      await site.serve();
      return endure(site, size, [{ name: 'a full disk', begin: disk.fill, end: disk.free }]);
    }
    if (site.postgres || spawnSync('prlimit', ['--version']).error) {
      return { figures: {}, failures: [], skipped: 'a small disk can be mounted only by root, on Linux' };
    }
    const { pid } = await site.serve();
    const limit = (bytes) => () => execFileSync('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]);
    const name = 'a file size limit, as no disk could be mounted';
    return endure(site, size, [{ name, begin: limit(1), end: limit('unlimited') }]);
  });
}

export function proveUnreachable(setting: Setting, size: Size): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const relay = await startRelay(site.url);
    site.onClose(relay.close);
    await site.serve({ url: relay.url });
    const end = () => relay.become('open');
    return endure(site, size, [
      { name: 'a stopped database', begin: site.postgres.crash, end: site.postgres.start },
      { name: 'cut connections', begin: () => relay.become('cut'), end },
      { name: 'commits whose replies are lost', begin: () => relay.become('losing-commits'), end },
      { name: 'a stalled network', begin: () => relay.become('stalled'), end },
    ]);
  });
}
