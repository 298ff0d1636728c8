import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cardmill, jsonLines, scratchFolder } from './support/cli.ts';

async function newGame() {
  const dir = join(scratchFolder(), 'my game');
  expect((await cardmill(['game', 'init', dir])).code).toBe(0);
  const edit = (file, change) =>
    writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8')));
  return { dir, edit };
}

test('cards lists the whole catalogue', async () => {
  const cards = jsonLines((await cardmill(['game', 'cards', '--format', 'jsonl'])).stdout);
  expect(cards).toHaveLength(20_000);
  expect(cards[0]).toMatchObject({
    number: '00001',
    name: 'Spark Jab',
    colours: ['cinder'],
    type: 'attack',
    cost: 1,
    text: 'Deal 5 damage.',
  });
});

test('init writes a game that passes check, and overwrites nothing', async () => {
  const { dir, edit } = await newGame();
  edit('game.yaml', (text) => text.replace('Pond and Pyre', 'Mine'));
  expect(await cardmill(['game', 'init', dir])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing was written'),
  });
  expect(await cardmill(['game', 'check', dir])).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/^No faults in Mine.*250 cards/),
  });
  expect((await cardmill(['game', 'stages', 'the-bank', '--game', dir])).stdout).toMatch(
    /Belly Flop +heavy +18 +Deal 11 damage/,
  );
});

test('check names every fault by file and line, however many', async () => {
  const { dir } = await newGame();
  const cards = Array.from(
    { length: 25 },
    (_, at) => `  - { number: ${at + 10}, name: N${at}, cost: F, does: dance 1 }`,
  );
  writeFileSync(join(dir, 'more.yml'), ['cards:', ...cards].join('\n'));
  const { code, stderr } = await cardmill(['game', 'check', dir]);
  expect([code, stderr.trim().split('\n').length]).toEqual([1, 25]);
  expect(stderr).toContain(`${join(dir, 'more.yml')}:26: there is no effect "dance"`);
  expect((await cardmill(['game', 'check', join(dir, 'nowhere')])).stderr).toContain(
    'no such file or folder',
  );
});

test('the CSV keeps names as text, and is a list to open packs from', async () => {
  const { dir, edit } = await newGame();
  edit('cards.yaml', (text) => text.replace('name: Ember,', 'name: =1+1,'));
  const { stdout } = await cardmill(['game', 'cards', '--game', dir, '--format', 'csv']);
  expect(stdout.split('\n')[1]).toBe("00001,'=1+1,fire,attack,1,Deal 6 damage.,F,burning-embers,true");
  const opened = await cardmill(
    ['packs', 'open', '-', '--near', '245', '--count', '20', '--seed', 's', '--format', 'jsonl'],
    { input: stdout },
  );
  const dealt = jsonLines(opened.stdout).flatMap((pack) => pack.cards.map(({ id }) => +id));
  expect([dealt.length, dealt.filter((number) => number > 240)]).toEqual([100, []]);
});

test('simulate reports a deck’s battles, and replay reproduces one', async () => {
  const { dir } = await newGame();
  const [deck, replay] = [join(dir, 'deck.txt'), join(dir, '..', 'battle.json')];
  writeFileSync(deck, '20 Ember\n10 00002\n');
  const options = [
    '--game',
    dir,
    '--deck',
    deck,
    '--stage',
    'the-reeds',
    '--bot',
    'greedy',
    '--seed',
    's',
    '--format',
    'json',
  ];
  const report = JSON.parse(
    (await cardmill(['game', 'simulate', ...options, '--battles', '1', '--save-replay', replay])).stdout,
  );
  const [{ wins, rounds, actions }] = report.results;
  expect(report.cards.map(({ name }) => name)).toEqual(['Ember', 'Singe']);
  const log = (await cardmill(['game', 'replay', replay])).stdout;
  expect(log).toContain('You play Ember.');
  expect(log).toContain(`${wins ? 'Won' : 'Lost'} in round ${rounds}, after ${actions} actions`);
});

test('simulate plays a campaign', async () => {
  const { dir } = await newGame();
  const { stdout } = await cardmill([
    'game',
    'simulate',
    '--game',
    dir,
    '--colour',
    'all',
    '--battles',
    '2',
    '--seed',
    's',
  ]);
  expect(stdout).toMatch(
    /fire +lookahead +yes +3 of 3[\s\S]*water +lookahead +yes[\s\S]*the-pond +random +12 /,
  );
});

test('simulate plays runs, the same for the same seed, and replay tells one’s story', async () => {
  const { dir } = await newGame();
  const replay = join(dir, '..', 'run.json');
  const command = [
    'game',
    'simulate',
    '--game',
    dir,
    '--runs',
    '12',
    '--stake',
    '1',
    '--bot',
    'greedy,random',
    '--seed',
    's',
    '--format',
    'json',
  ];
  const { stdout } = await cardmill([...command, '--save-replay', replay]);
  const [greedy, random] = JSON.parse(stdout).runs;
  expect([greedy, random]).toMatchObject([
    { bot: 'greedy', stake: 1, played: 12 },
    { bot: 'random', stake: 1, played: 12 },
  ]);
  expect(greedy.won).toBeGreaterThan(random.won);
  expect((await cardmill(command)).stdout).toBe(stdout);
  expect((await cardmill(['game', 'replay', replay, '--game', dir])).stdout).toMatch(
    /— Pike —[\s\S]*You beat Pike in [\s\S]*Score: \d+/,
  );
  expect(await cardmill([...command, '--stake', '2'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no stake 2'),
  });
});

test('a full copy has the built-in runs, and check names a fault in them', async () => {
  const dir = join(scratchFolder(), 'full');
  await cardmill(['game', 'init', dir, '--full']);
  const { stdout } = await cardmill(['game', 'check', dir]);
  expect(stdout).toMatch(/version 30670c9b0dc8d140.*\nNo faults in its runs.*150 rares in 15 archetypes/);
  const file = join(dir, 'run', 'relics.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('icon: pencil', 'icon: pensil'));
  expect(await cardmill(['game', 'check', dir])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${file}:5: there is no icon`),
  });
});

test('bad usage exits 2, and an unknown stage 1 with a suggestion', async () => {
  expect((await cardmill(['game', 'simulate', '--bot', 'clever'])).code).toBe(2);
  expect((await cardmill(['game', 'simulate', '--stake', '1'])).code).toBe(2);
  const { dir } = await newGame();
  expect(await cardmill(['game', 'simulate', '--game', dir, '--stage', 'the-bnak'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Did you mean "the-bank"?'),
  });
});
