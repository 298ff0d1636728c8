/** The card store's routes. */
import type { CardContract } from '../../../dice/contract.ts';
import type { CardPage, CardSummary } from '../../../protocol/card-store.ts';
import { request } from '../../client/http.ts';

export const SETS = '/api/dice/cardsets';

export const setPath = (set: string, ...parts: string[]) =>
  [SETS, ...[set, ...parts].map(encodeURIComponent)].join('/');

export const contractPath = (name: string) => `/api/dice/contracts/${encodeURIComponent(name)}`;

export async function fetchContracts(signal?: AbortSignal) {
  type Listed = { name: string; builtIn: boolean; contract: CardContract & { version?: number } };
  const { contracts } = await request<{ contracts: Listed[] }>('GET', '/api/dice/contracts', { signal });
  return contracts.map(({ name, builtIn, contract: { version: _, ...contract } }) => ({
    name,
    builtIn,
    contract,
  }));
}

export async function fetchCards(set: string, signal: AbortSignal): Promise<CardSummary[]> {
  const cards: CardSummary[] = [];
  for (let after: string | null = ''; after !== null; ) {
    const page: CardPage = await request(
      'GET',
      `${setPath(set, 'cards')}?limit=1000${after && `&after=${after}`}`,
      { signal },
    );
    cards.push(...page.cards);
    after = page.next;
  }
  return cards;
}
