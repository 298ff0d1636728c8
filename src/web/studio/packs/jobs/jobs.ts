import { oddsCsv, pullRatesPage } from '../../../../packs/odds/report.ts';
import { csvLines, jsonLines } from '../../../../packs/pack-lines.ts';
import { assignmentOf, makeAssignment } from '../../../../packs/plan/assignment.ts';
import { fileStem } from '../../../ui/words.ts';
import type { Setup } from '../setup.ts';
import { beltStrips, type Deal, dealPacks, openPacks } from './deal.ts';
import { describeList, kindOfFile } from './list.ts';
import { completionOf, oddsOf, oddsWithCurves } from './odds.ts';
import { draftRules, planOf, prepare, readAssignment, writeOutRecipe } from './plan.ts';

const asText = (lines: Iterable<string>) => `${[...lines].join('\n')}\n`;

export const packJobs = {
  kindOfFile,
  list: describeList,
  prepare,
  draftRules,
  readAssignment,
  writeOutRecipe,
  open: openPacks,
  pool: openPacks,
  strips: beltStrips,
  odds: oddsWithCurves,
  completion: completionOf,
  rarities: async (setup: Setup) => (await oddsOf(setup)).rarities,
  cardOdds: async ({ setup, id }: { setup: Setup; id: string }) =>
    (await oddsOf(setup)).cards.find((card) => card.id === id),

  async packsFile({ deal, format }: { deal: Deal; format: 'jsonl' | 'csv' }) {
    const { packs } = await dealPacks(deal);
    return asText(format === 'csv' ? csvLines(packs, (await planOf(deal.setup)).cards) : jsonLines(packs));
  },
  async oddsFile({ setup, format }: { setup: Setup; format: 'csv' | 'json' | 'html' }) {
    const odds = await oddsOf(setup);
    if (format !== 'html') return asText(format === 'csv' ? oddsCsv(odds) : [JSON.stringify(odds)]);
    return pullRatesPage(odds, {
      title: fileStem(setup.list.file.name),
      completion: await completionOf(setup),
    });
  },
  async assignmentFile(setup: Setup) {
    const plan = await planOf(setup);
    return makeAssignment(assignmentOf(plan), plan);
  },
};
