import { createReadStream } from 'node:fs';
import { freshSeed } from '../core/random.ts';
import {
  type AuditOptions,
  type AuditReport,
  auditPackFile,
  auditReport,
  auditTasks,
  tallyTask,
} from '../packs/audit/audit.ts';
import { mergeTallies, type Tally } from '../packs/audit/tally.ts';
import { packOdds } from '../packs/odds/odds.ts';
import type { Plan } from '../packs/plan/types.ts';
import { explainFileError } from './files.ts';
import { mapOnAllCores } from './pool.ts';
import type { AuditJob } from './workers/audit.ts';

/** Deals and checks packs on all cores. `onProgress` hears how many more are done. */
export async function auditOnAllCores(
  plan: Plan,
  options: AuditOptions,
  onProgress: (packs: number) => void,
): Promise<AuditReport> {
  const odds = packOdds(plan);
  const [first, ...others] = auditTasks(plan, options);
  // The first task runs here, where a recipe that can't be dealt raises its own error.
  let total = tallyTask(plan, first!, odds);
  onProgress(total.packs);
  const audit = freshSeed(16);
  const jobs = others.map((task) => ({ audit, plan, odds, task }));
  for await (const tally of jobs.length > 0 ? mapOnAllCores<AuditJob, Tally>('audit', jobs) : []) {
    total = mergeTallies(total, tally);
    onProgress(tally.packs);
  }
  return auditReport(plan, total, odds);
}

/** Audits the packs in a file as it is read; `-` is standard input. */
export async function auditFile(
  plan: Plan,
  file: string,
  unordered: boolean | undefined,
): Promise<AuditReport> {
  const stream = file === '-' ? process.stdin : createReadStream(file);
  try {
    return await auditPackFile(plan, stream, { file, unordered });
  } catch (error) {
    throw explainFileError(error, file);
  } finally {
    stream.destroy();
  }
}
