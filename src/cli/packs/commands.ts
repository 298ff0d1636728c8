/** The `packs` commands and their options. Each loads its own code only when it runs. */
import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';
import { addSheetOptions } from '../print/options.ts';

export function addPacksCommands(program: Command): void {
  const packs = program
    .command('packs')
    .description('open boosters from a card list, state their odds and audit them')
    .addHelpText('after', example('cardmill packs open SOR.csv --count 24'));

  addListOptions(
    packs.command('list').description('say how a card list is read, and what is left out or merged'),
  )
    .addOption(formatOption('table', 'json'))
    .addHelpText(
      'after',
      example('cardmill packs list cube.csv', 'cardmill packs list cube.txt --cards scryfall.json'),
    )
    .action(async (list, options) => (await import('./list.ts')).list(list, options));

  addDealOptions(packs.command('open').description('deal packs'))
    .option('--count <n>', 'packs in each run (default: 1)', wholeNumber(1))
    .addOption(
      new Option('--boxes <n>', 'whole boxes in each run').argParser(wholeNumber(1)).conflicts('count'),
    )
    .option('--runs <n>', 'independent runs, each on fresh belts', wholeNumber(1), 1)
    .addOption(seedOption())
    .addOption(formatOption('table', 'jsonl', 'csv'))
    .option('--details', 'with jsonl or csv, add all that the list says of each card')
    .addHelpText(
      'after',
      example(
        'cardmill packs open SOR.csv --count 24 --seed friday',
        'cardmill packs open catalogue.csv --near 2001 --format jsonl',
      ),
    )
    .action(async (list, options) => (await import('./open.ts')).open(list, options));

  addDealOptions(packs.command('odds').description('state the odds of every card, rarity and variant'))
    .addOption(formatOption('table', 'json', 'csv', 'html'))
    .option('--title <text>', 'the heading of the html pull rates page')
    .addHelpText(
      'after',
      example('cardmill packs odds SOR.csv', 'cardmill packs odds SOR.csv --format html > pull-rates.html'),
    )
    .action(async (list, options) => (await import('./odds.ts')).odds(list, options));

  addPlanOptions(packs.command('assign').description('write which belt each card is on, as a file to edit'))
    .option('--out <file>', 'write to this file instead of standard output')
    .addHelpText(
      'after',
      example(
        'cardmill packs assign SOR.csv > belts.yaml',
        'cardmill packs open SOR.csv --assignment belts.yaml',
      ),
    )
    .action(async (list, options) => (await import('./assign.ts')).assign(list, options));

  addAuditCommand(packs);

  packs
    .command('recipes')
    .description('list the built-in recipes, or print one to start from')
    .argument('[name]', 'the recipe to print')
    .addHelpText('after', example('cardmill packs recipes swu-block-0 > mine.yaml'))
    .action(async (name) => (await import('./recipes.ts')).recipes(name));

  addPrintCommand(packs);
}

/** The list, and the options that say how to read it. */
function addListOptions(command: Command): Command {
  return command
    .argument(
      '<list>',
      'a card list: a table, a deck or cube export, a card database, MTGJSON or Draftmancer; - is standard input',
    )
    .option('--set <code>', 'the set code, where the list has none')
    .option('--booster <type>', 'which booster of an MTGJSON file to deal')
    .option('--sheet <name>', 'which sheet of a workbook to read')
    .option(
      '--cards <file>',
      'fill in colours, costs and pictures from MTGJSON, Scryfall or a table; may be repeated',
      (file, earlier: string[] = []) => [...earlier, file],
    );
}

/** The same, and the options that say what its packs hold. */
export function addPlanOptions(command: Command): Command {
  return addListOptions(command)
    .option('--recipe <name|file>', "a built-in recipe or a file (default: from the list's file or set code)")
    .addOption(
      new Option('--near <number>', 'five cards around this card number, in place of a recipe')
        .argParser(wholeNumber(0))
        .conflicts(['recipe', 'assignment']),
    )
    .option('--assignment <file>', 'which belt each card is on, as "packs assign" writes it');
}

function addDealOptions(command: Command): Command {
  return addPlanOptions(command).option(
    '--seats <n>',
    "packs in each round, where layouts go by round (default: the recipe's)",
    wholeNumber(1),
  );
}

const DEALING = ['count', 'seats', 'recipe', 'near', 'assignment', 'booster', 'seed'];

function addPrintCommand(packs: Command): void {
  const print = addDealOptions(packs.command('print'))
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
    .option(
      '--images <dir>',
      "print the PNG and JPEG pictures in this folder, found by each card's id, number or name",
    )
    .addOption(
      new Option('--copies <n>', "of each card (default: the list's count column, or 1)")
        .argParser(wholeNumber(1))
        .conflicts(DEALING),
    );
  print.registeredArguments[0]!.argOptional();
  print.options.find(({ long }) => long === '--cards')!.description =
    'a file of card details, as in the other commands; or else only these ids, numbers, ranges or names, split by commas';
  addSheetOptions(print)
    .addHelpText(
      'after',
      example(
        'cardmill packs print SOR.csv --out set.pdf',
        'cardmill packs print SOR.csv --count 6 --seed friday --paper letter --out sealed.pdf',
        'cardmill packs print cube.txt --images pictures --out cube.pdf',
        'cardmill packs print --game --cards 1-7,2001-2007 --copies 2 --out deck.pdf',
      ),
    )
    .action(async (list, flags) => {
      const given: string[] = flags.cards ?? [];
      const isFile = (value: string) =>
        /\.(?:jsonl?|[ct]sv|xlsx|xml|txt)$/i.test(value) || (/[./]/.test(value) && existsSync(value));
      const only = given.findLast((value) => !isFile(value));
      const dealing = DEALING.find((name) => name in flags);
      if (only !== undefined && dealing)
        print.error(
          `error: option '--cards' cannot be used with option '--${dealing}', unless it names a file of card details`,
        );
      const options = { ...flags, cards: given.filter(isFile), only, deal: dealing !== undefined };
      const { game, deal, near } = options;
      if ((list === undefined) === (game === undefined))
        print.error('error: give a card list or --game, but not both');
      if (game && deal && near === undefined)
        print.error("error: a game's packs need --near, their starting number");
      const { printFile, printGame } = await import('./print.ts');
      await (game ? printGame(game === true ? undefined : game, options) : printFile(list, options));
    });
}

function addAuditCommand(packs: Command): void {
  const command = packs
    .command('audit')
    .description('check packs against every guarantee and against the odds');
  addDealOptions(command)
    .option('--count <n>', 'packs to deal in all', wholeNumber(1, 1e10), 1_000_000)
    .option(
      '--run-length <n>',
      'packs in each fresh run (default: up to 1,000, or all that a finite list holds)',
      wholeNumber(1),
    )
    .addOption(seedOption())
    .addOption(
      new Option(
        '--from <file>',
        'audit the packs in this JSON Lines, CSV or XLSX file instead; - is standard input',
      ).conflicts(['count', 'runLength', 'seed']),
    )
    .option('--unordered', 'with --from: the cards or the packs are not in the order dealt')
    .addOption(formatOption('table', 'json'))
    .addHelpText(
      'after',
      example('cardmill packs audit cards.csv', 'cardmill packs audit cards.csv --from my-boxes.csv'),
    )
    .action(async (list, options) => (await import('./run-audit.ts')).runAudit(list, options));
}
