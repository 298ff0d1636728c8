import { costText, totalCost } from '../../game/cost.ts';
import { csvLine } from '../../tables/csv.ts';
import { writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { cardsIn, loadGame, type NumberRange } from './load.ts';

export async function cards(options: { game?: string; cards?: NumberRange; format: string }): Promise<void> {
  const game = await loadGame(options.game);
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
