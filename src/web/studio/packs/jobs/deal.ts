import { CardmillError, type Problem } from '../../../../core/errors.ts';
import { previewBelt } from '../../../../packs/deal/belt.ts';
import { createCollator } from '../../../../packs/deal/collator.ts';
import type { Pack } from '../../../../packs/pack.ts';
import { numberOf } from '../../../../packs/recipe/filter.ts';
import type { ReportProgress } from '../../work/job-tools.ts';
import type { Setup } from '../setup.ts';
import { planOf } from './plan.ts';

/** Some consecutive packs of the first run of a seed. */
export interface Deal {
  setup: Setup;
  seed: string;
  skip: number;
  count: number;
}

export interface Pull {
  id: string;
  slot: string;
  source: string;
  variant: string;
  /** An index into the card's printings. */
  printing: number;
  /** From the start of the distance source that dealt it. */
  away: number | undefined;
}

export interface OpenedPack {
  number: number;
  layout: string | undefined;
  pulls: Pull[];
}

/** A finite list gives the packs that it can, and says why there are no more. */
export async function dealPacks({ setup, seed, skip, count }: Deal, report?: ReportProgress) {
  const collator = createCollator(await planOf(setup), { seed });
  const packs: Pack[] = [];
  let ranOut: readonly Problem[] | undefined;
  try {
    for (let done = 0; done < skip + count; done++) {
      const pack = collator.next();
      if (done >= skip) packs.push(pack);
      report?.({ done, total: skip + count, unit: 'packs' });
    }
  } catch (error) {
    if (!(error instanceof CardmillError && error.code === 'ran-out')) throw error;
    ranOut = error.problems;
  }
  return { packs, ranOut };
}

export async function openPacks(deal: Deal, report: ReportProgress) {
  const { packs, ranOut } = await dealPacks(deal, report);
  const { sources } = await planOf(deal.setup);
  const starts = new Map(
    sources.flatMap((source) => (source.kind === 'distance' ? [[source.name, source.start]] : [])),
  );
  const opened = packs.map(
    ({ pack, layout, cards }): OpenedPack => ({
      number: pack,
      layout,
      pulls: cards.map((dealt) => ({
        id: dealt.id,
        slot: dealt.slot,
        source: dealt.source,
        variant: dealt.variant,
        printing: dealt.card.printings.indexOf(dealt.printing),
        away: starts.has(dealt.source)
          ? Math.abs(numberOf(dealt.card) - starts.get(dealt.source)!)
          : undefined,
      })),
    }),
  );
  return { packs: opened, ranOut };
}

export interface BeltStrip {
  name: string;
  cards: number;
  /** Of a whole boot. */
  length: number;
  /** The least and the most cards within which a card never recurs. */
  spacing: [number, number];
  cover: { aspect: string; every: number }[];
  /** Ids of consecutive boots. Of long ones, only the parts on either side of the seam. */
  boots: string[][];
}

const MAX_BOOT_CARDS = 120;

export async function beltStrips({ setup, seed }: { setup: Setup; seed: string }): Promise<BeltStrip[]> {
  const plan = await planOf(setup);
  return plan.sources
    .filter((source) => source.kind === 'belt')
    .map(({ name, entries, proof: { length }, windows, cover }) => {
      const [first, ...later] = previewBelt(plan, name, {
        seed,
        boots: length > 40 ? 2 : length > 20 ? 4 : 6,
      });
      const boots = [first!.slice(-MAX_BOOT_CARDS), ...later.map((boot) => boot.slice(0, MAX_BOOT_CARDS))];
      const extreme = (pick: typeof Math.min) => windows.reduce((best, window) => pick(best, window));
      return {
        name,
        cards: entries.length,
        length,
        spacing: [extreme(Math.min), extreme(Math.max)],
        cover,
        boots: boots.map((boot) => boot.map(({ id }) => id)),
      };
    });
}
