import { sum } from '../../core/stats.ts';
import { csvLine } from '../../tables/csv.ts';
import type { PlayerRecord, StatLine } from './player.ts';
import { groupBy } from './season/players.ts';
import { slashLine } from './simulate.ts';
import { lineOf, PLAYS, type Play } from './yield.ts';

/** The built-in `baseball` recipe is chosen by this code. */
const SET_CODE = 'BASEBALL';

/** Roughly the runs that each play is worth beyond an out. */
const RUNS: Record<Play, number> = {
  singles: 0.75,
  doubles: 1.05,
  triples: 1.3,
  homeruns: 1.65,
  walks: 0.6,
  hbp: 0.6,
  strikeouts: -0.02,
};
/** What a bench player costs beside an average one, so that a good season counts for more the longer it is. */
const REPLACEMENT_RUNS = 0.03;

/** Each rarity, with the share of a kind's players who are of it or better. */
const RARITIES = [
  ['Legendary', 0.02],
  ['Rare', 0.12],
  ['Uncommon', 0.36],
  ['Common', 1],
] as const;

const HEADER = 'set id name type rarity kind year team hand position pa avg obp slg runs'.split(' ');

/** A season as the lines of a CSV card list: a card for each player, with rarities by runs above a bench player. */
export function seasonCardList(records: readonly PlayerRecord[]): string[] {
  const players = groupBy(records, ({ id, kind, year }) => [id, kind, year]).map((sides) => {
    const overall = sides.filter(({ side }) => side === 'all');
    const counted = overall.length > 0 ? overall : sides;
    const total = (field: keyof StatLine) => sum(counted.map(({ stats }) => stats?.[field] ?? 0));
    const line = lineOf(total('pa'), total);
    const record = sides[0]!;
    const aboveAverage = sum(
      PLAYS.map((play) => RUNS[play] * (line[play] - (record.league?.[play] ?? 0) * line.pa)),
    );
    const runs = (record.kind === 'batter' ? aboveAverage : -aboveAverage) + REPLACEMENT_RUNS * line.pa;
    return { record, line, runs, rarity: '' };
  });
  for (const ofKind of groupBy(players, ({ record }) => record.kind)) {
    const ranked = ofKind.toSorted(
      (one, other) => other.runs - one.runs || (one.record.id! < other.record.id! ? -1 : 1),
    );
    // However short the list, its best player is at least a rare.
    const places = RARITIES.map(([rarity, share]) =>
      (rarity === 'Legendary' ? Math.floor : Math.ceil)(share * ranked.length),
    );
    for (const [rank, player] of ranked.entries())
      player.rarity = RARITIES[places.findIndex((last) => rank < last)]![0];
  }
  const rows = players.map(({ record, line, runs, rarity }) => {
    const { id = '', name, kind, year = '', team = '', hand = '', position = '' } = record;
    const rates = Object.values(slashLine(line)).map((rate) => rate.toFixed(3));
    const type = kind === 'batter' ? 'Batter' : 'Pitcher';
    return [
      SET_CODE,
      id,
      name,
      type,
      rarity,
      kind,
      year,
      team,
      hand,
      position,
      Math.round(line.pa),
      ...rates,
      runs.toFixed(1),
    ];
  });
  return [HEADER, ...rows].map(csvLine);
}
