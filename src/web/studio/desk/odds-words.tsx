import type { OddsSummary } from '../../../protocol/world.ts';
import { Verdict } from '../common/status.tsx';
import { sentence } from '../common/words.ts';

/** Whether a pack can be opened, and keeps its promise. */
export function PackHealth({ odds: { problem, warnings } }: { odds: OddsSummary }) {
  if (problem) return <Verdict good={false}>Can't be opened. {sentence(problem)}</Verdict>;
  return (
    <Verdict good={warnings.length === 0}>{warnings.map(sentence).join(' ') || 'Keeps its promise'}</Verdict>
  );
}
