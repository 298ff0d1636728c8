import type { Problem } from '../../core/errors.ts';
import { buildPlayerCard, type PlayerBuildOptions } from '../../dice/baseball/build.ts';
import type { PlayerCard, PlayerRecord } from '../../dice/baseball/player.ts';

export interface Batch {
  records: PlayerRecord[];
  options: Omit<PlayerBuildOptions, 'onWarning'>;
}

export interface BuiltBatch {
  cards: PlayerCard[];
  warnings: Problem[];
}

export default function buildBatch({ records, options }: Batch): BuiltBatch {
  const warnings: Problem[] = [];
  const onWarning = (warning: Problem) => warnings.push(warning);
  return { cards: records.map((record) => buildPlayerCard(record, { ...options, onWarning })), warnings };
}
