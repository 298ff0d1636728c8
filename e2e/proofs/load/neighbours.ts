import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../../support/cli.ts';
import { startFirstBattle, visitor } from '../../support/player.ts';
import { Crowd } from '../support/crowd.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';
import { disturbances, measure } from './measures.ts';

/** Each kind, and the metric that shows that the server has pushed back. */
export const FLOODS = {
  'quick commands': /dropped.*flooding/,
  'long answers': /dropped.*flooding/,
  'costly commands': /dropped.*flooding/,
  'nested messages': /dropped.*flooding/,
  'huge messages': /dropped.*flooding/,
  pings: /dropped.*flooding/,
  'endless messages': /dropped.*bad-frame/,
  requests: /requests.*api.*429/,
  'unread requests': /dropped/,
  'never reading': /dropped/,
};

/** What a nuisance may add to the others' 99th percentile, and to the server's memory. */
const MAX_ADDED_MS = 100;
const MAX_ADDED_MB = 150;

/** An account with every card and a battle under way, whose answers are the longest. */
async function richAccount(server, address: string) {
  const browser = visitor(server.url, { 'x-forwarded-for': address });
  const { account } = await browser.signIn();
  const tab = await browser.connect();
  await startFirstBattle(tab).finally(tab.close);
  await server.operator('POST', '/api/operator/grants', { account: account.id, cards: 'all' });
  return { browser, id: account.id };
}

/** Ordinary players beside one nuisance after another, with the rate limits on. */
export function proveNeighbours(setting: Setting, { players, seconds, floods, timed }): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const server = await site.serve({ rateLimit: true });
    const crowd = new Crowd(site, { everyMs: 500 });
    await crowd.gather(players);
    const play = () => Promise.all([sleep(seconds * 1000), crowd.progress(1)]);
    const count = async (pattern: RegExp) =>
      Object.entries(await site.metrics()).reduce((sum, [name, n]) => sum + (pattern.test(name) ? n : 0), 0);

    const alone = await measure(site, crowd, play);
    const figures = { alone };
    const problems: string[] = [];
    for (const [at, kind] of floods.entries()) {
      const { browser, id } = await richAccount(server, `10.1.0.${at}`);
      const before = await count(FLOODS[kind]);
      const orders = { url: server.url, headers: { ...browser.headers, cookie: browser.cookie }, kind };
      const child = fork(join(root, 'e2e/proofs/load/nuisance.child.mjs'), [JSON.stringify(orders)], {
        execArgv: [],
      });
      site.onClose(() => child.kill());
      await once(child, 'message');
      const beside = await measure(site, crowd, async () => {
        await play();
        await crowd.until(`the server to check ${kind}`, async () => (await count(FLOODS[kind])) > before);
      });
      if (!child.kill()) problems.push(`The nuisance gave up ${kind} early.`);
      // It kept no expected, so it leaves the books.
      browser.headers['x-forwarded-for'] = `10.1.1.${at}`;
      await crowd.until('the nuisance to leave', async () => {
        return (await browser.request('DELETE', '/api/account', { account: id })).status === 200;
      });

      figures[kind] = beside;
      if (timed && beside.p99Ms > alone.p99Ms + MAX_ADDED_MS) problems.push(`${kind} slowed the others.`);
      if (timed && beside.residentMb > alone.residentMb + MAX_ADDED_MB) problems.push(`${kind} took memory.`);
    }
    const { commands, failures } = await crowd.settle();
    return {
      figures: { ...figures, commands },
      failures: [...failures, ...disturbances(crowd), ...problems],
    };
  });
}
