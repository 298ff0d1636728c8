import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardmill } from '../../support/cli.ts';
import { auditBooks, type Span } from '../support/books.ts';
import { Crowd } from '../support/crowd.ts';
import { Drafters } from '../support/drafters.ts';
import { SECRET, type Setting, Site, type Verdict } from '../support/site.ts';

const PICKS_A_BACKUP = 80;

async function admin(site: Site, verb: string, file: string, env = {}): Promise<void> {
  const place = ['--data', site.data, ...(site.url ? ['--database', site.url] : [])];
  const { code, stderr } = await cardmill(['admin', verb, file, ...place], { env });
  if (code !== 0) throw new Error(`admin ${verb} failed: ${stderr}`);
}

/**
 * Takes backups while bots play, and restores each to an empty place. There every account must be exactly as it
 * was at some moment of the backup. The last is then served, and must know the bots' sessions and
 * hold each drafter's picks up to some moment of that backup.
 */
export function proveBackups(setting: Setting, { bots, backups }): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    await site.serve();
    const drafters = await Drafters.seat(site, backups * PICKS_A_BACKUP);
    const crowd = new Crowd(site, { everyMs: 20, runShare: 0.3 });
    await crowd.gather(bots);
    const marks = () => new Map(crowd.expectedAccounts.map((expected) => [expected, expected.facts.length]));

    const taken: { file: string; span: Span }[] = [];
    let answeredDuringBackups = 0;
    const picks = { least: [], most: [] };
    while (taken.length < backups) {
      drafters.allow(PICKS_A_BACKUP);
      await crowd.progress(30);
      const file = join(site.folder, `${taken.length}.backup`);
      const [before, answered] = [marks(), crowd.answered];
      picks.least = drafters.counts;
      await admin(site, 'backup', file, SECRET);
      picks.most = drafters.counts.map((count) => count + 1);
      const after = marks();
      answeredDuringBackups += crowd.answered - answered;
      // A bot's one command in flight may be in the backup too.
      taken.push({ file, span: (expected) => [before.get(expected), after.get(expected) + 1] });
    }
    await drafters.rest();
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
    failures.push(...(await drafters.audit(url, picks.least, picks.most)));
    for (const { client, expected } of crowd.bots) {
      const { state } = await client.syncAt(url);
      if (state?.account.id !== expected.account)
        failures.push(`${expected.account} can't play on after a restore`);
    }
    return { figures: { backups, answeredDuringBackups, commands, picks }, failures };
  });
}
