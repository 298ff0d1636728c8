/** The cards that players really got, beside the odds that they were shown. */
import { setImmediate as breathe } from 'node:timers/promises';
import jStat from 'jstat';
import { rateInterval, sum } from '../../core/stats.ts';
import { cardNumber } from '../../game/card-number.ts';
import type { Game } from '../../game/game.ts';
import type { Pulls } from '../../protocol/operator.ts';
import type { PackTerms } from '../../protocol/state.ts';
import type { Db } from '../store/store.ts';
import { ratesOf } from '../world/odds.ts';
import type { Stock } from '../world/stock.ts';

const BAND_ENDS = [10, 20, 40, 70, 100, 200];
const BANDS = [
  ...BAND_ENDS.map((end, at) => `${at ? BAND_ENDS[at - 1]! + 1 : 0}–${end} away`),
  'over 200 away',
];
const PAGE = 2000;
/** Below this the chi-square test is not to be trusted, so smaller groups are pooled. */
const LEAST_EXPECTED = 5;

function groupOf(game: Game, { near }: PackTerms, number: number): string {
  if (near !== undefined) return BANDS.at(BAND_ENDS.findIndex((end) => Math.abs(number - near) <= end))!;
  const ids = game.cards.get(cardNumber(number))?.colours ?? [];
  return ids.map((id) => game.colours.find((colour) => colour.id === id)?.name).join(' and ') || 'No colour';
}

/** For one pack type, or for all distance packs together. */
export async function observedPulls(db: Db, stock: Stock, typeId?: string): Promise<Pulls> {
  const types = typeId
    ? [stock.typeOf(typeId)]
    : [...stock.types.values()].filter(({ near }) => near !== undefined);
  const labels = types[0]?.near === undefined ? [] : BANDS;
  const groups = new Map(labels.map((label) => [label, { label, observed: 0, expected: 0 }]));
  const group = (type: PackTerms, number: number) => {
    const label = groupOf(stock.game, type, number);
    if (!groups.has(label)) groups.set(label, { label, observed: 0, expected: 0 });
    return groups.get(label)!;
  };

  let packs = 0;
  let earlier = 0;
  for (const type of types) {
    const opened = db.selectFrom('packs').where('type', '=', type.type).where('edition', 'is not', null);
    const edition = stock.editionOf(type);
    const others = opened.select(db.fn.countAll<number>().as('count')).where('edition', '!=', edition);
    earlier += (await others.executeTakeFirstOrThrow()).count;

    let count = 0;
    for (let after: string | undefined = ''; after !== undefined; await breathe()) {
      const page = opened.select(['id', 'cards']).where('edition', '=', edition).orderBy('id').limit(PAGE);
      const rows: { id: string; cards: string | null }[] = await page.where('id', '>', after).execute();
      for (const row of rows) for (const card of JSON.parse(row.cards!)) group(type, Number(card)).observed++;
      count += rows.length;
      after = rows[PAGE - 1]?.id;
    }
    if (count === 0) continue;
    packs += count;
    for (const [number, rate] of ratesOf(stock, type).perPack.entries())
      if (rate > 0) group(type, number).expected += rate * count;
  }

  const counted = [...groups.values()];
  const cards = sum(counted.map(({ observed }) => observed));
  const withIntervals = counted.map((entry) => {
    const [low, high] = cards > 0 ? rateInterval(entry.observed, cards) : [0, 0];
    return { ...entry, low: low * cards, high: high * cards };
  });
  return { packs, earlier, groups: withIntervals, pValue: fitOf(counted) };
}

function fitOf(groups: { observed: number; expected: number }[]): number | null {
  if (groups.some(({ observed, expected }) => observed > 0 && expected === 0)) return 0;
  const pools = [{ observed: 0, expected: 0 }];
  for (const { observed, expected } of groups.toSorted((a, b) => a.expected - b.expected)) {
    if (pools.at(-1)!.expected >= LEAST_EXPECTED) pools.push({ observed: 0, expected: 0 });
    pools.at(-1)!.observed += observed;
    pools.at(-1)!.expected += expected;
  }
  if (pools.length < 2 || pools.at(-1)!.expected < LEAST_EXPECTED) return null;
  const statistic = sum(pools.map(({ observed, expected }) => (observed - expected) ** 2 / expected));
  return 1 - jStat.chisquare.cdf(statistic, pools.length - 1);
}
