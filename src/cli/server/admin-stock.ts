import type { Command } from 'commander';
import { cardNumber } from '../../game/card-number.ts';
import { type Availability, type AvailabilityPreview, packTypeSchema } from '../../protocol/operator.ts';
import type { OddsSummary } from '../../protocol/world.ts';
import { withDesk } from '../../server/admin/desk.ts';
import {
  describeAvailability,
  previewAvailability,
  setAvailability,
} from '../../server/operator/availability.ts';
import { resetPackTypes, setPackType } from '../../server/operator/pack-types.ts';
import { observedPulls } from '../../server/operator/pulls.ts';
import { check } from '../../server/refusal.ts';
import { tableLines } from '../table.ts';
import { show } from './admin-output.ts';
import { cardRanges } from './card-ranges.ts';
import { placesOf } from './places.ts';

function availabilityLines({ cards, available, ranges }: Availability): string[] {
  const rows = ranges.map((range) => [
    cardNumber(range.from),
    cardNumber(range.to),
    range.available ? 'yes' : 'no',
    range.overridden ? 'operator' : 'content',
  ]);
  return [
    ...tableLines(['From', 'To', 'Available', 'Set by'], rows),
    '',
    `${available} of ${cards} cards are available.`,
  ];
}

function previewLines({ switched, packs }: AvailabilityPreview): string[] {
  const near = ({ distance, possible }: OddsSummary) => distance?.within ?? possible;
  const rows = packs
    .filter(({ moved }) => moved >= 0.0005)
    .map(({ pack, before, after, moved }) => [
      pack.type,
      `${(moved * 100).toFixed(1)}%`,
      near(before),
      near(after),
      after.problem ?? after.warnings.join(' '),
    ]);
  const summary = `${switched} cards would be switched; ${packs.length - rows.length} pack types would barely change. Nothing was saved.`;
  return [
    ...tableLines(['Pack type', 'Odds moved', 'Cards in reach', 'After', 'Warning'], rows),
    '',
    summary,
  ];
}

export function availability(
  command: Command,
  setting?: 'on' | 'off' | 'reset',
  cards?: string,
): Promise<void> {
  if (setting && setting !== 'reset' && !cards)
    command.error('error: name the cards, such as 1-200,00417, or all.');
  const available = setting === 'reset' ? null : setting === 'on';
  const changes = cardRanges(command, cards ?? 'all').map(({ from, to }) => ({ from, to, available }));
  return withDesk(placesOf(command), async (desk) => {
    const stock = await desk.stock.current(desk.store.db);
    if (setting && command.opts().preview) {
      const preview = await previewAvailability(stock, changes);
      return show(command, preview, previewLines(preview));
    }
    const result = setting ? await setAvailability(desk, changes) : describeAvailability(stock);
    return show(command, result, availabilityLines(result));
  });
}

export async function packs(command: Command, type?: string): Promise<void> {
  const { name, near, price, reset } = command.opts();
  const changing = [name, near, price].some((value) => value !== undefined);
  if (changing && (!type || reset))
    command.error('error: --name, --near and --price need a pack type, and no --reset.');
  const change = check(packTypeSchema, { name, near, price: price === false ? null : price });
  const packs = await withDesk(placesOf(command), async (desk) => {
    if (changing) return [await setPackType(desk, type!, change)];
    if (reset) return (await resetPackTypes(desk, type)).filter((pack) => pack.type === (type ?? pack.type));
    const stock = await desk.stock.current(desk.store.db);
    return type ? [stock.typeOf(type)] : [...stock.types.values()];
  });
  const rows = packs.map((pack) => [
    pack.type,
    pack.name,
    pack.near ? cardNumber(pack.near) : '',
    pack.price ?? '',
    pack.overridden ? 'operator' : 'content',
  ]);
  await show(
    command,
    { packs },
    rows.length > 0 ? tableLines(['Type', 'Name', 'Near', 'Price', 'Set by'], rows) : ['Removed.'],
  );
}

export async function pulls(command: Command, type?: string): Promise<void> {
  const result = await withDesk(placesOf(command), async ({ store: { db }, stock }) =>
    observedPulls(db, await stock.current(db), type),
  );
  const rows = result.groups.map(({ label, observed, expected }) => [label, observed, expected.toFixed(1)]);
  const verdict = result.pValue === null ? 'Too few to test.' : `p = ${result.pValue.toPrecision(2)}.`;
  const summary = `${result.packs} packs were opened under today's odds, and ${result.earlier} under earlier ones. ${verdict}`;
  await show(command, result, [...tableLines(['Cards', 'Dealt', 'Expected'], rows), '', summary]);
}
