import type { Command } from 'commander';
import { writeLines } from '../output.ts';

/** The result as JSON, or else as these lines. */
export function show(command: Command, result: unknown, lines: string[]): Promise<void> {
  return writeLines(command.opts().format === 'json' ? [JSON.stringify(result)] : lines);
}

/** In UTC, like the log. */
export function when(time: number | null): string {
  return time === null ? '' : `${new Date(time).toISOString().slice(0, 19)}Z`;
}
