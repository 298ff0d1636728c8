import { CardmillError, type Problem } from '../../../core/errors.ts';

export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof CardmillError) return error.problems;
  const cause = error instanceof Error ? error.message : String(error);
  return [
    { code: 'unexpected', message: `something went wrong: ${cause}`, cure: 'Try again, or reload the page' },
  ];
}
