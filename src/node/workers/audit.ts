import { type AuditTask, tallyTask } from '../../packs/audit/audit.ts';
import type { Tally } from '../../packs/audit/tally.ts';
import type { Odds } from '../../packs/odds/odds.ts';
import type { Plan } from '../../packs/plan/types.ts';

export interface AuditJob {
  /** The same for all jobs of one audit. */
  audit: string;
  plan: Plan;
  odds: Odds;
  task: AuditTask;
}

/** Each job brings a new copy of the plan. Keeping the first keeps all that was worked out from it. */
let first: AuditJob | undefined;

export default function audit(job: AuditJob): Tally {
  if (first?.audit !== job.audit) first = job;
  return tallyTask(first.plan, job.task, first.odds);
}
