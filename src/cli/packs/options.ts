import { type Command, Option } from 'commander';
import { wholeNumber } from '../options.ts';

/** The list, and the options that say what its packs hold. */
export function addPlanOptions(command: Command): Command {
  return command
    .argument('<list>', 'a card list (CSV, TSV, XLSX, JSON, MTGJSON or Draftmancer); - is standard input')
    .option('--recipe <name|file>', "a built-in recipe or a file (default: from the list's file or set code)")
    .addOption(
      new Option('--near <number>', 'five cards around this card number, in place of a recipe')
        .argParser(wholeNumber(0))
        .conflicts(['recipe', 'assignment']),
    )
    .option('--assignment <file>', 'which belt each card is on, as "packs assign" writes it')
    .option('--set <code>', 'the set code, where the list has none')
    .option('--booster <type>', 'which booster of an MTGJSON file to deal');
}
