import { type Command, InvalidArgumentError, Option } from 'commander';
import { example, formatOption, seedOption, wholeNumber } from '../options.ts';
import { addSheetOptions } from '../print/options.ts';

const MAX_PLATE_APPEARANCES = 100_000_000;

function addOverride(text: string, earlier: string[][] = []): string[][] {
  const [, player, contract] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (!player || !contract) throw new InvalidArgumentError('Write it as PLAYER=CONTRACT.');
  return [...earlier, [player, contract]];
}

function leagueList(text: string): string[] {
  const leagues = text.split(/[,\s]+/).filter(Boolean);
  if (leagues.length === 0) throw new InvalidArgumentError('Name the leagues, such as AL,NL.');
  return leagues;
}

const MAX_REPLAYS = 10_000;

function withBuildOptions(command: Command): Command {
  return command
    .option('--sheet <name>', 'the sheet to read from a workbook')
    .option('--contract <name|file>', 'where results sit: see "dice contracts"; or auto', 'standard')
    .option('--override <player=contract>', "one player's own contract; may be repeated", addOverride)
    .option(
      '--max-splits <n>',
      "the most split cells in a column (default: the contract's, 6)",
      wholeNumber(0, 11),
    );
}

function withSeasonOptions(command: Command): Command {
  return command
    .option('--min-pa <n>', 'leave out players with fewer plate appearances', wholeNumber(0))
    .option(
      '--year <year>',
      "one year of files that hold several, or the year of files that don't say",
      wholeNumber(0, 9999),
    )
    .option(
      '--league <rates|file|self>',
      "for a part of a season: AVG/OBP/SLG, a file that holds the league, or these players' own totals",
    )
    .option('--only <leagues>', 'keep only these leagues, such as AL,NL', leagueList)
    .option(
      '--no-keep',
      "print no keep numbers, for the plain game; extreme players' cards are then less true",
    );
}

export function addDiceCommands(program: Command): void {
  const dice = program
    .command('dice')
    .description('fit chances to 2d6 × d20 cards, and turn seasons into them');
  const player = ['--player <name|id>', "only this player's cards"] as const;

  withBuildOptions(dice.command('build'))
    .description('fit chances out of 108 to cards')
    .argument('<file>', 'JSON, JSON Lines or a table, a record a card; - for standard input')
    .option(...player)
    .addOption(formatOption('table', 'jsonl'))
    .addHelpText('after', example('cardmill dice build examples/dice/chances.jsonl --contract power-heavy'))
    .action(async (file, options) => (await import('./build.ts')).build(file, options));

  withSeasonOptions(withBuildOptions(dice.command('season')))
    .description("make cards from a season's statistics")
    .argument(
      '<files...>',
      'Lahman tables or their folder, Baseball-Reference or FanGraphs exports, or a table of counts',
    )
    .option(...player)
    .addOption(formatOption('table', 'jsonl', 'csv'))
    .addHelpText(
      'after',
      example(
        'cardmill dice season examples/dice/season.csv --player "Ada Quill"',
        'cardmill dice season lahman/ --year 2019 --min-pa 100 --contract auto --format jsonl > cards.jsonl',
        'cardmill dice season examples/dice/season.csv --format csv > list.csv   # for "packs open"',
      ),
    )
    .action(async (files, options) => (await import('./build.ts')).season(files, options));

  withSeasonOptions(withBuildOptions(dice.command('compare')))
    .description("set raw chances beside an older fitter's values and the new ones")
    .argument('<files...>', 'chances, built cards or a season')
    .option('--old <file>', "the older fitter's stored values (default: a plain greedy fitter's)")
    .option('--top <n>', 'how many of the worst differences to list', wholeNumber(0), 15)
    .option(...player)
    .addOption(formatOption('table', 'jsonl', 'csv'))
    .addHelpText(
      'after',
      example('cardmill dice compare examples/dice/chances.jsonl --old examples/dice/old-values.csv'),
    )
    .action(async (files, options) => (await import('./compare.ts')).compare(files, options));

  withSeasonOptions(withBuildOptions(dice.command('simulate')))
    .description('roll a batter against a pitcher or the league, beside the real line')
    .argument('<files...>', 'built cards, chances or a season')
    .option('--batter <name|id>', 'without --pitcher, against the league; with neither, every card is')
    .option('--pitcher <name|id>', 'without --batter, against the league')
    .option(
      '--pa <n>',
      'plate appearances to roll (default: 100,000; for every card, 10,000)',
      wholeNumber(1, MAX_PLATE_APPEARANCES),
    )
    .option(
      '--fielding <rating>',
      "the fielders' rating for X-checks, 1 best to 5 worst",
      wholeNumber(1, 5),
      3,
    )
    .addOption(seedOption())
    .addOption(formatOption('table', 'jsonl'))
    .addHelpText(
      'after',
      example('cardmill dice simulate examples/dice/season.csv --batter Quill --pitcher Marsh'),
    )
    .action(async (files, options) => (await import('./simulate.ts')).simulate(files, options));

  addLeagueCommands(dice);

  dice
    .command('contracts')
    .description('list the built-in contracts, or write one out to start your own from')
    .argument('[name|file]', 'the contract to check and write out')
    .addHelpText('after', example('cardmill dice contracts', 'cardmill dice contracts clutch > mine.yaml'))
    .action(async (name) => (await import('./build.ts')).contracts(name));

  dice
    .command('chart')
    .description('show what each result does to the runners')
    .addHelpText('after', example('cardmill dice chart'))
    .action(async () => (await import('./build.ts')).chart());

  addPrintCommand(dice);
  addStoreCommands(dice);
}

