import { type Command, InvalidArgumentError } from 'commander';
import { example } from '../options.ts';
import { addSheetOptions } from '../print/options.ts';

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

function addColour(text: string, earlier: string[][] = []) {
  const [, team, hex] = /^(.+)=#?([\da-f]{6})$/i.exec(text) ?? [];
  if (!team) throw new InvalidArgumentError('Write it as TEAM=RRGGBB, such as Herons=14336b.');
  return [...earlier, [team, `#${hex}`]];
}

export function addPrintCommand(dice: Command): void {
  const print = dice
    .command('print')
    .description('print built cards as PDF sheets or SVG, exactly as they are')
    .argument('<files...>', 'built cards, as --format jsonl writes them; - for standard input')
    .option('--team <team>', "only this team's cards; may be repeated", collect)
    .option('--player <name|id>', "only this player's cards; may be repeated", collect)
    .option('--colour <team=rrggbb>', "a team's colour; may be repeated", addColour)
    .option('--no-team-pages', 'fill every sheet, and let teams share one')
    .option('--chart', 'add a page that says what each baseball result does');
  addSheetOptions(print)
    .addHelpText(
      'after',
      example(
        'cardmill dice season examples/dice/season.csv --format jsonl > cards.jsonl',
        'cardmill dice print cards.jsonl --duplex --chart --out league.pdf',
        'cardmill dice print cards.jsonl --player "Ada Quill" --out quill.svg',
      ),
    )
    .action(async (files, options) => (await import('./print.ts')).print(files, options));
}
