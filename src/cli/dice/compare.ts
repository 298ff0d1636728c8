import { CardmillError } from '../../core/errors.ts';
import { quantile } from '../../core/stats.ts';
import { matchOldValues, parseOldValues } from '../../dice/baseball/record-file.ts';
import { baseball } from '../../dice/baseball/vocabulary.ts';
import { type Comparison, compareCard, greedyChances, type OutcomeComparison } from '../../dice/compare.ts';
import { readUserFile } from '../../node/files.ts';
import { csvLine } from '../../tables/csv.ts';
import { printable, warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { asCards, type CardOptions, chosen, readEntries, withOverrides } from './cards.ts';
import { signed, titleOf } from './draw.ts';

const MAX_SHOWN_WHOLE = 4;
const HEADER = ['outcome', 'raw', 'old', 'new', 'old error', 'new error'];

export async function compare(
  paths: string[],
  options: CardOptions & { old?: string; top: number },
): Promise<void> {
  const file = options.old;
  const stored = file === undefined ? undefined : await parseOldValues(await readUserFile(file), file);
  const cards = await asCards(
    chosen(withOverrides((await readEntries(paths, options)).entries, options), options),
    options,
  );
  const old = stored ? matchOldValues(cards, stored) : cards.map((card) => greedyChances(card, baseball));
  const comparisons = cards.flatMap((card, at) =>
    old[at] ? { ...compareCard(card, old[at]), name: titleOf(card) } : [],
  );

  const unmatched = cards.filter((_, at) => !old[at]);
  const problem = {
    code: 'no-old-values',
    file,
    message: `there are no stored values for ${unmatched.length} of ${cards.length} cards, such as ${unmatched[0]?.name}`,
    cure: 'Spell each name, or id, alike in both files',
  };
  if (comparisons.length === 0) throw new CardmillError(problem);
  if (unmatched.length > 0) warn([problem]);

  if (options.format === 'jsonl') return writeLines(comparisons.map((each) => JSON.stringify(each)));
  if (options.format === 'table') return writeLines(reportLines(comparisons, file ?? 'greedy', options.top));
  const rows = comparisons.flatMap(({ name, kind, outcomes }) =>
    outcomes.map((each) => [name, kind, ...Object.values(each)]),
  );
  return writeLines([['name', 'kind', ...HEADER.slice(0, 4)], ...rows].map(csvLine));
}

function cells({ outcome, raw, old, new: now }: OutcomeComparison): string[] {
  return [outcome, raw.toFixed(3), old.toFixed(2), now.toFixed(2), signed(old - raw), signed(now - raw)];
}

function* reportLines(comparisons: Comparison[], oldName: string, top: number): Generator<string> {
  if (comparisons.length <= MAX_SHOWN_WHOLE) {
    for (const { name, outcomes } of comparisons)
      yield* [printable(name), ...tableLines(HEADER, outcomes.map(cells)), ''];
  }
  const gap = ({ each }: { each: OutcomeComparison }) => Math.abs(each.old - each.new);
  const worst = comparisons
    .flatMap(({ name, outcomes }) => outcomes.map((each) => ({ name, each })))
    .filter((entry) => gap(entry) > 1e-9)
    .sort((one, other) => gap(other) - gap(one))
    .slice(0, top);
  if (worst.length > 0) {
    const rows = worst.map(({ name, each }) => [name, ...cells(each)]);
    yield* ['The worst differences between old and new', ...tableLines(['card', ...HEADER], rows), ''];
  }
  const summary = (label: string, errors: number[]) => [
    label,
    ...[0.5, 0.95, 1].map((share) => quantile(errors, share).toFixed(3)),
    errors.filter((error) => error > 0.05).length,
  ];
  yield `Each card's worst error, in chances out of 108 (${comparisons.length} compared)`;
  yield* tableLines(
    ['fitter', 'median', '19 in 20', 'worst', 'cards over 0.05'],
    [
      summary(
        `old (${oldName})`,
        comparisons.map(({ worstOld }) => worstOld),
      ),
      summary(
        'new',
        comparisons.map(({ worstNew }) => worstNew),
      ),
    ],
  );
}
