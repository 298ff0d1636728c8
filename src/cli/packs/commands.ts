import type { Command } from 'commander';

export function addPacksCommands(_program: Command): void {}
