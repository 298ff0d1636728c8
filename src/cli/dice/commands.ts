import type { Command } from 'commander';

export function addDiceCommands(_program: Command): void {}
