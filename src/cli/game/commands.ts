import { type Command, InvalidArgumentError, Option } from 'commander';
import { BOT_NAMES } from '../../game/model.ts';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';

const MAX_BATTLES = 100_000;

function names(text: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...text.split(',').flatMap((name) => name.trim() || [])])];
}

function bots(text: string, earlier?: string[]): string[] {
  const chosen = names(text.toLowerCase().replaceAll('-', ''), earlier);
  if (chosen.length > 0 && chosen.every((name) => BOT_NAMES.some((bot) => bot === name))) return chosen;
  throw new InvalidArgumentError(`Choose from ${BOT_NAMES.join(', ')}.`);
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
    .description('have bots play battles, or the whole game, on all cores')
    .option(...folder)
    .option('--stage <ids>', 'stages or regions, or all (default: up to the first boss)', names)
    .option('--bot <names>', `from ${BOT_NAMES.join(', ')} (default: all; in a campaign, lookahead)`, bots)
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
    .option('--save-replay <file>', 'save the first battle, for "game replay"')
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
    .addOption(seedOption())
    .addOption(formatOption('table', 'json'))
    .addHelpText(
      'after',
      example(
        'cardmill game simulate --battles 500',
        'cardmill game simulate --stage the-caldera --deck my-deck.txt --relics flour-sack',
        'cardmill game simulate --campaign --colour all',
      ),
    )
    .action(async (options) =>
      options.campaign
        ? (await import('./simulate.ts')).campaign(options)
        : (await import('./simulate.ts')).simulate(options),
    );

  game
    .command('replay')
    .description('play a recorded battle again, and show its log')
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
