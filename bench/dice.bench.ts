// Error and time a card, beside the greedy baseline. Times are ratios of medians from interleaved rounds.
import { readFileSync } from 'node:fs';
import { tableLines } from '../src/cli/table.ts';
import { quantile, sum } from '../src/core/stats.ts';
import { builtInContract, contractNames } from '../src/dice/baseball/build.ts';
import { parsePlayerRecords } from '../src/dice/baseball/record-file.ts';
import { readSeason } from '../src/dice/baseball/season/season.ts';
import { baseball, ON_BASE_CATEGORIES } from '../src/dice/baseball/vocabulary.ts';
import { CardBuilder } from '../src/dice/builder.ts';
import { type CardRecord, D20, rollWeight } from '../src/dice/card.ts';
import { fitGreedily } from '../src/dice/compare.ts';
import { fitForAccuracy } from '../src/dice/fit/accuracy.ts';
import { arrange } from '../src/dice/fit/arrange.ts';
import { placementCosts } from '../src/dice/fit/costs.ts';
import { countSplits, type Layout, unitsOf } from '../src/dice/fit/layout.ts';
import { makeFitProblem, roundToSum } from '../src/dice/fit/problem.ts';
import { packagePath } from '../src/node/paths.ts';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';

const ROUNDS = 3;

function pose({ kind, chances }: CardRecord) {
  const outcomes = baseball.kinds.find(({ name }) => name === kind)!.outcomes.filter(({ id }) => chances[id]);
  const raw = outcomes.map(({ id }) => chances[id]!);
  const whole = outcomes.map(({ redirect }) => redirect === true);
  return {
    outcomes,
    raw,
    problems: [0, 1, 2, 3, 4, 5, 6].map((cap) => makeFitProblem(outcomes, raw, whole, cap)),
  };
}

type Posed = ReturnType<typeof pose>;

/** Each is timed on the search alone: checking the input and writing out the card would only flatter the ratios. */
const FITTERS: { name: string; repeats: number; rounds?: number; fit(posed: Posed): Layout }[] = [
  { name: 'greedy', repeats: 20, fit: ({ problems }) => fitGreedily(problems[6]!) },
  { name: 'accuracy alone', repeats: 4, fit: ({ problems }) => fitForAccuracy(problems[6]!) },
  ...['standard', 'clutch'].map(builtInContract).map((contract) => ({
    name: `contract ${contract.name}`,
    repeats: 1,
    fit: ({ outcomes, problems }: Posed) =>
      arrange(problems[6]!, fitForAccuracy(problems[6]!), placementCosts(outcomes, contract, baseball.pairs)),
  })),
  ...[4, 3, 2].map((cap) => ({
    name: `accuracy, ${cap} splits`,
    repeats: 1,
    rounds: 2,
    fit: ({ problems }: Posed) => fitForAccuracy(problems[cap]!),
  })),
];

function fittingRows(records: CardRecord[]): (string | number)[][] {
  const cards = records.map(pose);
  const times = FITTERS.map(() => cards.map(() => Infinity));
  const layouts = FITTERS.map((): Layout[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, { fit, repeats, rounds = ROUNDS }] of FITTERS.entries()) {
      for (const [index, card] of round < rounds ? cards.entries() : []) {
        const start = performance.now();
        for (let repeat = 0; repeat < repeats; repeat++) layouts[at]![index] = fit(card);
        times[at]![index] = Math.min(times[at]![index]!, (performance.now() - start) / repeats);
      }
    }
  }
  const worst = ({ raw }: Posed, units: number[]) =>
    Math.max(...raw.map((chance, at) => Math.abs(units[at]! / D20 - chance)));
  const bound = cards.map((card) => worst(card, roundToSum(card.raw.map((chance) => chance * D20))));
  return FITTERS.map(({ name }, at) => {
    const errors = cards.map((card, index) => worst(card, unitsOf(layouts[at]![index]!, card.raw.length)));
    const median = quantile(times[at]!, 0.5);
    return [
      name,
      percent(errors.filter((error, index) => error <= bound[index]! + 1e-4).length / cards.length),
      ...[0.5, 0.95, 1].map((share) => quantile(errors, share).toFixed(3)),
      (sum(layouts[at]!.map(countSplits)) / cards.length).toFixed(1),
      (median * 1000).toFixed(1),
      `${(median / quantile(times[0]!, 0.5)).toFixed(1)}×`,
    ];
  });
}

function contractRow(batters: CardRecord[], name: string): string[] {
  const builder = new CardBuilder(baseball);
  const contract = name === 'none' ? undefined : builtInContract(name);
  const categories = new Map(baseball.kinds[0]!.outcomes.map(({ id, category }) => [id, category]));
  const cards = batters.map((record) => builder.build(record, contract).columns.flatMap(({ rows }) => rows));
  const onBaseIn = (cells: (typeof cards)[number]) =>
    sum(
      cells.flatMap(({ roll, results }) =>
        results.map(({ outcome, from, to }) =>
          ON_BASE_CATEGORIES.includes(categories.get(outcome)!) ? rollWeight(roll) * (to - from + 1) : 0,
        ),
      ),
    );
  const share = (wanted: (roll: number) => boolean) =>
    percent(
      sum(cards.map((cells) => onBaseIn(cells.filter(({ roll }) => wanted(roll))) / onBaseIn(cells))) /
        cards.length,
    );
  const splits = cards
    .flat()
    .flatMap(({ results }) =>
      results.length > 1 ? [results.map(({ outcome }) => categories.get(outcome)!)] : [],
    );
  const natural = splits.filter(
    ([one, other]) =>
      one === other || baseball.pairs!.some((pair) => pair.includes(one!) && pair.includes(other!)),
  );
  return [
    name,
    share((roll) => rollWeight(roll) >= 5),
    share((roll) => rollWeight(roll) <= 3),
    percent(natural.length / splits.length),
  ];
}

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export default async function (): Promise<void> {
  const records = hasRealData
    ? await parsePlayerRecords(readFileSync(realData('baseball/chances-2019.jsonl')))
    : (await readSeason([{ content: readFileSync(packagePath('examples/dice/season.csv')) }])).records;
  console.log(
    `${records.length} cards of ${hasRealData ? '2019' : 'the example season'}; errors are each card's worst, in chances.`,
  );
  const header = [
    'fitter',
    'best possible',
    'median',
    '19 in 20',
    'worst',
    'splits',
    'µs a card',
    'to greedy',
  ];
  console.log(tableLines(header, fittingRows(records)).join('\n'));
  const batters = records.filter(({ kind }) => kind === 'batter');
  const rows = ['none', ...contractNames.slice(0, 4)].map((name) => contractRow(batters, name));
  console.log(
    `\n${tableLines(['contract', 'on base in 6–8', 'in 2–4, 10–12', 'natural pairs'], rows).join('\n')}`,
  );
}
