/** Something wrong with a user's input: where it is, what it is and how to mend it. Warnings have this shape too. */
export interface Problem {
  /** A stable kebab-case name for programs to switch on. */
  code: string;
  /** The cause, in plain words. */
  message: string;
  /** What to do about it. Where that is to set an option, it names the command line's flag. */
  cure?: string | undefined;
  /** The same cure in parts, if it names options, so that a screen can name its own fields in their place. */
  cureParts?: readonly CurePart[] | undefined;
  /** The values that the cure's option may take, such as a workbook's sheets. */
  choices?: readonly string[] | undefined;
  file?: string | undefined;
  /** Counted from 1. */
  line?: number | undefined;
}

/** Text, or an option by its name in the library, such as `minPa`. */
export type CurePart = string | { option: string };

/** `minPa` is `--min-pa`. */
const flagOf = (option: string) => `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** An option that `nameOf` has no name for is called by its flag. */
export function joinCure(
  parts: readonly CurePart[],
  nameOf?: (option: string) => string | undefined,
): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : (nameOf?.(part.option) ?? flagOf(part.option))))
    .join('');
}

/** A cure that names options: `{ code, message, ...cureWith('Lower ', { option: 'minPa' }) }`. */
export function cureWith(...parts: CurePart[]): Pick<Problem, 'cure' | 'cureParts'> {
  return { cure: joinCure(parts), cureParts: parts };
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
