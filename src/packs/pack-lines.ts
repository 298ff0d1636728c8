/** Packs as lines of text. Packs share their card objects, so each card is written out only once. */
import { csvLine } from '../tables/csv.ts';
import type { Card } from './card.ts';
import type { DealtCard, Pack } from './pack.ts';

interface FormatOptions {
  /** Add all that the list says of each card. */
  details?: boolean | undefined;
}

function memoised(write: (card: DealtCard) => string): (card: DealtCard) => string {
  const written = new Map<DealtCard, string>();
  return (card) => written.get(card) ?? written.set(card, write(card)).get(card)!;
}

function detailsOf({ card, printing }: DealtCard) {
  const { subtitle, set, type, rarity, aspects, pips } = card;
  const extra = { ...card.extra, ...printing.extra };
  return { subtitle, set, number: printing.number ?? card.number, type, rarity, aspects, pips, extra };
}

/** A pack a line. */
export function* jsonLines(packs: Iterable<Pack>, { details }: FormatOptions = {}): Generator<string> {
  const write = memoised((card) => JSON.stringify(details ? { ...card, ...detailsOf(card) } : card));
  for (const { run, pack, round, layout, cards } of packs) {
    const shape =
      (round === undefined ? '' : `"round":${round},`) +
      (layout === undefined ? '' : `"layout":${JSON.stringify(layout)},`);
    yield `{"run":${run},"pack":${pack},${shape}"cards":[${cards.map(write).join(',')}]}`;
  }
}

/** A header, then a card a line. */
export function* csvLines(
  packs: Iterable<Pack>,
  list: readonly Card[],
  { details }: FormatOptions = {},
): Generator<string> {
  const rows = details ? list.flatMap((card) => [card, ...card.printings]) : [];
  const extras = [...new Set(rows.flatMap((row) => Object.keys(row.extra)))];
  const more = details ? ['subtitle', 'set', 'number', 'type', 'aspects', ...extras] : [];
  yield csvLine(['run', 'pack', 'position', 'id', 'name', 'slot', 'source', 'variant', 'rarity', ...more]);

  const write = memoised((dealt) => {
    const { subtitle, set, number, type, rarity, aspects, pips = aspects, extra } = detailsOf(dealt);
    const cells = [dealt.id, dealt.name, dealt.slot, dealt.source, dealt.variant, rarity];
    if (details) {
      cells.push(subtitle, set, number, type, pips.join('|'));
      cells.push(...extras.map((key) => (Object.hasOwn(extra, key) ? extra[key] : '')));
    }
    return csvLine(cells.map((cell) => cell ?? ''));
  });
  for (const { run, pack, cards } of packs) {
    for (const [at, card] of cards.entries()) yield `${run},${pack},${at + 1},${write(card)}`;
  }
}
