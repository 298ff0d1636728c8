import { CardmillError } from '../../core/errors.ts';
import { packOdds } from '../odds/odds.ts';
import type { Plan } from '../plan/types.ts';
import { tallyPacks } from './checker.ts';
import { readPack } from './contents.ts';
import { readPackFile } from './pack-file.ts';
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
  input: string | Uint8Array,
  { file, unordered }: PackFileOptions = {},
): Promise<AuditReport> {
  const packs = await readPackFile(input, plan, file);
  const odds = packOdds(plan);
  const tally = tallyPacks(plan, odds, packs(), !unordered && seemOrdered(plan, packs()));
  if (tally.packs === 0)
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'there are no packs in it',
      cure: 'Check the file name',
    });
  return auditReport(plan, tally, odds);
}

/** Packs are taken to be in the order dealt unless most of those that have the right cards have them in the wrong places. */
function seemOrdered(plan: Plan, packs: Iterable<SeenPack>): boolean {
  const places = new Places(plan);
  const layouts = [...plan.layouts.keys()];
  let [sampled, lead] = [0, 0];
  for (const pack of packs) {
    const fits = (ordered: boolean) => readPack(places, pack, layouts, ordered).layouts.length > 0;
    lead += fits(true) ? 1 : fits(false) ? -1 : 0;
    if (++sampled === PACKS_SAMPLED) break;
  }
  return lead >= 0;
}
