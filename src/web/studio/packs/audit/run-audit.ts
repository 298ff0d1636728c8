import type { AuditReport } from '../../../../packs/audit/report.ts';
import type { Tally } from '../../../../packs/audit/tally.ts';
import { type Control, run } from '../../work/run.ts';
import type { Setup } from '../setup.ts';

export interface Comparison {
  dealt: AuditReport;
  /** The same recipe, plainly shuffled. Absent for packs from a file. */
  plain?: AuditReport;
}

const MOST_LANES = 6;

/** Deals and checks the packs twice over, on as many cores as can be spared. */
export async function runAudit(
  setup: Setup,
  packs: number,
  seed: string,
  { signal, report }: Required<Control>,
): Promise<Comparison> {
  const own = await run('audit.tasks', { setup, options: { packs, seed } }, { signal });
  const tasks = [...own, ...own.map((task) => ({ ...task, plain: true }))];
  const tallies: Tally[] = [];
  const waiting = tasks.entries();
  let done = 0;
  const tell = () => report({ done, total: 2 * packs, unit: 'packs, half of them shuffled' });
  const lane = async () => {
    for (const [at, task] of waiting) {
      tallies[at] = await run('audit.tally', { setup, task }, { signal });
      done += task.packs;
      tell();
    }
  };
  tell();
  const lanes = Math.max(1, Math.min(MOST_LANES, navigator.hardwareConcurrency - 1));
  await Promise.all(Array.from({ length: lanes }, lane));
  const reportOf = (some: Tally[]) => run('audit.report', { setup, tallies: some }, { signal });
  return {
    dealt: await reportOf(tallies.slice(0, own.length)),
    plain: await reportOf(tallies.slice(own.length)),
  };
}
