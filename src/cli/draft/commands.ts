import { type Command, InvalidArgumentError, Option } from 'commander';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';
import { addPlanOptions } from '../packs/commands.ts';

/** Collects `2=SHD.csv` into a list by round. */
function byRound(text: string, before: (string | undefined)[] = []): (string | undefined)[] {
  const [, round, value] = /^([1-9]\d?)=(.+)$/s.exec(text) ?? [];
  if (!value) throw new InvalidArgumentError('Give the round, an equals sign and a name, as in 2=SHD.csv.');
  return Object.assign([...before], { [Number(round) - 1]: value });
}

export function addDraftCommands(program: Command): void {
  const draft = program
    .command('draft')
    .description('run drafts among bots, and check the log of a real one')
    .addHelpText('after', example('cardmill draft simulate SOR.csv --drafts 200'));

  addPlanOptions(draft.command('simulate').description('draft among bots, and report how each card fares'))
    .addOption(
      new Option('--mode <mode>', 'the way to draft')
        .choices(['booster', 'sealed', 'grid', 'winston'])
        .default('booster'),
    )
    .option('--seats <n>', 'players (default: 8, or 2 in grid and winston)', wholeNumber(1, 12))
    .option('--drafts <n>', 'independent drafts, each on fresh belts', wholeNumber(1), 1)
    .option('--ratings <file>', 'a table of card names or ids with a rating for each; higher is better')
    .option(
      '--rules <name>',
      "magic, star-wars-unlimited, baseball or plain (default: the recipe's, or by the cards)",
    )
    .option('--packs <n>', 'packs for each seat (default: 3, or 6 in sealed)', wholeNumber(1, 12))
    .option('--take <n>', 'cards taken at each pick (default: 1)', wholeNumber(1, 100))
    .option('--burn <n>', 'cards removed after each pick (default: 0)', wholeNumber(0, 100))
    .option('--deck-size <n>', "the fewest cards in a deck (default: the rules')", wholeNumber(1, 500))
    .option('--round-list <round=file>', 'another list for one round; may be repeated', byRound)
    .option('--round-recipe <round=name|file>', 'another recipe for one round; may be repeated', byRound)
    .option('--log <file>', 'also write the log of the first draft, which "draft verify" reads')
    .addOption(seedOption())
    .addOption(formatOption('table', 'jsonl', 'csv'))
    .addHelpText(
      'after',
      example(
        'cardmill draft simulate SOR.csv --drafts 200',
        'cardmill draft simulate cube.txt --mode grid --ratings ratings.csv --format jsonl',
      ),
    )
    .action(async (list, options) => (await import('./simulate.ts')).simulate(list, options));

  draft
    .command('verify')
    .description('deal a draft again from its log, and check every pack and pick')
    .argument('<log>', "a finished draft's log; - is standard input")
    .option('--commitment <hash>', "the seed's hash, as the lobby showed it")
    .option('--setup-hash <hash>', "the setup's hash, as the lobby showed it")
    .option('--entropy <text>', 'the randomness that your browser added')
    .addHelpText('after', example('cardmill draft verify friday-draft.json'))
    .action(async (log, options) => (await import('./verify.ts')).verify(log, options));
}
