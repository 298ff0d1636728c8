import { type Command, InvalidArgumentError, Option } from 'commander';
import { example } from '../options.ts';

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

export function addStoreCommands(dice: Command): void {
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
