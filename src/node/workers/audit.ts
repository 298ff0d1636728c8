import { type AuditTask, tallyTask } from '../../packs/audit/audit.ts';
import type { Tally } from '../../packs/audit/tally.ts';
import type { Odds } from '../../packs/odds/odds.ts';
import type { Plan } from '../../packs/plan/types.ts';

export interface AuditJob {
  plan: Plan;
  odds: Odds;
  task: AuditTask;
}

export default function audit({ plan, odds, task }: AuditJob): Tally {
  return tallyTask(plan, task, odds);
}
