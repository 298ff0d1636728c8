import type { Command } from 'commander';
import { example, wholeNumber } from '../options.ts';
import { addAdminCommands } from './admin-commands.ts';
import { addPlaceOptions, dropEmptyVariables, setting, webUrl } from './settings.ts';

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
  addPlaceOptions(serve)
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
    .addOption(setting('--no-rate-limit', 'lift the limits on sign-ins, new accounts and messages a second'))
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
