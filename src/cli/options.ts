import { InvalidArgumentError, Option } from 'commander';

/** The closing part of a command's help. */
export function example(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((line) => `  ${line}`).join('\n')}`;
}

/** A parser for an option that takes a whole number. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** `--format`, whose first choice is the default. */
export function formatOption(...choices: string[]): Option {
  return new Option('--format <format>', 'how to write the result').choices(choices).default(choices[0]);
}

export function seedOption(): Option {
  return new Option(
    '--seed <text>',
    'any text; the same seed gives the same result (default: chosen and shown)',
  );
}
