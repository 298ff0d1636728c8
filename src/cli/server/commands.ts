import { type Command, Option } from 'commander';
import { example, wholeNumber } from '../options.ts';

/** Each option can also be given as a `CARDMILL_*` environment variable. */
function setting(flags: string, description: string): Option {
  const name = flags.split(' ')[0]!.slice(2).replaceAll('-', '_').toUpperCase();
  return new Option(flags, description).env(`CARDMILL_${name}`);
}

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the game and the studio')
    .addOption(setting('--host <address>', 'the address to listen on').default('127.0.0.1'))
    .addOption(
      setting('--port <number>', '0 takes a free port').argParser(wholeNumber(0, 65535)).default(8080),
    )
    .addOption(setting('--data <folder>', 'for the database and the secret').default('cardmill-data'))
    .addOption(setting('--no-rate-limit', 'lift the limits on sign-ins, new accounts and messages'))
    .addHelpText('after', example('cardmill serve --port 8080'))
    .action(async ({ host, port }) => {
      const { startServer } = await import('../../server/server.ts');
      console.log((await startServer({ host, port })).url);
    });
}
