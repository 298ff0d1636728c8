import { type Command, Option } from 'commander';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';
import { addPlanOptions } from './options.ts';

export function addAuditCommand(packs: Command): void {
  const command = packs
    .command('audit')
    .description('check packs against every guarantee and against the odds');
  addPlanOptions(command)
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
