import { CardmillError } from '../../core/errors.ts';
import { packOdds } from '../odds/odds.ts';
import type { Plan } from '../plan/types.ts';
import { createChecker } from './checker.ts';
import { readPack } from './contents.ts';
import { type PackFile, readPackFile } from './pack-file.ts';
import { Places } from './places.ts';
import { type AuditReport, auditReport } from './report.ts';
import type { SeenPack } from './tally.ts';

const PACKS_SAMPLED = 200;

export interface PackFileOptions {
  file?: string | undefined;
  /** The cards or the packs are not in the order dealt, even if they look it. */
  unordered?: boolean | undefined;
}

/** Audits packs that were made elsewhere, or typed from real boxes. */
export async function auditPackFile(
  plan: Plan,
  input: PackFile,
  { file, unordered }: PackFileOptions = {},
): Promise<AuditReport> {
  const packs = readPackFile(input, plan, file);
  const sample: SeenPack[] = [];
  for (let next = await packs.next(); !next.done; next = await packs.next()) {
    if (sample.push(next.value) === PACKS_SAMPLED) break;
  }
  if (sample.length === 0) {
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'there are no packs in it',
      cure: 'Check the file name',
    });
  }
  const odds = packOdds(plan);
  const checker = createChecker(plan, odds, !unordered && seemOrdered(plan, sample));
  for (const pack of sample) checker.add(pack);
  for await (const pack of packs) checker.add(pack);
  return auditReport(plan, checker.finish(), odds);
}

/** Packs are taken to be in the order dealt unless most of those that have the right cards have them in the wrong places. */
function seemOrdered(plan: Plan, packs: SeenPack[]): boolean {
  const places = new Places(plan);
  const layouts = [...plan.layouts.keys()];
  let lead = 0;
  for (const pack of packs) {
    const fits = (ordered: boolean) => readPack(places, pack, layouts, ordered).layouts.length > 0;
    lead += fits(true) ? 1 : fits(false) ? -1 : 0;
  }
  return lead >= 0;
}