function addLeagueCommands(dice: Command): void {
  const files = ['<files...>', "a season's tables or their folder, or built cards"] as const;
  withSeasonOptions(withBuildOptions(dice.command('game')))
    .description('play one game by the cards and charts, and show the play-by-play and the box score')
    .argument(...files)
    .requiredOption(
      '--home <team>',
      'an id or a part of a name; with a year if there are several, as in "1927 NYA"',
    )
    .requiredOption('--away <team>', 'the visitors')
    .option('--home-pitcher <name|id>', 'the starting pitcher (default: the one with the most starts)')
    .option('--away-pitcher <name|id>', "the visitors' starting pitcher")
    .option('--dh', 'use designated hitters (default: as the home team did)')
    .option('--no-dh', 'let the pitchers bat')
    .option('--rolls', 'show the dice, the cell and the charts under each play')
    .addOption(seedOption())
    .addOption(formatOption('table', 'json'))
    .addHelpText(
      'after',
      example('cardmill dice game examples/dice/league --home Herons --away Foxes --seed friday'),
    )
    .action(async (paths, options) => (await import('./game.ts')).game(paths, options));

  withSeasonOptions(withBuildOptions(dice.command('replay')))
    .description('replay a season on all cores, and show its standings and leaders beside the real ones')
    .argument(...files)
    .option(
      '--replays <n>',
      'how many times to play it; the results are means',
      wholeNumber(1, MAX_REPLAYS),
      10,
    )
    .addOption(seedOption())
    .addOption(formatOption('table', 'json', 'csv'))
    .addHelpText(
      'after',
      example(
        'cardmill dice replay examples/dice/league',
        'cardmill dice replay lahman/ --year 1927 --only AL,NL --replays 100',
      ),
    )
    .action(async (paths, options) => (await import('./replay.ts')).replay(paths, options));
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

function addColour(text: string, earlier: string[][] = []) {
  const [, team, hex] = /^(.+)=#?([\da-f]{6})$/i.exec(text) ?? [];
  if (!team) throw new InvalidArgumentError('Write it as TEAM=RRGGBB, such as Herons=14336b.');
  return [...earlier, [team, `#${hex}`]];
}

function addPrintCommand(dice: Command): void {
  const print = dice
    .command('print')
    .description('print built cards as PDF sheets or SVG, exactly as they are')
    .argument('<files...>', 'built cards, as --format jsonl writes them; - for standard input')
    .option('--team <team>', "only this team's cards; may be repeated", collect)
    .option('--player <name|id>', "only this player's cards; may be repeated", collect)
    .option('--colour <team=rrggbb>', "a team's colour; may be repeated", addColour)
    .option('--no-team-pages', 'fill every sheet, and let teams share one')
    .option('--chart', 'add a page that says what each baseball result does')
    .option(
      '--kit',
      "add all that a league needs: each team's roster and lineup, the full charts and a scoresheet",
    );
  addSheetOptions(print)
    .addHelpText(
      'after',
      example(
        'cardmill dice season examples/dice/season.csv --format jsonl > cards.jsonl',
        'cardmill dice print cards.jsonl --duplex --kit --out league.pdf',
        'cardmill dice print cards.jsonl --player "Ada Quill" --out quill.svg',
      ),
    )
    .action(async (files, options) => (await import('./print.ts')).print(files, options));
}

function address(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError('Give an address such as http://127.0.0.1:8080.');
}

function setName(text: string): string {
  if (!/^\.{0,2}$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('Give a name, such as 2019.');
}

function withPlace(command: Command): Command {
  return command
    .addOption(
      new Option('--server <url>', "the server's address")
        .env('CARDMILL_SERVER')
        .argParser(address)
        .makeOptionMandatory(),
    )
    .requiredOption('--set <name>', 'the card set', setName);
}

function addStoreCommands(dice: Command): void {
  withPlace(dice.command('push'))
    .description("store built cards on a server, each in place of the same player's; safe to repeat")
    .argument('<files...>', 'built cards, as --format jsonl writes them; - for standard input')
    .option('--contract <name>', "the set's default contract, for rebuilding; no card changes")
    .addOption(new Option('--token <token>', "the operator's token").env('CARDMILL_OPERATOR_TOKEN'))
    .addHelpText('after', example('cardmill dice push cards.jsonl --server http://127.0.0.1:8080 --set 2019'))
    .action(async (files, options) => (await import('./store.ts')).push(files, options));

  withPlace(dice.command('pull'))
    .description("write a server's card set as JSON Lines, exactly as it was stored")
    .option('-o, --out <file>', 'write to this file instead of standard output')
    .addHelpText(
      'after',
      example('cardmill dice pull --server http://127.0.0.1:8080 --set 2019 --out cards.jsonl'),
    )
    .action(async (options) => (await import('./store.ts')).pull(options));
}
