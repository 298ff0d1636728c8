import { type Command, Option } from 'commander';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';
import { addAuditCommand } from './audit.ts';
import { addPlanOptions } from './options.ts';
import { addPrintCommand } from './print-command.ts';

export function addPacksCommands(program: Command): void {
  const packs = program
    .command('packs')
    .description('open boosters from a card list, state their odds and audit them')
    .addHelpText('after', example('cardmill packs open SOR.csv --count 24'));

  addPlanOptions(packs.command('open').description('deal packs'))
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

  addPlanOptions(packs.command('odds').description('state the odds of every card, rarity and variant'))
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
