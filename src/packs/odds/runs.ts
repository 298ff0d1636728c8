import { CardmillError } from '../../core/errors.ts';
import { createCollator } from '../deal/collator.ts';
import type { Pack } from '../pack.ts';
import type { Plan } from '../plan/types.ts';

/** The packs of one simulated run, until it has dealt `most` or a cube runs out. */
export function* simulatedRun(plan: Plan, run: number, most: number): Generator<Pack> {
  const collator = createCollator(plan, { seed: 'odds', run });
  try {
    for (let pack = 0; pack < Math.min(most, plan.supply ?? most); pack++) yield collator.next();
  } catch (error) {
    if (!(error instanceof CardmillError && error.code === 'ran-out')) throw error;
  }
}
