/** The operator's overrides of the catalogue: which cards are available, and the pack types. */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { CardNumber } from '../../../game/model.ts';
import type {
  Availability,
  AvailabilityChange,
  AvailabilityPreview,
  PackTypeChange,
  PackTypeInfo,
} from '../../../protocol/operator.ts';
import { refusal } from '../../base/errors.ts';
import { type Db, empty, inChunks, listOf, rowsOf, sql } from '../../database/sql.ts';
import { PackCatalogue, readCatalogue, reviseCatalogue, termsOf } from '../catalogue.ts';
import { type Rates, ratesOf } from '../odds.ts';
import { logOperatorAct, type Operator } from '../operator-log.ts';

/** Changes the overrides, records that, and gives the new catalogue. Every process uses it from its next opening. */
async function changeOverrides(
  { store, game, hub, via }: Operator,
  act: string,
  details: object,
  work: (tx: Db, before: PackCatalogue) => Promise<unknown>,
): Promise<PackCatalogue> {
  const catalogue = await store.write(async (tx) => {
    await reviseCatalogue(tx);
    await work(tx, await readCatalogue(tx, game));
    await logOperatorAct(tx, via, act, details);
    return readCatalogue(tx, game);
  });
  hub.worldChanged();
  return catalogue;
}

export function describeAvailability(catalogue: PackCatalogue): Availability {
  const ranges: Availability['ranges'] = [];
  let count = 0;
  for (const key of [...catalogue.game.cards.keys()].sort()) {
    const number = Number(key);
    const available = catalogue.isAvailable(catalogue.game.cards.get(key)!);
    const overridden = catalogue.overrides.cards.has(key);
    const last = ranges.at(-1);
    if (last?.to === number - 1 && last.available === available && last.overridden === overridden)
      last.to = number;
    else ranges.push({ from: number, to: number, available, overridden });
    if (available) count++;
  }
  return { cards: catalogue.game.cards.size, available: count, ranges };
}

function applied(
  { game, overrides }: PackCatalogue,
  changes: AvailabilityChange[],
): Map<CardNumber, boolean> {
  const cards = new Map(overrides.cards);
  const numbers = Array.from(game.cards.keys(), (key) => ({ key, number: Number(key) }));
  for (const { from, to, available } of changes) {
    const inRange = numbers.filter(({ number }) => number >= from && number <= to);
    if (inRange.length === 0) throw refusal('bad-request', `The game has no card from ${from} to ${to}.`);
    for (const { key } of inRange) {
      if (available === null) cards.delete(key);
      else cards.set(key, available);
    }
  }
  return cards;
}

export async function setAvailability(
  operator: Operator,
  changes: AvailabilityChange[],
): Promise<Availability> {
  const catalogue = await changeOverrides(operator, 'availability.set', { changes }, async (tx, before) => {
    const old = before.overrides.cards;
    const cards = applied(before, changes);
    const outdated = [...old.keys()].filter((card) => cards.get(card) !== old.get(card));
    await tx.run`delete from card_availability where card in ${listOf(tx, outdated)}`;
    for (const some of inChunks([...cards].filter(([card, available]) => available !== old.get(card)))) {
      const rows = some.map(([card, available]) => ({ card, available: Number(available) }));
      await tx.run`insert into ${rowsOf('card_availability', ...rows)}`;
    }
  });
  return describeAvailability(catalogue);
}

export async function resetAvailability(operator: Operator): Promise<Availability> {
  return describeAvailability(
    await changeOverrides(operator, 'availability.reset', {}, (tx) => tx.run`delete from card_availability`),
  );
}

/** What these changes would do to each pack. Nothing is saved. */
export async function previewAvailability(
  catalogue: PackCatalogue,
  changes: AvailabilityChange[],
): Promise<AvailabilityPreview> {
  const next = new PackCatalogue(catalogue.game, {
    ...catalogue.overrides,
    cards: applied(catalogue, changes),
  });
  const switched = [...catalogue.game.cards.values()].filter(
    (card) => catalogue.isAvailable(card) !== next.isAvailable(card),
  ).length;
  const packs: AvailabilityPreview['packs'] = [];
  for (const type of catalogue.types.values()) {
    const before = ratesOf(catalogue, type);
    // Players' commands get their turn between packs.
    await yieldToOthers();
    const after = switched > 0 ? ratesOf(next, type) : before;
    await yieldToOthers();
    packs.push({
      pack: termsOf(type),
      before: before.summary,
      after: after.summary,
      moved: shareMoved(before, after),
    });
  }
  return { after: describeAvailability(next), switched, packs: packs.sort((a, b) => b.moved - a.moved) };
}

/** The total variation distance between two packs' odds. */
function shareMoved(before: Rates, after: Rates): number {
  if (before.summary.problem || after.summary.problem)
    return Number(!before.summary.problem || !after.summary.problem);
  let apart = 0;
  for (let number = Math.max(before.perPack.length, after.perPack.length) - 1; number >= 0; number--) {
    apart += Math.abs(
      (before.perPack[number] ?? 0) / before.summary.size - (after.perPack[number] ?? 0) / after.summary.size,
    );
  }
  return Math.min(1, apart / 2);
}

const NEW_ID = /^[a-z\d][a-z\d_-]{0,63}$/i;
const MAX_TYPES = 2000;

/** Packs already promised, in a battle or unopened, keep their name and starting number. */
export async function setPackType(
  operator: Operator,
  id: string,
  change: PackTypeChange,
): Promise<PackTypeInfo> {
  const catalogue = await changeOverrides(
    operator,
    'pack-type.set',
    { type: id, ...change },
    (tx, before) => {
      const { near, name, price } = change;
      const type = before.types.get(id);
      const fault = faultOf(id, type, change);
      if (fault) throw refusal('bad-request', fault);
      if (near !== undefined && !before.game.ranges.some(({ from, to }) => near >= from && near <= to)) {
        throw refusal('bad-request', `The game's numbers don't reach ${near}.`);
      }
      if (!type && before.types.size >= MAX_TYPES)
        throw refusal('too-many', `There can be ${MAX_TYPES} pack types.`);

      return tx.run`insert into pack_types (id, name, near, price_set, price)
      values (${id}, ${name ?? null}, ${near ?? null}, ${Number(price !== undefined)}, ${price ?? null})
      on conflict (id) do update
      set name = coalesce(excluded.name, pack_types.name), near = coalesce(excluded.near, pack_types.near)
        ${price === undefined ? empty : sql`, price_set = 1, price = excluded.price`}`;
    },
  );
  return catalogue.typeOf(id);
}

function faultOf(id: string, type: PackTypeInfo | undefined, change: PackTypeChange): string | undefined {
  if (Object.values(change).every((value) => value === undefined))
    return 'Give a name, a starting number or a price.';
  if (type) {
    const misfit = change.near !== undefined && type.near === undefined;
    return misfit ? `${type.name} is not a distance pack, so it has no starting number.` : undefined;
  }
  if (!NEW_ID.test(id))
    return 'The id of a new pack type is up to 64 letters, digits, dashes and underscores.';
  return change.near === undefined
    ? `There is no pack type ${id}. To add it, give its starting number.`
    : undefined;
}

/** Gives one type, or all, back to the content. A type that the operator added is removed. */
export async function resetPackTypes(operator: Operator, id?: string): Promise<PackTypeInfo[]> {
  const catalogue = await changeOverrides(operator, 'pack-type.reset', { type: id }, (tx, before) => {
    const only = id === undefined ? empty : sql`where id = ${before.typeOf(id).type}`;
    return tx.run`delete from pack_types ${only}`;
  });
  return [...catalogue.types.values()];
}
