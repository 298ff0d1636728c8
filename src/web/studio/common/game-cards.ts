import { HIGHEST_NUMBER } from '../../../game/cards.ts';
import type { CardFace, World } from '../../../protocol/world.ts';
import { request } from '../../client/http.ts';
import type { ReportProgress } from '../work/job-tools.ts';

const CARDS_A_REQUEST = 2000;

/** This server's game, with every one of its cards. */
export async function fetchGame(
  report: ReportProgress,
  signal?: AbortSignal,
): Promise<{ world: World; cards: CardFace[] }> {
  const world = await request<World>('GET', '/api/game', { signal });
  const cards: CardFace[] = [];
  for (let from = 1; cards.length < world.cards && from <= HIGHEST_NUMBER; from += CARDS_A_REQUEST) {
    const to = Math.min(HIGHEST_NUMBER, from + CARDS_A_REQUEST - 1);
    cards.push(
      ...(await request<{ cards: CardFace[] }>('GET', `/api/cards?from=${from}&to=${to}`, { signal })).cards,
    );
    report({ done: cards.length, total: world.cards, unit: 'cards fetched' });
  }
  return { world, cards };
}
