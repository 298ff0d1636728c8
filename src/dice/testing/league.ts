import { baseballBuilder } from '../baseball/build.ts';
import { EXAMPLE_LEAGUE } from '../baseball/game/example.ts';
import { readSeason } from '../baseball/season/season.ts';

/** The made-up league. Its cards are fitted without a contract, which is quick and rolls the same. */
export async function exampleSeason() {
  const { records, teams } = await readSeason(EXAMPLE_LEAGUE);
  return { teams, cards: records.map((record) => ({ ...record, ...baseballBuilder.build(record) })) };
}
