/** Something wrong with a user's input: where it is, what it is and how to mend it. Warnings have this shape too. */
export interface Problem {
  /** A stable kebab-case name for programs to switch on. */
  code: string;
  /** The cause, in plain words. */
  message: string;
  cure?: string | undefined;
  file?: string | undefined;
  /** Counted from 1. */
  line?: number | undefined;
}

/** `cards.csv:12: cause. Cure.` */
export function formatProblem({ file, line, message, cure }: Problem): string {
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : line ? `line ${line}: ` : '';
  return place + asSentence(message) + (cure ? ` ${asSentence(cure)}` : '');
}

function asSentence(text: string): string {
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

const MAX_PROBLEMS_SHOWN = 20;

/** The one error that bad input raises. Any other error is a fault in cardmill. */
export class CardmillError extends Error {
  override readonly name = 'CardmillError';
  /** The code of the first problem. */
  readonly code: string;
  readonly problems: readonly Problem[];

  constructor(problem: Problem | readonly Problem[]) {
    const problems = [problem].flat();
    const lines = problems.slice(0, MAX_PROBLEMS_SHOWN).map(formatProblem);
    if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
    super(lines.join('\n'));
    this.code = problems[0]?.code ?? 'bad-input';
    this.problems = problems;
  }
}
