import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { cardmill, root, scratchFolder } from '../support/cli.ts';
import { newPlayer } from '../support/player.ts';
import { easyRunGame, firstRunMove, playOn } from '../support/runs.ts';
import { onBothDatabases, PATIENTLY, SMALL_GAME, serverForTest } from './support.ts';

const GAME = easyRunGame();
const acting = (tab) => (move) => tab.must('run.act', move);
const codeOf = async (answer) => (await answer).error?.code;

onBothDatabases(
  (site) => {
    test('a run is won from its legal actions alone, pays once, opens the next stake and can be replayed', async () => {
      const { tab, other, browser } = await site.player();
      expect(await codeOf(tab.send('run.start', { stake: 1 }))).toBe('stake-locked');
      const { run: begun } = await tab.must('run.start', { stake: 0 });
      expect((await other.must('run.start', { stake: 0 })).run).toEqual(begun);

      const fighting = await playOn(begun, acting(tab), ({ phase }) => phase === 'battle');
      expect(await other.state()).toMatchObject({ battle: null, run: fighting });
      await expect
        .poll(() => other.pushes.findLast(({ type }) => type === 'run')?.run.step, PATIENTLY)
        .toBe(fighting.step);
      expect((await other.must('run.log', { run: begun.id })).events).toContainEqual({
        type: 'round',
        round: 1,
      });

      // Two tabs race each move: one makes it, and the other is shown the same run.
      const won = await playOn(fighting, async (move) => {
        const answers = await Promise.all([tab.send('run.act', move), other.send('run.act', move)]);
        expect(answers.map(({ error }) => error?.code).sort()).toEqual(['stale-step', undefined]);
        expect(answers.map(({ run }) => run.step)).toEqual([move.step + 1, move.step + 1]);
        return answers[0];
      });
      expect(won).toMatchObject({ status: 'won', reward: [{ type: 'near-00215', source: 'run' }] });
      expect((await tab.must('run.abandon', { run: won.id })).run.status).toBe('won');
      expect(await tab.state()).toMatchObject({ run: null, packs: won.reward });
      expect(await tab.must('run.lobby')).toMatchObject({ unlockedStake: 1, played: 1, won: 1 });
      expect((await tab.must('run.history')).runs).toMatchObject([{ id: won.id, summary: won.summary }]);

      const [{ replay }] = (await browser.request('GET', '/api/account/export')).body.runs;
      expect(JSON.stringify([fighting, won])).not.toContain(replay.seed);
      const file = join(scratchFolder(), 'run.json');
      writeFileSync(file, JSON.stringify(replay));
      const replayed = await cardmill(['game', 'replay', file, '--game', GAME]);
      expect(replayed.stdout).toContain(won.summary.ending);
    });

    test('another player’s run, an illegal action and a deck that isn’t owned are refused', async () => {
      const [{ tab }, stranger] = await Promise.all([site.player(), site.player()]);
      const { run: begun } = await tab.must('run.start', { stake: 0, colours: ['fire', 'water'] });
      const run = await playOn(begun, acting(tab), ({ phase }) => phase === 'build');
      const move = firstRunMove(run);
      for (const type of ['run.act', 'run.abandon', 'run.log'])
        expect(await codeOf(stranger.tab.send(type, move))).toBe('not-found');
      expect(await codeOf(tab.send('run.act', { ...move, action: { type: 'rest' } }))).toBe('illegal-action');
      const cards = { ...run.deck, '00999': 1 };
      expect((await tab.send('run.act', { ...move, action: { type: 'deck', cards } })).ok).toBe(false);
      expect((await tab.state()).run).toEqual(run);
    });

    test('the daily run deals everyone the same, allows one try, ranks its results and hides its seed', async () => {
      const [ann, bob] = await Promise.all([site.player(), site.player()]);
      const start = { daily: true, colours: ['fire', 'water'] };
      const first = (await ann.tab.must('run.start', { ...start, name: 'Ann' })).run;
      const second = (await bob.other.must('run.start', start)).run;
      expect(second.opened).toEqual(first.opened);
      await bob.tab.must('run.abandon', { run: second.id });
      const { summary } = await playOn(first, acting(ann.tab));
      expect(await codeOf(bob.tab.send('run.start', start))).toBe('daily-tried');

      expect((await bob.tab.must('run.lobby')).daily).toMatchObject({
        tried: true,
        players: 2,
        results: [
          { rank: 1, name: 'Ann', you: false, status: 'won', score: summary.score },
          { rank: 2, name: 'Anonymous', you: true, status: 'lost', score: 0 },
        ],
      });
      expect((await ann.tab.must('run.lobby')).unlockedStake).toBe(0);
      const [{ seed }] = await site.query('select seed from run_days');
      const exported = async () =>
        JSON.stringify((await ann.browser.request('GET', '/api/account/export')).body);
      expect(await exported()).not.toContain(seed);
      await site.query(`update runs set daily = '2020-01-01' where account_id = '${ann.id}'`);
      expect(await exported()).toContain(seed);

      await bob.browser.request('DELETE', '/api/account', { account: bob.id });
      expect((await ann.tab.must('run.lobby')).daily.players).toBe(0);
    });

    test('after all that the books balance, and a run that lost its payment is found', async () => {
      expect((await site.admin('check')).code).toBe(0);
      await site.query(`delete from ledger where kind = 'run'`);
      expect((await site.admin('check')).stdout).toContain('finished runs and what they paid differ');
      expect(site.server.log + site.twin.log).not.toContain('"fault"');
    });
  },
  { args: ['--game', GAME, '--ip-login', 'off'] },
);

test('a run outlives a kill and a change of content', async () => {
  const server = await serverForTest({ args: ['--game', GAME] });
  const { tab, browser } = await newPlayer(server.url);
  const { run: begun } = await tab.must('run.start', { stake: 0 });
  const { id } = await playOn(
    begun,
    acting(tab),
    ({ story, phase }) => story.length === 1 && phase === 'battle',
  );
  const { run } = await tab.state();

  await server.restart(['--game', SMALL_GAME]);
  const again = await browser.connect();
  expect((await again.state()).run).toEqual(run);
  expect((await again.must('run.lobby')).set).not.toBe(run.set);
  expect((await browser.request('GET', `/api/runs/sets/${run.set}`)).body.rules.battle.hp).toBe(400);
  expect(await playOn(run, acting(again))).toMatchObject({ id, status: 'won' });
});

test('version 1 runs, one under way and one finished, open as they were', async () => {
  const fixture = readFileSync(join(root, 'e2e/compatibility/fixtures/runs-v1/stored.json.gz'));
  const server = await serverForTest({ args: ['--game', SMALL_GAME] });
  const { id, tab } = await newPlayer(server.url);
  const { rows, run, history } = JSON.parse(String(gunzipSync(fixture)).replaceAll('ACCOUNT', id));
  const database = new Database(join(server.data, 'cardmill.sqlite'));
  for (const [table, row] of rows) {
    const columns = Object.keys(row);
    database
      .prepare(`insert into ${table} (${columns}) values (${columns.map((name) => `@${name}`)})`)
      .run(row);
  }
  database.close();
  expect((await tab.state()).run).toMatchObject(run);
  expect((await tab.must('run.history')).runs).toMatchObject(history);
  expect((await tab.send('run.act', firstRunMove(run))).ok).toBe(true);
});
