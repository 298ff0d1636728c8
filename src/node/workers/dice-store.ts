import { CardmillError, type Problem } from '../../core/errors.ts';
import { buildPlayerCard } from '../../dice/baseball/build.ts';
import type { PlayerCard, PlayerRecord } from '../../dice/baseball/player.ts';
import type { CardContract } from '../../dice/contract.ts';

export interface FitJob {
  record: PlayerRecord;
  contract: CardContract | string;
  maxSplits?: number | undefined;
}

export type FitResult = { card: PlayerCard } | { problems: readonly Problem[] };

export default function fit(jobs: FitJob[]): FitResult[] {
  return jobs.map(({ record, ...options }) => {
    try {
      return { card: buildPlayerCard(record, options) };
    } catch (error) {
      if (error instanceof CardmillError) return { problems: error.problems };
      throw error;
    }
  });
}
