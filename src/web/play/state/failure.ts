import type { Failed } from '../../../protocol/answers.ts';
import { toast } from '../../ui/toast.tsx';

/** The server's "no", or the lack of any answer, in words fit for the player. */
export class Refusal extends Error {
  readonly answer: Omit<Failed, 'ok'>;

  constructor(answer: Omit<Failed, 'ok'>) {
    super(answer.error.message);
    this.answer = answer;
  }
}

export function unreachable(): Refusal {
  const message = 'The server can’t be reached just now. Nothing is lost; try again in a moment.';
  return new Refusal({ error: { code: 'offline', message } });
}

export function plainWords(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  reportError(error);
  return 'Something went wrong in this page. Your progress is safe; reload to carry on.';
}

/** Runs what the player asked for, and tells them if it fails. */
export async function attempt<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await task();
  } catch (error) {
    toast(plainWords(error), 'bad');
    return undefined;
  }
}
