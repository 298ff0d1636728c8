import { loadPlan, type PlanFiles } from '../../node/pack-plan.ts';
import { pipsOf } from '../../packs/card.ts';
import { createCollator } from '../../packs/deal/collator.ts';
import { fullName, shortId } from '../../packs/finder.ts';
import type { Pack } from '../../packs/pack.ts';
import { csvLines, jsonLines } from '../../packs/pack-lines.ts';
import type { Plan } from '../../packs/plan/types.ts';
import { printable, seedOrChoose, warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';

interface OpenOptions extends PlanFiles {
  count?: number;
  boxes?: number;
  runs: number;
  seed?: string;
  format: 'table' | 'jsonl' | 'csv';
  details?: boolean;
}

export async function open(list: string, options: OpenOptions): Promise<void> {
  const plan = await loadPlan(list, options);
  warn(plan.warnings);
  const seed = seedOrChoose(options.seed);
  const count = options.count ?? (options.boxes ? options.boxes * plan.box : 1);

  function* packs(): Generator<Pack> {
    for (let run = 1; run <= options.runs; run++) {
      const collator = createCollator(plan, { seed, run });
      for (let pack = 0; pack < count; pack++) yield collator.next();
    }
  }
  if (options.format === 'jsonl') return writeLines(jsonLines(packs(), options));
  if (options.format === 'csv') return writeLines(csvLines(packs(), plan.cards, options));
  return writeLines(tables(packs(), plan, options.runs > 1));
}

function* tables(packs: Iterable<Pack>, plan: Plan, showRun: boolean): Generator<string> {
  const header = ['Slot', 'Card', 'Name', 'Rarity', 'Aspects', 'Variant'];
  const shown = [
    true,
    true,
    true,
    plan.cards.some((card) => card.rarity),
    plan.cards.some((card) => card.aspects.length > 0),
    true,
  ];
  const isShown = (_: string, column: number) => shown[column];
  for (const { run, pack, round, layout, cards } of packs) {
    if (run > 1 || pack > 1) yield '';
    yield `${showRun ? `Run ${run}, pack` : 'Pack'} ${pack}${round ? `, round ${round}` : ''}${layout ? ` (${printable(layout)})` : ''}`;
    const rows = cards.map(({ slot, card, variant }) =>
      [slot, shortId(card), fullName(card), card.rarity ?? '', pipsOf(card).join(', '), variant].filter(
        isShown,
      ),
    );
    yield* tableLines(header.filter(isShown), rows);
  }
}
