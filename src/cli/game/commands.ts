import { type Command, InvalidArgumentError, Option } from 'commander';
import { RUN_BOT_NAMES } from '../../game/model.ts';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';

const MAX_BATTLES = 100_000;

function names(text: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...text.split(',').flatMap((name) => name.trim() || [])])];
}

function bots(text: string, earlier?: string[]): string[] {
  const chosen = names(text.toLowerCase().replaceAll('-', ''), earlier);
  if (chosen.length > 0 && chosen.every((name) => RUN_BOT_NAMES.some((bot) => bot === name))) return chosen;
  throw new InvalidArgumentError(`Choose from ${RUN_BOT_NAMES.join(', ')}.`);
}

function numberRange(text: string): [from: number, to: number] {
  const [, from, to = from] = /^(\d{1,5})(?:[-–](\d{1,5}))?$/.exec(text.trim()) ?? [];
  if (from && Number(from) <= Number(to)) return [Number(from), Number(to)];
  throw new InvalidArgumentError('Give a card number, or a range like 00001-00045.');
}

export function addGameCommands(program: Command): void {
  const game = program
    .command('game')
    .description('list, check and balance the card game, or start your own');
  const folder = ['--game <dir>', 'a content folder (default: the built-in game)'] as const;

  game
    .command('cards')
    .description('list the catalogue')
    .option(...folder)
    .option('--cards <from-to>', 'only these numbers', numberRange)
    .option('--run', 'the cards that runs use, with their rares')
    .addOption(formatOption('table', 'jsonl', 'csv'))
    .addHelpText(
      'after',
      example('cardmill game cards --cards 1-45', 'cardmill game cards --format csv > cards.csv'),
    )
    .action(async (options) => (await import('./content.ts')).cards(options));

  game
    .command('stages')
    .description('list the stages, or show one with its monster’s dice card')
    .argument('[stage]', 'a stage’s id')
    .option(...folder)
    .addHelpText('after', example('cardmill game stages', 'cardmill game stages the-granary'))
    .action(async (stage, options) => (await import('./content.ts')).stages(stage, options));

  game
    .command('init')
    .description('write a small, commented game to start from')
    .argument('<dir>', 'a new or empty folder')
    .option('--full', 'copy the whole built-in game instead')
    .addHelpText('after', example('cardmill game init my-game', 'cardmill serve --game my-game'))
    .action(async (dir, options) => (await import('./content.ts')).init(dir, options));

  game
    .command('check')
    .description('name every fault in a content folder, by file and line')
    .argument('[dir]', 'the same as --game')
    .option(...folder)
    .addHelpText('after', example('cardmill game check my-game'))
    .action(async (dir, options) => (await import('./content.ts')).check(dir ?? options.game));

  game
    .command('simulate')
    .description('have bots play battles, the whole campaign or runs, on all cores')
    .option(...folder)
    .option('--stage <ids>', 'stages or regions, or all (default: up to the first boss)', names)
    .option(
      '--bot <names>',
      `from ${RUN_BOT_NAMES.join(', ')} (simple plays runs only; default: most of them)`,
      bots,
    )
    .option(
      '--battles <n>',
      'for each stage and bot (default: 100; in a campaign, none)',
      wholeNumber(1, MAX_BATTLES),
    )
    .option('--deck <file>', 'a deck list, a line a card, like "2 00001" (default: the starter deck)')
    .addOption(
      new Option('--cards <from-to>', 'a deck of these numbers').argParser(numberRange).conflicts('deck'),
    )
    .option('--relics <ids>', 'relics to equip', names)
    .option('--save-replay <file>', 'save the first battle or run, for "game replay"')
    .addOption(
      new Option(
        '--campaign',
        'play the whole game; with --battles, then refight each stage with the deck that beat it',
      ).conflicts(['deck', 'cards', 'relics', 'saveReplay']),
    )
    .addOption(
      new Option('--colour <ids>', 'a campaign for each of these main colours, or all')
        .argParser(names)
        .implies({ campaign: true }),
    )
    .addOption(
      new Option('--keep-starter', 'a campaign that never changes its deck')
        .implies({ campaign: true })
        .conflicts('colour'),
    )
    .addOption(
      new Option('--runs <n>', 'play this many whole runs with each bot')
        .argParser(wholeNumber(1, MAX_BATTLES))
        .conflicts(['stage', 'battles', 'deck', 'cards', 'relics', 'campaign', 'colour', 'keepStarter']),
    )
    .option('--stake <k>', 'the stake of the runs (default: 0)', wholeNumber(0, 1000))
    .option('--pair <colours>', 'start every run in these two colours (default: each pair in turn)', names)
    .addOption(new Option('--draft', 'start every run with a draft').conflicts('pair'))
    .option('--etch-at-random', 'in runs, etch without choosing')
    .option('--keep-deck', 'in runs, never change the first deck')
    .addOption(seedOption())
    .addOption(formatOption('table', 'json'))
    .addHelpText(
      'after',
      example(
        'cardmill game simulate --battles 500',
        'cardmill game simulate --stage the-caldera --deck my-deck.txt --relics flour-sack',
        'cardmill game simulate --campaign --colour all',
        'cardmill game simulate --runs 200 --stake 5 --bot greedy,lookahead',
      ),
    )
    .action(async (options, command: Command) => {
      if (options.runs) return (await import('./runs.ts')).simulateRuns(options);
      const forRuns = ['stake', 'pair', 'draft', 'etchAtRandom', 'keepDeck'];
      const stray = command.options.find(
        (option) => forRuns.includes(option.attributeName()) && option.attributeName() in options,
      );
      if (stray || options.bot?.includes('simple'))
        command.error(`error: ${stray?.long ?? 'the simple bot'} needs --runs`);
      const { campaign, simulate } = await import('./simulate.ts');
      return options.campaign ? campaign(options) : simulate(options);
    });

  game
    .command('replay')
    .description('play a recorded battle or run again, and show its log')
    .argument('<file>', 'a replay; - for standard input')
    .option('--game <dir>', 'the content folder, for a replay that holds no setup of its own')
    .addOption(formatOption('table', 'jsonl'))
    .addHelpText(
      'after',
      example(
        'cardmill game simulate --battles 1 --save-replay battle.json',
        'cardmill game replay battle.json',
      ),
    )
    .action(async (file, options) => (await import('./replay.ts')).replay(file, options));
}
