import ember from '../../../../content/sets/ember.csv?raw';
import { createCollator } from '../../deal/collator.ts';
import { parseCardList } from '../../lists/parse.ts';
import { planPacks } from '../../plan/plan.ts';
import type { Plan } from '../../plan/types.ts';
import type { AuditReport } from '../audit.ts';
import type { SeenCard } from '../tally.ts';

export const list = await parseCardList(ember);
export const swu = planPacks(list, { recipe: 'swu-block-0' });

/** Packs whose lists of cards a test may tamper with. */
export function dealt(plan: Plan, runs: number, length: number) {
  return Array.from({ length: runs }, (_, at) =>
    createCollator(plan, { seed: 'audit', run: at + 1 }).take(length),
  )
    .flat()
    .map((pack) => ({ ...pack, cards: [...pack.cards] as SeenCard[] }));
}

/** Each broken promise, as `kind of subject`. */
export function broken({ checks }: AuditReport) {
  return [
    ...new Set(
      checks.filter(({ breaches }) => breaches > 0).map(({ kind, subject }) => `${kind} of ${subject}`),
    ),
  ];
}
