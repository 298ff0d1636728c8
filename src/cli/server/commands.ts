/** Declares `cardmill serve` and `cardmill admin`. What they do is loaded only when they run. */
import { Argument, type Command } from 'commander';
import { example, formatOption, wholeNumber } from '../options.ts';
import { addPathOptions, dropEmptyVariables, setting, webUrl } from './options.ts';

const SECRETS = `
Environment only:
  CARDMILL_OPERATOR_TOKEN  the operator's token, in place of the one made at first start
  CARDMILL_SECRET          the server's secret, in place of the one made at first start`;

export function addServerCommands(program: Command): void {
  dropEmptyVariables();
  const serve = program
    .command('serve')
    .description('serve the game and the studio')
    .addOption(setting('--host <address>', 'the address to listen on').default('127.0.0.1'))
    .addOption(
      setting('--port <number>', '0 takes a free port').argParser(wholeNumber(0, 65535)).default(8080),
    );
  addPathOptions(serve)
    .addOption(
      setting(
        '--ip-login <mode>',
        'whether a known address signs in (default: always on loopback, else opt-in)',
      ).choices(['always', 'opt-in', 'off']),
    )
    .addOption(setting('--trust-proxy <ranges>', 'peers whose X-Forwarded headers count: CIDR,CIDR,…'))
    .addOption(setting('--public-url <url>', 'the address that players use').argParser(webUrl))
    .addOption(setting('--tls-cert <file>', 'a PEM certificate chain, for HTTPS and WSS'))
    .addOption(setting('--tls-key <file>', "the certificate's PEM key"))
    .addOption(
      setting('--limits <settings>', 'set rate limits one by one, such as new-accounts=500/1h,sockets=off'),
    )
    .addOption(setting('--no-rate-limit', 'lift every rate limit that --limits does not set'))
    .addOption(
      setting(
        '--max-drafts <n>',
        'unfinished drafts for an account; 0 switches hosting off (default: 20)',
      ).argParser(wholeNumber(0)),
    )
    .addOption(
      setting('--incident-webhook <url>', 'is posted each pack that fails to open').argParser(webUrl),
    )
    .addOption(
      setting('--log-level <level>', 'of the JSON log on standard error')
        .choices(['info', 'warn', 'error', 'silent'])
        .default('info'),
    )
    .addHelpText('after', SECRETS)
    .addHelpText(
      'after',
      example(
        'cardmill serve',
        'cardmill serve --public-url https://cards.example.org --trust-proxy 127.0.0.1',
      ),
    )
    .action(async (_, command) => (await import('./serve.ts')).serve(command));
  addAdminCommands(program);
}

const actions = () => import('./admin.ts');

const LIMIT = ['--limit <number>', 'how many, newest first', wholeNumber(1, 100_000), 50] as const;
const FORCE = ['--force', 'replace what is there'] as const;

function addAdminCommands(program: Command): void {
  const admin = program
    .command('admin')
    .description("look after a server's players, packs and data, whether or not it is running")
    .addHelpText('after', example('cardmill admin incidents', 'cardmill admin backup friday.backup'));

  const add = (usage: string, description: string, ...examples: string[]) =>
    addPathOptions(admin.command(usage).description(description))
      .addOption(formatOption('table', 'json'))
      .addHelpText('after', example(...examples.map((rest) => `cardmill admin ${rest}`)));

  add('incidents [reference]', 'list packs that failed to open, or show one in full', 'incidents --all')
    .option('--all', 'resolved ones too')
    .option(...LIMIT)
    .action(async (reference, _, command) => (await actions()).incidents(command, reference));
  add('retry <reference>', "open an incident's pack for its owner", 'retry 7K2MD-Q94XB').action(
    async (reference, _, command) => (await actions()).retry(command, reference),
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
    .action(async (whom, _, command) => (await actions()).give(command, whom));
  add('resolve <reference>', 'close an incident', 'resolve 7K2MD-Q94XB --note "cards switched back on"')
    .option('--note <text>', 'what was done')
    .action(async (reference, _, command) => (await actions()).resolve(command, reference));
  add('accounts', 'list accounts', 'accounts --limit 10')
    .option(...LIMIT)
    .action(async (_, command) => (await actions()).accounts(command));
  add(
    'new-key <account>',
    'issue a new recovery key, ending all sessions of the account',
    'new-key ACCOUNT',
  ).action(async (account, _, command) => (await actions()).newKey(command, account));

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
    .action(async (setting, cards, _, command) => (await actions()).availability(command, setting, cards));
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
    .action(async (type, _, command) => (await actions()).packs(command, type));
  add('pulls [type]', 'compare the cards dealt with the stated odds', 'pulls').action(
    async (type, _, command) => (await actions()).pulls(command, type),
  );

  add('log', 'list what operators have done', 'log --limit 10')
    .alias('acts')
    .option(...LIMIT)
    .action(async (_, command) => (await actions()).log(command));
  add('token', "print the operator's token", 'token --replace')
    .option('--replace', 'make a new one; the old one stops working')
    .action(async (_, command) => (await actions()).token(command));
  add('check', 'check every collection against its wins, packs, purchases and salvage', 'check')
    .alias('books')
    .action(async (_, command) => (await actions()).checkData(command));
  add('backup <file>', 'write the database and the secret to one file', 'backup friday.backup')
    .option(...FORCE)
    .action(async (file, _, command) => (await actions()).backup(command, file));
  add(
    'restore <file>',
    'fill a database and a data folder from a backup',
    'restore friday.backup --data restored',
  )
    .option(...FORCE)
    .action(async (file, _, command) => (await actions()).restoreBackup(command, file));
  add(
    'copy <url>',
    "copy the data folder's SQLite database to PostgreSQL",
    'copy postgres://cardmill@localhost/cardmill',
  )
    .option(...FORCE)
    .action(async (url, _, command) => (await actions()).copy(command, url));
}
