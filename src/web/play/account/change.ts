import type { SessionAnswer } from '../../../protocol/session.ts';
import { attempt } from '../../client/errors.ts';
import { request } from '../../client/http.ts';
import { takeAnswer } from '../state/session.ts';

/** Makes a change under `/api/account`, and answers whether it was made. */
export async function changeAccount(method: string, path: string, body: object = {}): Promise<boolean> {
  const answer = await attempt(() => request<SessionAnswer>(method, `/api/account/${path}`, { body }));
  if (answer) takeAnswer(answer);
  return Boolean(answer);
}
