import { once } from 'node:events';
import { formatProblem, type Problem } from '../core/errors.ts';
import { freshSeed } from '../core/random.ts';

const CHUNK_LENGTH = 1 << 16;

/** Writes lines to standard output in constant memory, at the reader's pace. */
export async function writeLines(lines: Iterable<string>): Promise<void> {
  let chunk = '';
  try {
    for (const line of lines) {
      chunk += `${line}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      // Waiting a turn even when the pipe has room lets a closed pipe be noticed.
      await (process.stdout.write(chunk) ? new Promise(setImmediate) : once(process.stdout, 'drain'));
      chunk = '';
    }
  } finally {
    // What was made before an error still belongs to the user.
    if (chunk) process.stdout.write(chunk);
  }
}

/** Users' text with its control characters blanked, so that it can't steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export function warn(warnings: Iterable<Problem>): void {
  for (const warning of warnings) console.error(`warning: ${printable(formatProblem(warning))}`);
}

/** The seed that was asked for, or a new one, shown so that the run can be repeated. */
export function seedOrChoose(seed: string | undefined): string {
  if (seed !== undefined) return seed;
  const chosen = freshSeed();
  console.error(`seed: ${chosen}`);
  return chosen;
}
