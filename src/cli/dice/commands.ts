import type { Command } from 'commander';

export function addDiceCommands(program: Command): void {
  const dice = program
    .command('dice')
    .description('fit chances to 2d6 × d20 cards, and turn seasons into them');
  dice.helpCommand(false);
}
