import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../../support/cli.ts';
import { startFirstBattle, visitor } from '../../support/player.ts';
import { Crowd } from '../support/crowd.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';
import { disturbances, measure } from './measures.ts';

/** Each manner, and the metric that shows that the server has pushed back. */
export const MANNERS = {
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
const MOST_ADDED_MS = 100;
const MOST_ADDED_MB = 150;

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
export function proveNeighbours(setting: Setting, { players, seconds, manners, timed }): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const server = await site.serve({ rateLimit: true });
    const crowd = new Crowd(site, { everyMs: 500 });
    await crowd.gather(players);
    const play = () => Promise.all([sleep(seconds * 1000), crowd.progress(1)]);
    const count = async (pattern: RegExp) =>
      Object.entries(await site.metrics()).reduce((sum, [name, n]) => sum + (pattern.test(name) ? n : 0), 0);

    const alone = await measure(site, crowd, play);
    const figures = { alone };
    const harms: string[] = [];
    for (const [at, manner] of manners.entries()) {
      const { browser, id } = await richAccount(server, `10.1.0.${at}`);
      const before = await count(MANNERS[manner]);
      const orders = { url: server.url, headers: { ...browser.headers, cookie: browser.cookie }, manner };
      const child = fork(join(root, 'e2e/proofs/load/nuisance.child.mjs'), [JSON.stringify(orders)], {
        execArgv: [],
      });
      site.onClose(() => child.kill());
      await once(child, 'message');
      const beside = await measure(site, crowd, async () => {
        await play();
        await crowd.until(
          `the server to check ${manner}`,
          async () => (await count(MANNERS[manner])) > before,
        );
      });
      if (!child.kill()) harms.push(`The nuisance gave up ${manner} early.`);
      // It kept no diary, so it leaves the books.
      browser.headers['x-forwarded-for'] = `10.1.1.${at}`;
      await crowd.until('the nuisance to leave', async () => {
        return (await browser.request('DELETE', '/api/account', { account: id })).status === 200;
      });

      figures[manner] = beside;
      if (timed && beside.p99Ms > alone.p99Ms + MOST_ADDED_MS) harms.push(`${manner} slowed the others.`);
      if (timed && beside.residentMb > alone.residentMb + MOST_ADDED_MB) harms.push(`${manner} took memory.`);
    }
    const { commands, breaches } = await crowd.settle();
    return { figures: { ...figures, commands }, breaches: [...breaches, ...disturbances(crowd), ...harms] };
  });
}
