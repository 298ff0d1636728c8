import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardmill } from '../../support/cli.ts';
import { auditBooks, type Span } from '../support/books.ts';
import { Crowd } from '../support/crowd.ts';
import { SECRET, type Setting, Site, type Verdict } from '../support/site.ts';

async function admin(site: Site, verb: string, file: string, env = {}): Promise<void> {
  const place = ['--data', site.data, ...(site.url ? ['--database', site.url] : [])];
  const { code, stderr } = await cardmill(['admin', verb, file, ...place], { env });
  if (code !== 0) throw new Error(`admin ${verb} failed: ${stderr}`);
}

/**
 * Takes backups while bots play, and restores each to an empty place. There every account must be exactly as it
 * was at some moment of the backup. The last is then served, and must know the bots' sessions.
 */
export function proveBackups(setting: Setting, { bots, backups }): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    await site.serve();
    const crowd = new Crowd(site, { everyMs: 20 });
    await crowd.gather(bots);
    const marks = () => new Map(crowd.expectedAccounts.map((expected) => [expected, expected.facts.length]));

    const taken: { file: string; span: Span }[] = [];
    let answeredDuringBackups = 0;
    while (taken.length < backups) {
      await crowd.progress(30);
      const file = join(site.folder, `${taken.length}.backup`);
      const [before, answered] = [marks(), crowd.answered];
      await admin(site, 'backup', file, SECRET);
      const after = marks();
      answeredDuringBackups += crowd.answered - answered;
      // A bot's one command in flight may be in the backup too.
      taken.push({ file, span: (expected) => [before.get(expected), after.get(expected) + 1] });
    }
    const { commands, failures } = await crowd.settle();
    if (answeredDuringBackups === 0) failures.push('Play stood still during the backups.');

    for (const [at, { file, span }] of taken.entries()) {
      site.data = join(site.folder, `restored-${at}`);
      site.url = await site.postgres?.createDatabase();
      await admin(site, 'restore', file);
      const faults = await auditBooks(site.query, crowd.expectedAccounts, span);
      const secret = readFileSync(join(site.data, 'secret'), 'utf8').trim();
      if (secret !== SECRET.CARDMILL_SECRET) faults.push('the secret is another');
      failures.push(...faults.map((fault) => `backup ${at}: ${fault}`));
    }

    site.servers.length = 0;
    const { url } = await site.serve();
    for (const { client, expected } of crowd.bots) {
      const { state } = await client.syncAt(url);
      if (state?.account.id !== expected.account)
        failures.push(`${expected.account} can't play on after a restore`);
    }
    return { figures: { backups, answeredDuringBackups, commands }, failures };
  });
}
