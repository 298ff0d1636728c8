import { CardmillError, type Problem } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import type { Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import type { Card, CardList, Printing } from '../card.ts';
import { NORMAL, padNumber } from './cells.ts';
import { type Entry, readEntries } from './entries.ts';
import { inIdOrder, madeUpId, separateIds } from './ids.ts';
import { groupPrintings, nameKey, traits } from './printings.ts';

/** The card list in a table with a row for each card or for each printing. */
export function listOfTable(table: Table, defaultSet: string | undefined): CardList {
  const { file } = table;
  const { entries, columns, warnings } = readEntries(table, defaultSet);
  const { number } = columns;
  const fiveDigits = number !== undefined && table.rows.some(({ cells }) => /^\d{5}$/.test(cells[number]!));
  const repeats: Entry[] = [];
  const made = groupPrintings(entries, columns, fiveDigits).map((rows) => ({
    card: cardOf(rows, repeats),
    row: rows[0]!,
  }));
  const unnumbered = made.filter(({ row }) => !row.number.plain && !row.id);
  separateIds(unnumbered.map(({ card, row }) => [card, `${nameKey(row)}\n${traits(row)}`]));
  refuseSharedIds(made, file);

  const warn = (rows: { line: number }[], code: string, what: string, cure: string) => {
    if (rows.length === 0) return;
    const line = rows.reduce((first, row) => Math.min(first, row.line), Infinity);
    const more = rows.length > 1 ? ` (and ${rows.length - 1} more like it)` : '';
    warnings.push({ code, file, line, message: what + more, cure });
  };
  warn(
    repeats,
    'repeated-row',
    'this printing is listed twice and counts once',
    'For more copies, add a count column',
  );
  if (columns.name !== undefined) {
    warn(
      entries.filter(({ name, available }) => available && !name),
      'no-name',
      'this card has no name, so it goes by its number',
      'Name it, or delete the row',
    );
  }
  if (number === undefined) {
    const named =
      table.notes?.filter(({ cells }) => /^[\w\s,'-]+$/.test(cells[columns.name ?? -1] ?? '')) ?? [];
    warn(
      named,
      'note-skipped',
      'this line is taken for a note, not a card',
      'If it is a card, fill in its other cells',
    );
  }
  const lacking = made.map(({ row }) => row).filter(({ variant }) => variant && variant !== NORMAL);
  if (lacking.length < made.length) {
    warn(
      lacking,
      'no-normal-printing',
      'this card has no Normal row, so its lowest number stands in',
      'Check that its name, subtitle and type match its Normal row',
    );
  }
  if (unnumbered.length < made.length && number !== undefined) {
    warn(
      unnumbered.map(({ row }) => row),
      'no-number',
      'this card has no number, so its id comes from its name',
      'Give it a number, or delete the row if it is not a card',
    );
  }
  const sets = new Set(entries.map(({ set }) => set));
  const [set] = sets.size === 1 ? sets : [];
  return {
    cards: inIdOrder(made.map(({ card }) => card)),
    ...(set && { set }),
    ...(file && { file }),
    warnings,
  };
}

function cardOf(rows: Entry[], repeats: Entry[]): Card {
  const first = rows[0]!;
  const { set, subtitle, type, rarity } = first;
  const number = padNumber(first.number.plain, set);
  const printings: Printing[] = [];
  const seen = new Set<string>();
  let count = first.count;
  for (const row of rows) {
    const printing = printingOf(row, first);
    const key = `${printing.variant}\n${printing.number}`;
    if (!seen.has(key)) printings.push(printing);
    // Without numbers, as in a cube, a card is listed once for each copy.
    else if (printing.variant === NORMAL && (!number || row.count !== undefined))
      count = (count ?? 1) + (row.count ?? 1);
    else repeats.push(row);
    seen.add(key);
  }
  const id = idOf(first, number);
  const card: Card = {
    id,
    name: first.name || `Card ${id}`,
    aspects: [...first.aspects],
    available: first.available || (first.count === 0 && count !== 0),
    extra: first.extra,
    printings,
  };
  if (subtitle) card.subtitle = subtitle;
  if (set) card.set = set;
  if (number) card.number = number;
  if (type) card.type = type;
  if (rarity) card.rarity = rarity;
  if (count !== undefined) card.count = count;
  return card;
}

function printingOf(row: Entry, first: Entry): Printing {
  const { plain, foil } = row.number;
  const isBase = row.variant ? row.variant === NORMAL : plain === first.number.plain;
  const variant = isBase ? (foil ? 'Foil' : NORMAL) : row.variant;
  const printing: Printing = { extra: row.extra };
  if (variant) printing.variant = variant;
  if (plain) printing.number = padNumber(plain, row.set) + (foil ? 'F' : '');
  return printing;
}

function idOf({ id, set, name, subtitle, extra }: Entry, number: string): string {
  if (number) return set ? `${set}_${number}` : number;
  if (!id) return madeUpId(set, name, subtitle);
  // One player has a card for each kind, year and side.
  const parts = extra.kind ? [extra.kind.toLowerCase(), extra.year, extra.side] : [];
  return [id, ...parts.filter((part) => part && part !== 'all' && !id.split(/[-_:/ ]/).includes(part))].join(
    '-',
  );
}

function refuseSharedIds(made: { card: Card; row: Entry }[], file: string | undefined): void {
  const problems: Problem[] = [];
  for (const [id, twins] of groupBy(made, ({ card }) => card.id)) {
    if (twins.length === 1) continue;
    const [first, second] = twins.sort((a, b) => a.row.line - b.row.line);
    problems.push({
      code: 'shared-id',
      file,
      line: second!.row.line,
      message: `${quote(second!.card.name)} has the id ${quote(id)}, as has ${quote(first!.card.name)} on line ${first!.row.line}, but the rows differ`,
      cure: 'Give each card its own number, or make the rows agree if they are one card',
    });
  }
  if (problems.length > 0) throw new CardmillError(problems.sort((a, b) => a.line! - b.line!));
}
