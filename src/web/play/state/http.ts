import { Refusal, unreachable } from './failure.ts';

/** For the 6 MB of a whole collection, Chromium's `response.json()` takes twice as long. */
const jsonOf = async (response: Response) =>
  JSON.parse(new TextDecoder().decode(await response.arrayBuffer()));

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const sent = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...sent }).catch(() => Promise.reject(unreachable()));
  if (response.status === 204) return undefined as Answer;
  // A proxy's error page is not JSON.
  const answer = await jsonOf(response).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw answer?.error?.message ? new Refusal(answer) : unreachable();
  return answer;
}
