import { Refusal, unreachable } from './failure.ts';

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const sent = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...sent }).catch(() => Promise.reject(unreachable()));
  if (response.status === 204) return undefined as Answer;
  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw answer?.error?.message ? new Refusal(answer) : unreachable();
  return answer;
}
