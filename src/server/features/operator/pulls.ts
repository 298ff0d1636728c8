/** The cards that players really got, beside the odds that they were shown. */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { rateInterval, sum } from '../../../core/stats.ts';
import { cardNumber } from '../../../game/cards.ts';
import type { Game } from '../../../game/model.ts';
import { binomialPValue } from '../../../packs/audit/chances.ts';
import type { Pulls } from '../../../protocol/operator.ts';
import type { PackTerms } from '../../../protocol/state.ts';
import type { Db } from '../../database/sql.ts';
import type { PackCatalogue } from '../catalogue.ts';
import { ratesOf } from '../odds.ts';

const BAND_ENDS = [10, 20, 40, 70, 100, 200];
const BANDS = [
  ...BAND_ENDS.map((end, at) => `${at ? BAND_ENDS[at - 1]! + 1 : 0}–${end} away`),
  'over 200 away',
];
const PAGE = 2000;
const MIN_CARDS = 25;

function groupOf(game: Game, { near }: PackTerms, number: number): string {
  if (near !== undefined) return BANDS.at(BAND_ENDS.findIndex((end) => Math.abs(number - near) <= end))!;
  const ids = game.cards.get(cardNumber(number))?.colours ?? [];
  return ids.map((id) => game.colours.find((colour) => colour.id === id)?.name).join(' and ') || 'No colour';
}

/** For one pack type, or for all distance packs together. */
export async function observedPulls(db: Db, catalogue: PackCatalogue, typeId?: string): Promise<Pulls> {
  const types = typeId
    ? [catalogue.typeOf(typeId)]
    : [...catalogue.types.values()].filter(({ near }) => near !== undefined);
  const labels = types[0]?.near === undefined ? [] : BANDS;
  const groups = new Map(labels.map((label) => [label, { label, observed: 0, expected: 0 }]));
  const group = (type: PackTerms, number: number) => {
    const label = groupOf(catalogue.game, type, number);
    if (!groups.has(label)) groups.set(label, { label, observed: 0, expected: 0 });
    return groups.get(label)!;
  };

  let packs = 0;
  let earlier = 0;
  for (const type of types) {
    const oddsVersion = catalogue.oddsVersionOf(type);
    earlier += (await db.get<{ count: number }>`select count(*) as count from packs
      where type = ${type.type} and edition is not null and edition != ${oddsVersion}`)!.count;

    let count = 0;
    for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
      const rows: { id: string; cards: string }[] = await db.all`select id, cards from packs
        where type = ${type.type} and edition = ${oddsVersion} and id > ${after} order by id limit ${PAGE}`;
      for (const row of rows) for (const card of JSON.parse(row.cards)) group(type, Number(card)).observed++;
      count += rows.length;
      after = rows[PAGE - 1]?.id;
    }
    if (count === 0) continue;
    packs += count;
    for (const [number, rate] of ratesOf(catalogue, type).perPack.entries())
      if (rate > 0) group(type, number).expected += rate * count;
  }

  const counted = [...groups.values()];
  const cards = sum(counted.map(({ observed }) => observed));
  const withIntervals = counted.map((entry) => {
    const [low, high] = cards > 0 ? rateInterval(entry.observed, cards) : [0, 0];
    return { ...entry, low: low * cards, high: high * cards };
  });
  return { packs, earlier, groups: withIntervals, pValue: fitOf(counted, cards) };
}

/** The chance of the group that strays most, corrected for the number of groups. */
function fitOf(groups: { observed: number; expected: number }[], cards: number): number | null {
  if (cards < MIN_CARDS) return null;
  const expectedCards = sum(groups.map(({ expected }) => expected));
  const chances = groups.map(({ observed, expected }) =>
    binomialPValue(observed, cards, expected / expectedCards),
  );
  return Math.min(1, Math.min(...chances) * groups.length);
}
