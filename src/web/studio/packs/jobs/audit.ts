import {
  type AuditOptions,
  type AuditTask,
  auditPackFile,
  auditReport,
  auditTasks,
  tallyTask,
} from '../../../../packs/audit/audit.ts';
import { mergeTallies, type Tally } from '../../../../packs/audit/tally.ts';
import { bytesOf } from '../../work/job-tools.ts';
import type { Setup } from '../setup.ts';
import { oddsOf } from './odds.ts';
import { planOf } from './plan.ts';

export const auditJobs = {
  tasks: async ({ setup, options }: { setup: Setup; options: AuditOptions }) =>
    auditTasks(await planOf(setup), options),
  tally: async ({ setup, task }: { setup: Setup; task: AuditTask }) =>
    tallyTask(await planOf(setup), task, await oddsOf(setup)),
  report: async ({ setup, tallies }: { setup: Setup; tallies: Tally[] }) =>
    auditReport(
      await planOf(setup),
      tallies.reduce((total, tally) => mergeTallies(total, tally)),
      await oddsOf(setup),
    ),
  file: async ({ setup, file, unordered }: { setup: Setup; file: File; unordered: boolean }) =>
    auditPackFile(await planOf(setup), await bytesOf(file), { file: file.name, unordered }),
};
