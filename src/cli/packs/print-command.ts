import { type Command, Option } from 'commander';
import { example, seedOption, wholeNumber } from '../options.ts';
import { addSheetOptions } from '../print/options.ts';
import { addPlanOptions } from './options.ts';

const DEALING = ['count', 'recipe', 'near', 'assignment', 'booster', 'seed'];

export function addPrintCommand(packs: Command): void {
  const print = addPlanOptions(packs.command('print'))
    .description('print a card list, or packs of it, as playtest cards: PDF sheets or SVG')
    .addOption(
      new Option('--game [dir]', "a game's cards in place of a list (default: the built-in game)").conflicts([
        'recipe',
        'assignment',
        'booster',
        'set',
      ]),
    )
    .option('--count <n>', 'deal this many packs, and print those', wholeNumber(1, 10_000))
    .addOption(seedOption())
    .addOption(
      new Option('--cards <which>', 'only these ids, numbers, ranges or names, split by commas').conflicts(
        DEALING,
      ),
    )
    .addOption(
      new Option('--copies <n>', "of each card (default: the list's count column, or 1)")
        .argParser(wholeNumber(1))
        .conflicts(DEALING),
    );
  print.registeredArguments[0]!.argOptional();
  addSheetOptions(print)
    .addHelpText(
      'after',
      example(
        'cardmill packs print SOR.csv --out set.pdf',
        'cardmill packs print SOR.csv --count 6 --seed friday --paper letter --out sealed.pdf',
        'cardmill packs print --game --cards 1-7,2001-2007 --copies 2 --out deck.pdf',
      ),
    )
    .action(async (list, flags) => {
      const options = { ...flags, deal: DEALING.some((name) => name in flags) };
      const { game, deal, near } = options;
      if ((list === undefined) === (game === undefined))
        print.error('error: give a card list or --game, but not both');
      if (game && deal && near === undefined)
        print.error("error: a game's packs need --near, their starting number");
      const { printFile, printGame } = await import('./print.ts');
      await (game ? printGame(game === true ? undefined : game, options) : printFile(list, options));
    });
}
