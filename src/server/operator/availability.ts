import { setImmediate as breathe } from 'node:timers/promises';
import type { CardNumber } from '../../game/model.ts';
import type { Availability, AvailabilityChange, AvailabilityPreview } from '../../protocol/operator.ts';
import { refusal } from '../refusal.ts';
import { inChunks } from '../store/kysely.ts';
import { type Rates, ratesOf } from '../world/odds.ts';
import { Stock, termsOf } from '../world/stock.ts';
import type { Desk } from './acts.ts';
import { changeOverrides } from './overrides.ts';

export function describeAvailability(stock: Stock): Availability {
  const ranges: Availability['ranges'] = [];
  let count = 0;
  for (const key of [...stock.game.cards.keys()].sort()) {
    const number = Number(key);
    const available = stock.isAvailable(stock.game.cards.get(key)!);
    const overridden = stock.overrides.cards.has(key);
    const last = ranges.at(-1);
    if (last?.to === number - 1 && last.available === available && last.overridden === overridden)
      last.to = number;
    else ranges.push({ from: number, to: number, available, overridden });
    if (available) count++;
  }
  return { cards: stock.game.cards.size, available: count, ranges };
}

function applied({ game, overrides }: Stock, changes: AvailabilityChange[]): Map<CardNumber, boolean> {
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

export async function setAvailability(desk: Desk, changes: AvailabilityChange[]): Promise<Availability> {
  const stock = await changeOverrides(desk, 'availability.set', { changes }, async (tx, before) => {
    const old = before.overrides.cards;
    const cards = applied(before, changes);
    for (const some of inChunks([...old.keys()].filter((card) => cards.get(card) !== old.get(card)))) {
      await tx.deleteFrom('card_availability').where('card', 'in', some).execute();
    }
    for (const some of inChunks([...cards].filter(([card, available]) => available !== old.get(card)))) {
      await tx
        .insertInto('card_availability')
        .values(some.map(([card, available]) => ({ card, available: Number(available) })))
        .execute();
    }
  });
  return describeAvailability(stock);
}

export async function resetAvailability(desk: Desk): Promise<Availability> {
  return describeAvailability(
    await changeOverrides(desk, 'availability.reset', {}, (tx) =>
      tx.deleteFrom('card_availability').execute(),
    ),
  );
}

/** What these changes would do to each pack. Nothing is saved. */
export async function previewAvailability(
  stock: Stock,
  changes: AvailabilityChange[],
): Promise<AvailabilityPreview> {
  const next = new Stock(stock.game, { ...stock.overrides, cards: applied(stock, changes) });
  const switched = [...stock.game.cards.values()].filter(
    (card) => stock.isAvailable(card) !== next.isAvailable(card),
  ).length;
  const packs: AvailabilityPreview['packs'] = [];
  for (const type of stock.types.values()) {
    const before = ratesOf(stock, type);
    // Players' commands get their turn between packs.
    await breathe();
    const after = switched > 0 ? ratesOf(next, type) : before;
    await breathe();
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
