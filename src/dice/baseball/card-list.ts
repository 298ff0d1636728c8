import { groupsOf } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { compareText } from '../../core/words.ts';
import { csvLine } from '../../tables/csv.ts';
import type { PlayerRecord, StatLine } from './player.ts';
import { slashLine } from './simulate.ts';
import { lineOf, PLAYS, type Play } from './stats.ts';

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

/** The share of the players who are of each rarity or better. */
const SHARES = { legendary: 0.04, rare: 0.22, uncommon: 0.5 };
/** With fewer, the eight commons of a pack can't all differ. */
export const MIN_PLAYERS_FOR_PACKS = 15;

const HEADER = 'set id name type rarity kind year team hand position pa avg obp slg runs'.split(' ');

/** A season as the lines of a CSV card list: a card for each player, with rarities by runs above a bench player. */
export function seasonCardList(records: readonly PlayerRecord[]): string[] {
  const players = groupsOf(records, ({ id, kind, year }) => [id, kind, year]).map((sides) => {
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
  // Batters and pitchers are ranked apart, and then merged by how high each stands among its own kind.
  const ranked = groupsOf(players, ({ record }) => record.kind)
    .flatMap((ofKind) =>
      ofKind
        .toSorted((one, other) => other.runs - one.runs || compareText(one.record.id!, other.record.id!))
        .map((player, rank) => ({ player, standing: (rank + 0.5) / ofKind.length })),
    )
    .sort((one, other) => one.standing - other.standing);
  for (const [rank, { player }] of ranked.entries()) player.rarity = rarityAt(rank, ranked.length);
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

/** Three players are enough for a rare, an uncommon and a common, which the recipe needs. */
function rarityAt(rank: number, players: number): string {
  const rares = Math.ceil(SHARES.rare * players);
  if (rank < Math.floor(SHARES.legendary * players)) return 'Legendary';
  if (rank < rares) return 'Rare';
  return rank < Math.max(rares + 1, Math.floor(SHARES.uncommon * players)) ? 'Uncommon' : 'Common';
}
