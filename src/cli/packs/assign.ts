import { CardmillError } from '../../core/errors.ts';
import { loadPlan, type PlanFiles } from '../../node/pack-plan.ts';
import { refuseToOverwrite, writeWholeFile } from '../../node/whole-file.ts';
import { assignmentOf, makeAssignment } from '../../packs/plan/assignment.ts';
import { warn, writeLines } from '../output.ts';

export async function assign(list: string, options: PlanFiles & { out?: string }): Promise<void> {
  if (options.out) await refuseToOverwrite(options.out, [list, options.recipe ?? list]);
  const plan = await loadPlan(list, options);
  warn(plan.warnings);
  if (plan.shared.length === 0) {
    throw new CardmillError({
      code: 'no-split',
      file: list,
      message: `recipe ${plan.name} shares no cards out between belts, so there is nothing to assign`,
      cure: 'Use a recipe with "splits", such as swu-block-0',
    });
  }
  const text = makeAssignment(assignmentOf(plan), plan);
  await (options.out ? writeWholeFile(options.out, text) : writeLines([text.trimEnd()]));
}
