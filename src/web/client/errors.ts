/** What a failed request or command throws, and how to tell the user about it. */
import { CardmillError } from '../../core/errors.ts';
import type { Failed } from '../../protocol/socket.ts';
import { toast } from '../ui/toast.tsx';

/** The server refused, or didn't answer. `code` is the server's, or `unreachable`. */
export class ServerError extends CardmillError {
  override readonly code: string;
  /** The whole answer, which may hold a current view beside the error. */
  readonly answer: Omit<Failed, 'ok'>;

  constructor(answer: Omit<Failed, 'ok'>) {
    super(answer.error.problems?.length ? answer.error.problems : answer.error);
    this.code = answer.error.code;
    this.answer = answer;
  }
}

export function unreachable(): ServerError {
  const message = 'The server could not be reached. Nothing is lost; try again in a moment.';
  return new ServerError({ error: { code: 'unreachable', message } });
}

export const failedWith = (error: unknown, code: string): error is ServerError =>
  error instanceof ServerError && error.code === code;

/** A sentence for the user. Any error but the server's is a fault in the page, and is logged. */
export function errorMessage(error: unknown): string {
  if (error instanceof ServerError) return error.answer.error.message;
  reportError(error);
  return 'Something went wrong in this page. Your progress is safe; reload to carry on.';
}

/** Runs what the user asked for, and shows a toast if it fails. */
export async function attempt<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await task();
  } catch (error) {
    toast(errorMessage(error), 'bad');
    return undefined;
  }
}
