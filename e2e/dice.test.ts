import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectValid } from '../src/dice/testing/dice.ts';
import { cardmill, jsonLines, root, scratchFolder } from './support/cli.ts';

const CHANCES = 'examples/dice/chances.jsonl';
const SEASON = 'examples/dice/season.csv';
const dice = (line, options) =>
  cardmill(['dice', ...(Array.isArray(line) ? line : line.split(' '))], options);

test('build writes a card a line, under a contract file, a cap and an override', async () => {
  const { stdout, stderr } = await dice(
    `build ${CHANCES} --contract examples/dice/small-ball.yaml --max-splits 3 --override sinker=auto --format jsonl`,
  );
  const cards = jsonLines(stdout);
  expect(cards.map(({ contract }) => contract)).toEqual(['small-ball', 'small-ball', 'groundball-pitcher']);
  for (const card of cards) expectValid(card, 3);
  expect(stderr).toMatch(/^warning: A. Slugger: "walk" takes whole cells/);
});

test('build draws the card within 80 columns, and a name cannot steer the terminal', async () => {
  const input = readFileSync(join(root, CHANCES), 'utf8').replace('A. Slugger', '\\u001b[2JA. Slugger');
  const { stdout } = await dice('build - --contract power-heavy --player slugger', { input });
  expect(stdout).toMatch(/│ {2}7 HOMERUN/);
  expect(stdout).toMatch(/homerun +4.780 +4.80 +\+0.020/);
  expect(stdout).not.toContain('\x1b');
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
});

test('bad input exits 1 before any card is written, and bad usage 2', async () => {
  const input =
    '{"name":"A","kind":"batter","chances":{"walk":108}}\n{"name":"B","kind":"batter","chances":{"walk":100}}';
  expect(await dice('build -', { input })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/:2: B: the chances sum to 100/),
  });
  expect(await dice(`build ${CHANCES} --contract cluch`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Did you mean "clutch"/),
  });
  expect((await dice(`build ${CHANCES} --max-splits 12`)).code).toBe(2);
});

test('a season in a folder is built on all cores, in order and as one thread would build it', async () => {
  const folder = join(scratchFolder(), 'league');
  mkdirSync(folder);
  const rows = Array.from({ length: 160 }, (_, at) => `P${at},${20 + at * 3},${5 + at},${at % 5},${at % 30}`);
  writeFileSync(join(folder, 'counts.csv'), ['name,AB,H,HR,BB', ...rows].join('\n'));
  const cards = jsonLines((await dice(['season', folder, '--format', 'jsonl'])).stdout);
  expect(cards.map(({ id, side }) => id + side)).toEqual(rows.map((_, at) => `p${at}all`));
  expect(jsonLines((await dice(['season', folder, '--format', 'jsonl', '--player', 'p77'])).stdout)).toEqual([
    cards[77],
  ]);
});

test('a season is a card list that opens as packs with no options', async () => {
  const list = await dice(`season ${SEASON} --format csv`);
  const packs = await cardmill('packs open - --count 8 --seed 1 --format jsonl'.split(' '), {
    input: list.stdout,
  });
  expect(jsonLines(packs.stdout).map(({ cards }) => new Set(cards.map(({ id }) => id)).size)).toEqual(
    Array(8).fill(12),
  );
});

test('compare sets raw, old and new side by side', async () => {
  expect((await dice(`compare ${CHANCES} --old examples/dice/old-values.csv`)).stdout).toMatch(
    /homerun +4.780 +4.65 +4.80 +-0.130 +\+0.020/,
  );
  const greedy = jsonLines((await dice(`compare ${CHANCES} --format jsonl`)).stdout);
  expect(greedy.map(({ worstOld, worstNew }) => worstOld >= worstNew)).toEqual([true, true, true]);
});

test('simulate rolls built cards as it rolls their season, beside the real line', async () => {
  const input = (await dice(`season ${SEASON} --format jsonl`)).stdout;
  const options = '--batter ostler --pitcher marsh --pa 2000 --seed 1';
  const { stdout } = await dice(`simulate ${SEASON} ${options}`);
  expect(stdout).toMatch(/rolled .*\nexpected .*\nreal batter .*\nreal pitcher /);
  expect((await dice(`simulate - ${options}`, { input })).stdout).toBe(stdout);
  expect((await dice('simulate - --pa 10 --seed 1', { input })).stdout).toMatch(
    /Bram Ostler +batter +\.271\/\.345\/\.438 +\.27\d\/\.34\d\/\.4\d\d/,
  );
});

test('contracts and the chart are there to look up', async () => {
  expect((await dice('contracts')).stdout).toMatch(/flyball-pitcher .*\nauto/);
  expect((await dice('contracts clutch')).stdout).toMatch(/^version: 1\nname: "clutch"/);
  expect((await dice('chart')).stdout).toMatch(/SINGLE\*\*\n +Batter to first; runners advance two bases/);
});

test('the example of another game runs', () => {
  const output = execFileSync(process.execPath, ['examples/dice/own-game.mjs'], {
    cwd: root,
    encoding: 'utf8',
  });
  expect(output).toContain('{ gale: 4.8, squall: 13.1, fog: 20.25, fair: 69.85 }');
});

test("two different contracts of one name are refused, since a card couldn't say which it has", async () => {
  const file = join(scratchFolder(), 'mine.yaml');
  writeFileSync(file, 'name: standard\nplays: []');
  const { code, stderr } = await dice(['build', CHANCES, '--override', `sinker=${file}`]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/mine.yaml: another contract in use is also named/),
  ]);
});

const LEAGUE = 'examples/dice/league';

test('game gives a play-by-play and a box score, and the same from built cards', async () => {
  const options = '--home Herons --away fox --seed friday';
  const { stdout } = await dice(`game ${LEAGUE} ${options}`);
  expect(stdout).toMatch(
    /^Copper Hill Foxes .* at Marsh End Herons[\s\S]*Bottom of the 8th[\s\S]*\nFinal: [\s\S]*\nTotals/,
  );
  const input = (await dice(`season ${LEAGUE} --format jsonl`)).stdout;
  const { away, home, events } = JSON.parse(
    (await dice(`game - ${options} --format json`, { input })).stdout,
  );
  expect(stdout).toContain(`Final: Copper Hill Foxes ${away.runs}, Marsh End Herons ${home.runs}.`);
  expect(events.find(({ type }) => type === 'play')).toMatchObject({
    team: 'away',
    batter: away.batters[0].id,
  });
  expect(await dice(`game ${LEAGUE} --home HRE --away FOX`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no team "HRE"/),
  });
});

test('replay plays a season on all cores, and gives means beside the real figures', async () => {
  const { teams, batters, league } = JSON.parse(
    (await dice(`replay ${LEAGUE} --replays 30 --seed 1 --format json`)).stdout,
  );
  expect(teams.map(({ games }) => games)).toEqual(Array(6).fill(120));
  expect(Math.abs(league.runs.replayed / league.runs.real - 1)).toBeLessThan(0.03);
  expect(Object.keys(batters[0])).toEqual(expect.arrayContaining(['id', 'pa', 'ab', 'h', 'hr', 'bb', 'so']));
  expect((await dice(`replay ${LEAGUE} --replays 1 --seed 1`)).stdout).toMatch(
    /Marsh End Herons .* 73-47[\s\S]*Double plays[\s\S]*real leaders/,
  );
});
