/** The options that `serve` and `admin` share. */
import { type Command, InvalidArgumentError, Option } from 'commander';

/** Each option can also be given as a `CARDMILL_*` environment variable. */
export function setting(flags: string, description: string): Option {
  const name = flags.split(' ')[0]!.slice(2).replaceAll('-', '_').toUpperCase();
  return new Option(flags, description).env(`CARDMILL_${name}`);
}

export function addPathOptions(command: Command): Command {
  return command
    .addOption(
      setting('--data <folder>', 'holds the SQLite file, the secret and the operator token').default(
        'cardmill-data',
      ),
    )
    .addOption(setting('--database <url>', 'a postgres:// URL, in place of the SQLite file'))
    .addOption(setting('--game <folder>', 'your own content, in place of the built-in game'));
}

export function webUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new InvalidArgumentError('Give a whole URL, such as https://cards.example.org.');
}

/** A variable that is set but empty, as container files often leave them, counts as unset. */
export function dropEmptyVariables(): void {
  for (const [name, value] of Object.entries(process.env)) {
    const isOff = name === 'CARDMILL_NO_RATE_LIMIT' && /^(?:0|false|no|off)$/i.test(value ?? '');
    if (name.startsWith('CARDMILL_') && (value === '' || isOff)) delete process.env[name];
  }
}
