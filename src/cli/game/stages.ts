import { capitalised } from '../../core/words.ts';
import type { CardResult } from '../../dice/card.ts';
import { lookUp } from '../../game/battle/setup.ts';
import type { Stage } from '../../game/model.ts';
import { printable, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { loadGame } from './load.ts';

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
