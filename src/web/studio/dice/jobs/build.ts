import type { Problem } from '../../../../core/errors.ts';
import { buildPlayerCard } from '../../../../dice/baseball/build.ts';
import type { PlayerCard } from '../../../../dice/baseball/player.ts';
import type { Report } from '../../work/progress.ts';
import type { Batch } from '../player.ts';

export function buildCards(
  { players, contract, contracts }: Batch,
  report: Report,
): { cards: PlayerCard[]; warnings: Problem[] } {
  const warnings: Problem[] = [];
  const onWarning = (warning: Problem) => warnings.push(warning);
  const cards = players.map(({ record, built }, done) => {
    report({ done, total: players.length, unit: 'cards built' });
    return built ?? buildPlayerCard(record, { contract, contracts, onWarning });
  });
  return { cards, warnings };
}
