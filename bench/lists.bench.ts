import { parse } from 'csv-parse/sync';
import { parseCardList } from '../src/packs/lists/parse.ts';
import { readTable } from '../src/tables/table.ts';

const ROUNDS = 3;

/** The least CPU time of each job, in milliseconds, over rounds that take them in turn. */
async function bestTimes(...jobs: (() => unknown)[]): Promise<number[]> {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, job] of jobs.entries()) {
      globalThis.gc?.();
      const start = process.cpuUsage();
      await job();
      const { user, system } = process.cpuUsage(start);
      best[at] = Math.min(best[at]!, (user + system) / 1000);
    }
  }
  return best;
}

function catalogue(rows: number): string {
  const row = (at: number) =>
    `${at + 1},Card ${at % 5000},${'CCCUUR'[at % 6]},${at % 9 ? 'yes' : 'no'},${at % 7}`;
  return ['number,name,rarity,available,cost', ...Array.from({ length: rows }, (_, at) => row(at))].join(
    '\n',
  );
}

export default async function bench(): Promise<void> {
  const [small, large] = [catalogue(20_000), catalogue(200_000)];
  const [baseline = 0, table = 0, few = 0, many = 0] = await bestTimes(
    () => parse(large, { info: true }),
    () => readTable(large),
    () => parseCardList(small),
    () => parseCardList(large),
  );
  console.log(
    `A table of 200,000 rows: ${table.toFixed(0)} ms, ${(table / baseline).toFixed(2)} of csv-parse's time`,
  );
  console.log(
    `A card list: ${few.toFixed(0)} ms for 20,000 rows, ${many.toFixed(0)} ms for 200,000 (${(many / few).toFixed(1)} times)`,
  );

  const records = JSON.stringify(parse(small, { columns: true }), null, 2);
  const [parsing = 0, reading = 0] = await bestTimes(
    () => JSON.parse(records),
    () => readTable(records),
  );
  console.log(
    `A JSON table of 20,000 rows, with lines: ${reading.toFixed(0)} ms, ${(reading / parsing).toFixed(1)} times JSON.parse's time`,
  );
}
