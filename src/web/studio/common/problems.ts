/** Errors as the studio shows them. */
import { CardmillError, joinCure, type Problem } from '../../../core/errors.ts';
import { sentence } from '../../ui/words.ts';

export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof CardmillError) return error.problems;
  const cause = error instanceof Error ? error.message : String(error);
  return [
    { code: 'unexpected', message: `something went wrong: ${cause}`, cure: 'Try again, or reload the page' },
  ];
}

/** The studio's field for each of the libraries' options. */
const FIELDS = new Map([
  ['minPa', '“Fewest plate appearances” (under “Season…”)'],
  ['league', '“The league” (under “Season…”)'],
  ['year', '“Year” (under “Season…”)'],
  ['only', '“Leagues”'],
  ['booster', '“Booster”'],
  ['recipe', '“Recipe”'],
  ['near', '“Starting number”'],
  ['set', '“Set code” (under “Lists…”)'],
  ['sheet', '“Sheet”'],
  ['cards', '“Add details from a file” (under “Lists…”)'],
]);

export function describeProblem({ message, cure, cureParts }: Problem): string {
  const advice = cureParts ? joinCure(cureParts, (option) => FIELDS.get(option)) : cure;
  return advice ? `${sentence(message)} ${sentence(advice)}` : sentence(message);
}
