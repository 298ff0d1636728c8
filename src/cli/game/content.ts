/**
 * The commands that show, check and copy a game's content: `cards`, `stages`, `check` and `init`.
 */

import { CardmillError, formatProblem } from '../../core/errors.ts';
import { capitalised, counted } from '../../core/words.ts';
import type { CardResult } from '../../dice/card.ts';
import { lookUp } from '../../game/battle/engine.ts';
import { cardNumber, costText, totalCost } from '../../game/cards.ts';
import type { Game, GameCard, Stage } from '../../game/model.ts';
import type { RunSet } from '../../game/run/model.ts';
import { copyGame, gameFolder, loadGameFolder, loadRunFolder } from '../../node/game-folder.ts';
import { packagePath } from '../../node/paths.ts';
import { csvLine } from '../../tables/csv.ts';
import { printable, warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';

export type NumberRange = [from: number, to: number];

export async function loadGame(dir: string | undefined): Promise<Game> {
  const game = await loadGameFolder(dir);
  warn(game.warnings);
  return game;
}

export async function loadRuns(dir: string | undefined): Promise<RunSet> {
  const set = await loadRunFolder(await loadGame(dir), dir);
  if (set) return set;
  const cure = 'Add a "run:" section; `cardmill game init` writes one to compare with';
  throw new CardmillError({ code: 'no-runs', file: dir, message: 'this game has no runs', cure });
}

export function cardsIn(game: Pick<Game, 'cards'>, [from, to]: NumberRange = [1, Infinity]): GameCard[] {
  const cards = [...game.cards.values()].filter(
    ({ number }) => from <= Number(number) && Number(number) <= to,
  );
  if (cards.length > 0) return cards;
  const message = `the game has no card from ${cardNumber(from)} to ${cardNumber(to)}`;
  throw new CardmillError({ code: 'unknown-card', message, cure: 'See `cardmill game cards`' });
}

export async function cards(options: {
  game?: string;
  cards?: NumberRange;
  run?: boolean;
  format: string;
}): Promise<void> {
  const set = options.run && (await loadRuns(options.game));
  const game = set
    ? { ...set, cards: new Map(Object.entries(set.cards).sort(([a], [b]) => (a < b ? -1 : 1))) }
    : await loadGame(options.game);
  const rows = cardsIn(game, options.cards).map(
    ({ number, name, colours, type, cost, text, icon, available }) => ({
      number,
      name,
      colours,
      type,
      cost: totalCost(cost),
      text,
      energy: costText(cost, game.colours),
      icon,
      available,
      ...(set && { rarity: set.cards[number]!.rarity, archetype: set.cards[number]!.archetype ?? '' }),
    }),
  );
  if (options.format === 'jsonl') return writeLines(rows.map((row) => JSON.stringify(row)));
  if (options.format === 'csv') {
    const cells = rows.map((row) => Object.values(row).map((value) => [value].flat().join('|')));
    return writeLines([Object.keys(rows[0]!), ...cells].map(csvLine));
  }
  const cells = rows.map((row) => [
    row.number,
    row.available ? row.name : `${row.name} (unavailable)`,
    row.colours.join(', '),
    row.type,
    row.energy,
    row.text,
  ]);
  return writeLines(tableLines(['Number', 'Name', 'Colours', 'Type', 'Cost', 'Text'], cells));
}

export async function stages(id: string | undefined, options: { game?: string }): Promise<void> {
  const game = await loadGame(options.game);
  if (id !== undefined) return writeLines(stageLines(lookUp(game.stages, 'stage', id)));
  const rows = [...game.stages.values()].map(({ id, region, depth, monster, pack, relics }) => [
    id,
    region,
    depth,
    monster.boss ? `${monster.name} (boss)` : monster.name,
    monster.hp,
    pack,
    relics.join(', '),
  ]);
  return writeLines(tableLines(['Stage', 'Region', 'Depth', 'Monster', 'HP', 'Pack', 'Relics'], rows));
}

function stageLines({ name, monster }: Stage): string[] {
  const { columns, contract } = monster.card;
  const cell = (results: CardResult[]) =>
    results.map(({ text, from, to }) => (results.length > 1 ? `${text} ${from}–${to}` : text)).join(' / ');
  const about = [
    `${name}: ${monster.name}, ${monster.hp} HP. ${monster.blurb}`,
    ...Object.entries(monster.statuses).map(
      ([status, stacks]) => `Starts with ${stacks} ${capitalised(status)}.`,
    ),
    ...monster.traits.map(({ text }) => text),
    `Contract: ${contract}. ${monster.temper}`,
  ];
  return [
    ...about.map(printable),
    '',
    ...tableLines(
      ['Move', 'Kind', 'Chances', 'Effect'],
      monster.moves.map((move) => [move.name, move.kind, move.chances, move.text]),
    ),
    '',
    ...tableLines(
      ['2d6', ...columns.map(({ column }) => `Column ${column}`)],
      columns[0]!.rows.map(({ roll }, row) => [roll, ...columns.map(({ rows }) => cell(rows[row]!.results))]),
    ),
  ];
}

export async function check(dir: string | undefined): Promise<void> {
  try {
    const game = await loadGame(dir ?? gameFolder());
    const set = await loadRunFolder(game, dir ?? packagePath('content/run'));
    const monsters = new Set([...game.stages.values()].map(({ monster }) => monster.id));
    const counts = {
      cards: game.cards,
      monsters,
      stages: game.stages,
      relics: game.relics,
      packs: game.packs,
    };
    const summary = Object.entries(counts).map(
      ([kind, { size }]) => `${size} ${size === 1 ? kind.slice(0, -1) : kind}`,
    );
    await writeLines([
      `No faults in ${printable(game.title)}, version ${game.version}: ${summary.join(', ')}.`,
      set ? runsLine(set) : 'It has no runs.',
    ]);
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
    // An error's own message stops after the first few; here each one is wanted.
    for (const problem of error.problems) console.error(`error: ${printable(formatProblem(problem))}`);
    process.exitCode = 1;
  }
}

export async function init(dir: string, { full }: { full?: boolean }): Promise<void> {
  await copyGame(full ? 'game' : 'small-game', dir);
  const shown = printable(/^[\w./-]+$/.test(dir) ? dir : JSON.stringify(dir));
  await writeLines([
    `Wrote a game to ${shown}. Start with game.yaml, and then:`,
    `  cardmill game check ${shown}`,
    `  cardmill game simulate --game ${shown}`,
    `  cardmill serve --game ${shown}`,
  ]);
}

function runsLine({ version, cards, archetypes, monsters, acts, stakes }: RunSet): string {
  const all = Object.values(cards);
  const counts = [
    counted(all.length, 'card'),
    `${counted(all.filter(({ rarity }) => rarity === 'rare').length, 'rare')} in ${counted(archetypes.length, 'archetype')}`,
    counted(Object.keys(monsters).length, 'monster'),
    counted(acts.length, 'act'),
    counted(stakes.length, 'stake'),
  ];
  return `No faults in its runs, version ${version}: ${counts.join(', ')}.`;
}
