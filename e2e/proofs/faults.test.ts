import { describe, expect, test } from 'vitest';
import { DATABASES } from '../support/database.ts';
import { proveBackups } from './faults/backups.ts';
import { GAME_KINDS, proveKills, provePlanted } from './faults/kills.ts';
import { proveFullDisk, proveUnreachable } from './faults/outages.ts';
import { auditBooks } from './support/books.ts';
import { Crowd } from './support/crowd.ts';
import { expectToHold, quick } from './support/quick.ts';
import { Site } from './support/site.ts';

describe.each(DATABASES)('on %s', (database) => {
  test('the books balance after SIGKILLs', async (context) => {
    const verdict = await proveKills(quick(database), { kills: 3, bots: 8, crashes: 1 });
    expectToHold(context, verdict);
    expect(verdict.figures).toMatchObject({ kills: 3, crashes: database === 'postgres' ? 1 : 0 });
  });

  // The three games share one write path, so the slower database is given only one of them here.
  test.for(database === 'sqlite' ? GAME_KINDS : ['battles'])(
    'a server that answers before it commits is caught in %s',
    async (game, context) => {
      // It ends at the first loss, which is nearly always at the first kill.
      expectToHold(context, await provePlanted(quick(database), { kills: 60, bots: 8, crashes: 0 }, game));
    },
  );

  test('a full disk gives errors and no false answer, and play resumes', async (context) => {
    expectToHold(context, await proveFullDisk(quick(database), { bots: 8, rounds: 1 }));
  });

  test('a backup under load restores each account as it was at one moment', async (context) => {
    expectToHold(context, await proveBackups(quick(database), { bots: 6, backups: 1 }));
  });
});

test('an unreachable database gives errors and no false answer, and play resumes', {
  tags: ['postgresql'],
}, async (context) => {
  expectToHold(context, await proveUnreachable(quick('postgres'), { bots: 6, rounds: 1 }));
});

test('the audit finds a row lost, doubled or altered in any table that it reads', () =>
  Site.use(quick('sqlite'), async (site) => {
    await site.serve();
    const crowd = new Crowd(site, { everyMs: 0 });
    await crowd.gather(4);
    await crowd.progress(150);
    expect((await crowd.settle()).failures).toEqual([]);

    const tamperings = {
      accounts: { currency: -1 },
      collections: { copies: 99 },
      decks: { name: 'Another' },
      stage_wins: { wins: 99 },
      ledger: { reference: 'another', kind: 'grant' },
      packs: { cards: '["00000"]' },
      battles: { status: 'another' },
    };
    for (const [table, change] of Object.entries(tamperings)) {
      const edits = [(rows) => rows.slice(0, -1), (rows) => rows.with(-1, { ...rows.at(-1), ...change })];
      if (table === 'packs') edits.push((rows) => [...rows, { ...rows[0], id: 'another' }]);
      for (const edit of edits) {
        const query = async (text) => {
          const rows = await site.query(
            table === 'ledger' ? text.replace(/from ledger$/, '$& order by at') : text,
          );
          return text.endsWith(`from ${table}`) ? edit(rows) : rows;
        };
        expect(await auditBooks(query, crowd.expectedAccounts), table).not.toEqual([]);
      }
    }
  }));
