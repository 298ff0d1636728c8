import { CardmillError } from '../../core/errors.ts';
import { findColumns } from '../../tables/header.ts';
import type { Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import { isBlank, parseBoolean, parseWholeNumber } from '../../tables/values.ts';
import { NORMAL, readVariant } from '../lists/cells.ts';
import { cardColumns, cardsInCell, withHeader } from './pack-rows.ts';
import type { SeenCard, SeenPack } from './tally.ts';
import type { CardNamer } from './typed-cards.ts';

const SYNONYMS = {
  run: ['run', 'box', 'box number', 'case'],
  pack: ['pack', 'pack number', 'pack no', 'pack #', 'booster'],
  position: ['position', 'order', 'place'],
  id: ['id', 'card id', 'uuid'],
  set: ['set', 'set code'],
  number: ['number', 'card number', 'collector number', 'card no', 'card #', 'no', '#'],
  name: ['name', 'card name', 'card'],
  subtitle: [],
  layout: [],
  slot: [],
  source: ['source', 'belt', 'sheet'],
  variant: ['variant', 'variant type', 'finish'],
  foil: [],
  hyperspace: [],
  showcase: [],
};

/** Columns of yes and no that name a variant, in the order of its words. */
const TICK_BOXES = ['showcase', 'hyperspace', 'foil'] as const;

export function isPackHeader(cells: string[]): boolean {
  return findColumns(cells, SYNONYMS).pack !== undefined;
}

/** The packs of a table with a row for each card, or a row for each pack. */
export function packsOfTable(table: Table, name: CardNamer): SeenPack[] {
  const { file, header, headerLine, rows } = withHeader(table);
  const columns = findColumns(header, SYNONYMS);
  const spread = cardColumns(header, columns);
  const isRowACard = (columns.id ?? columns.number ?? columns.name) !== undefined;
  if (isRowACard ? columns.pack === undefined : spread.length === 0) {
    const message = `the packs need a "pack" column and an "id", "number" or "name" column: the headings are ${header.slice(0, 12).map(quote).join(', ')}`;
    const cure = 'Write a row for each card, or a row for each pack under the headings pack,card 1,card 2,…';
    throw new CardmillError({ code: 'no-header', file, line: headerLine, message, cure });
  }
  const tellsVariants = (columns.variant ?? columns.foil) !== undefined;
  const runs = new Map<
    string,
    Map<number, { line: number; layout: string | undefined; cards: [number, SeenCard][] }>
  >();
  let [run, pack] = ['1', 0];
  for (const { line, cells } of rows) {
    const cell = (field: keyof typeof SYNONYMS) => {
      const value = cells[columns[field] ?? -1] ?? '';
      return isBlank(value) ? undefined : value;
    };
    const whole = (field: 'pack' | 'position') => {
      const value = cell(field);
      const number = value === undefined ? undefined : parseWholeNumber(value.replace(/^pack ?/i, ''));
      if (value === undefined || number !== undefined) return number;
      throw new CardmillError({
        code: 'bad-cell',
        file,
        line,
        message: `the ${field} ${quote(value)} is not a whole number`,
        cure: 'Count from 1',
      });
    };
    // People write a box's or a pack's number only on its first row.
    run = cell('run')?.normalize('NFKC') ?? run;
    pack = whole('pack') ?? (isRowACard ? Math.max(pack, 1) : pack + 1);
    const packs = runs.get(run) ?? new Map();
    const held = packs.get(pack) ?? { line, layout: cell('layout'), cards: [] };
    runs.set(run, packs.set(pack, held));
    if (!isRowACard) {
      for (const at of spread)
        for (const id of cardsInCell(cells[at]!)) held.cards.push([at, name({ id }, line)]);
      continue;
    }
    const [id, set, number, subtitle, slot, source] = (
      ['id', 'set', 'number', 'subtitle', 'slot', 'source'] as const
    ).map(cell);
    const written = cell('variant') ?? '';
    const ticked = TICK_BOXES.filter(
      (box) => parseBoolean(cell(box) ?? '') && !written.toLowerCase().includes(box),
    );
    const variant =
      ticked.length > 0
        ? readVariant([written, ...ticked].join(' '))
        : written || (tellsVariants ? NORMAL : undefined);
    held.cards.push([
      whole('position') ?? 0,
      name({ id, set, number, name: cell('name'), subtitle, slot, source, variant }, line),
    ]);
  }
  return [...runs].flatMap(([run, packs]) =>
    [...packs]
      .sort(([a], [b]) => a - b)
      .map(([pack, { line, layout, cards }]) => ({
        run: parseWholeNumber(run) ?? run,
        pack,
        line,
        layout,
        cards: cards.sort(([a], [b]) => a - b).map(([, card]) => card),
      })),
  );
}
