#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { CardmillError } from '../core/errors.ts';
import { addDiceCommands } from './dice/commands.ts';
import { addDraftCommands } from './draft/commands.ts';
import { addGameCommands } from './game/commands.ts';
import { example } from './options.ts';
import { printable } from './output.ts';
import { addPacksCommands } from './packs/commands.ts';
import { addServerCommands } from './server/commands.ts';

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`error: the output could not be written (${error.code}).`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

const program = new Command('cardmill')
  .description('A workshop for collectible card games: the odds on paper are the odds you get.')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help to see the options and an example.')
  .addHelpText('after', example('cardmill packs open cards.csv --count 24', 'cardmill serve'));

// Each group only declares its commands here, and loads its code when one of them runs.
addPacksCommands(program);
addDraftCommands(program);
addDiceCommands(program);
addGameCommands(program);
addServerCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof CardmillError) {
    for (const line of error.message.split('\n')) console.error(`error: ${printable(line)}`);
    process.exitCode = 1;
  } else {
    throw error;
  }
}
