import { Argument, type Command } from 'commander';
import { example, formatOption, wholeNumber } from '../options.ts';
import { addPlaceOptions } from './settings.ts';

const players = () => import('./admin-players.ts');
const stock = () => import('./admin-stock.ts');
const data = () => import('./admin-data.ts');

const LIMIT = ['--limit <number>', 'how many, newest first', wholeNumber(1, 100_000), 50] as const;
const FORCE = ['--force', 'replace what is there'] as const;

export function addAdminCommands(program: Command): void {
  const admin = program
    .command('admin')
    .description("look after a server's players, packs and data, whether or not it is running")
    .addHelpText('after', example('cardmill admin incidents', 'cardmill admin backup friday.backup'));

  const add = (usage: string, description: string, ...examples: string[]) =>
    addPlaceOptions(admin.command(usage).description(description))
      .addOption(formatOption('table', 'json'))
      .addHelpText('after', example(...examples.map((rest) => `cardmill admin ${rest}`)));

  add('incidents [reference]', 'list packs that failed to open, or show one in full', 'incidents --all')
    .option('--all', 'resolved ones too')
    .option(...LIMIT)
    .action(async (reference, _, command) => (await players()).incidents(command, reference));
  add('retry <reference>', "open an incident's pack for its owner", 'retry 7K2MD-Q94XB').action(
    async (reference, _, command) => (await players()).retry(command, reference),
  );
  add(
    'grant <account-or-reference>',
    'give a player packs, cards or currency; or a pack in amends for an incident',
    'grant 7K2MD-Q94XB',
    'grant ACCOUNT --cards 00001x2,00500-00510',
  )
    .option('--pack <type>', 'a pack type')
    .option('--count <number>', 'how many packs', wholeNumber(1, 1000))
    .option('--cards <cards>', 'numbers or ranges, each with an optional xCOPIES; or all')
    .option('--currency <amount>', "the shop's currency", wholeNumber(1, 1e9))
    .action(async (whom, _, command) => (await players()).give(command, whom));
  add('resolve <reference>', 'close an incident', 'resolve 7K2MD-Q94XB --note "cards switched back on"')
    .option('--note <text>', 'what was done')
    .action(async (reference, _, command) => (await players()).resolve(command, reference));
  add('accounts', 'list accounts', 'accounts --limit 10')
    .option(...LIMIT)
    .action(async (_, command) => (await players()).accounts(command));
  add(
    'new-key <account>',
    'issue a new recovery key, ending all sessions of the account',
    'new-key ACCOUNT',
  ).action(async (account, _, command) => (await players()).newKey(command, account));

  add(
    'availability',
    'show or switch which cards packs can hold',
    'availability off 10001-20000 --preview',
    'availability reset',
  )
    .addArgument(
      new Argument('[switch]', "reset gives cards back to the content's default").choices([
        'on',
        'off',
        'reset',
      ]),
    )
    .argument('[cards]', 'numbers or ranges, such as 1-200,00417; or all')
    .option('--preview', "show the effect on each pack's odds, and save nothing")
    .action(async (setting, cards, _, command) => (await stock()).availability(command, setting, cards));
  add(
    'packs [type]',
    'list pack types, or add or adjust one',
    'packs festival --name "Festival pack" --near 12000 --price 50',
  )
    .option('--name <text>', 'as players see it')
    .option('--near <number>', 'the starting number', wholeNumber(1, 99_999))
    .option('--price <amount>', 'sell it in the shop', wholeNumber(1, 1e9))
    .option('--no-price', 'take it out of the shop')
    .option('--reset', 'give this type, or all, back to the content')
    .action(async (type, _, command) => (await stock()).packs(command, type));
  add('pulls [type]', 'compare the cards dealt with the stated odds', 'pulls').action(
    async (type, _, command) => (await stock()).pulls(command, type),
  );

  add('acts', 'list what operators have done', 'acts --limit 10')
    .option(...LIMIT)
    .action(async (_, command) => (await data()).acts(command));
  add('token', "print the operator's token", 'token --replace')
    .option('--replace', 'make a new one; the old one stops working')
    .action(async (_, command) => (await data()).token(command));
  add('books', 'check every collection against its wins, packs, purchases and salvage', 'books').action(
    async (_, command) => (await data()).books(command),
  );
  add('backup <file>', 'write the database and the secret to one file', 'backup friday.backup')
    .option(...FORCE)
    .action(async (file, _, command) => (await data()).backup(command, file));
  add(
    'restore <file>',
    'fill a database and a data folder from a backup',
    'restore friday.backup --data restored',
  )
    .option(...FORCE)
    .action(async (file, _, command) => (await data()).restoreBackup(command, file));
  add(
    'copy <url>',
    "copy the data folder's SQLite database to PostgreSQL",
    'copy postgres://cardmill@localhost/cardmill',
  )
    .option(...FORCE)
    .action(async (url, _, command) => (await data()).copy(command, url));
}
