import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { root } from '../../support/cli.ts';
import { Crowd } from '../support/crowd.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';
import { disturbances, measure, megabytes, quantile } from './measures.ts';

const REPORT_SCANS = `--import=${pathToFileURL(join(root, 'e2e/proofs/load/scans.child.mjs'))}`;
const AT_ONCE = 64;
/** Of the cost at the largest size to that at the smallest. A scan of any table would make it near 10. */
const MAX_RATIO = 1.5;

interface Account {
  id: string;
  privkey: string;
  cookie: string;
}

/** Over connections that are kept, or this many accounts would use up the machine's ports. */
async function signIn(url: string, agent: Agent, body: object): Promise<Account> {
  const options = { method: 'POST', agent, headers: { 'content-type': 'application/json' } };
  const [response] = await once(request(`${url}/api/session`, options).end(JSON.stringify(body)), 'response');
  const { account, privkey, error } = (await json(response)) as Record<string, never>;
  if (error) throw new Error(`Signing in failed: ${JSON.stringify(error)}`);
  return { id: account.id, privkey, cookie: response.headers['set-cookie'][0].split(';')[0] };
}

async function databaseMb(site: Site): Promise<number> {
  const [{ bytes }] = await site.query(
    site.postgres
      ? 'select pg_database_size(current_database()) as bytes'
      : 'select page_count * page_size as bytes from pragma_page_count, pragma_page_size',
  );
  return megabytes(Number(bytes));
}

/** Makes accounts as players do, and at each size restarts the server and plays on some, old and new alike. On SQLite no statement of theirs may read a whole table; `dropIndex` plants that fault. */
export function proveAccounts(
  setting: Setting,
  { sizes, players, commands, seconds, timed, dropIndex = '' },
): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const server = await site.serve({ env: { NODE_OPTIONS: REPORT_SCANS } });
    if (dropIndex) await site.query(`drop index ${dropIndex}`);
    const agent = new Agent({ keepAlive: true });
    site.onClose(() => agent.destroy());
    const accounts: Account[] = [];
    const failures: string[] = [];
    const rounds = [];

    for (const [round, size] of sizes.entries()) {
      let wanted = size - accounts.length;
      const [made, began] = [wanted, performance.now()];
      const make = async () => {
        while (wanted-- > 0) accounts.push(await signIn(server.url, agent, { fresh: true }));
      };
      await Promise.all(Array.from({ length: AT_ONCE }, make));
      const madeASecond = Math.round((made * 1000) / (performance.now() - began));
      await server.restart();

      // No account is chosen in two rounds, since a bot begins from the starter.
      const stride = Math.floor(size / players / sizes.length) * sizes.length;
      const chosen = Array.from({ length: players }, (_, at) => accounts[at * stride + round]);
      // What the server reads as it starts may grow with the accounts. What it reads for a player may not.
      await site.metrics();
      const startOfPlay = server.log.length;
      const signInsMs = [];
      for (const { id, privkey } of chosen) {
        const asked = performance.now();
        if ((await signIn(server.url, agent, { privkey })).id !== id) failures.push(`${id} lost its key.`);
        signInsMs.push(performance.now() - asked);
      }

      const crowd = new Crowd(site, { everyMs: timed ? 200 : 0 });
      await crowd.gather(
        players,
        chosen.map(({ cookie }) => cookie),
      );
      await crowd.progress(commands);
      const play = await measure(site, crowd, () => sleep(seconds * 1000));
      await crowd.rest();
      failures.push(...crowd.failures, ...disturbances(crowd));
      failures.push(...(server.log.slice(startOfPlay).match(/^SCAN .*/gm) ?? []));

      const [{ count }] = await site.query('select count(distinct account_id) as count from collections');
      if (Number(count) !== size) failures.push(`${size} accounts were made, and ${count} have cards.`);
      const signInMs = Number(quantile(signInsMs, 0.5).toFixed(1));
      rounds.push({ madeASecond, signInMs, ...play, databaseMb: await databaseMb(site) });
    }

    for (const cost of timed ? ['cpuMicrosecondsEach', 'residentMb'] : []) {
      if (rounds.at(-1)[cost] > MAX_RATIO * rounds[0][cost])
        failures.push(`${cost} grows with the accounts.`);
    }
    return {
      figures: Object.fromEntries(sizes.map((size, at) => [`${size} accounts`, rounds[at]])),
      failures,
    };
  });
}
