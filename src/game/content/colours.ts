import { cardNumber } from '../card-number.ts';
import type { DepthRange } from '../generator/theme.ts';
import type { Colour } from '../model.ts';
import type { ArtChecker } from './art.ts';
import type { Reading } from './reading.ts';
import { part, type Sources } from './sources.ts';

export function readColours(sources: Sources, art: ArtChecker): Colour[] {
  const letters = new Set<string>();
  const colours = sources.byId('colours', sources.list('colours'), ({ value, document }) => {
    if (letters.has(value.letter)) {
      sources.fault(
        part(document, 'letter'),
        'duplicate',
        `two colours have the letter ${value.letter}`,
        'Change one',
      );
    }
    letters.add(value.letter);
    art.icon(value.icon, part(document, 'icon'));
    return value;
  });
  return [...colours.values()];
}

/** In order of number, and without those at fault. */
export function readRanges({ sources, colours }: Reading): DepthRange[] {
  const known = new Map(colours.map((colour) => [colour.id, colour]));
  const ranges: DepthRange[] = [];
  for (const { value, document } of sources.list('ranges').sort((a, b) => a.value.from - b.value.from)) {
    const found = value.colours.filter((id) => sources.find(known, 'colours', id, part(document, 'colours')));
    const before = ranges.at(-1);
    const fault = (message: string, cure: string) => sources.fault(document, 'bad-range', message, cure);
    if (value.to < value.from) fault('this range ends before it starts', 'Swap "from" and "to"');
    else if (found.length === 2 && found[0] === found[1])
      fault('this range has one colour twice', 'Name it once');
    else if (before && value.from <= before.to) {
      fault(
        `this range overlaps ${cardNumber(before.from)}–${cardNumber(before.to)}`,
        'Give each number one range',
      );
    } else if (found.length === value.colours.length) ranges.push(value);
    if (ranges.at(-1) !== value) sources.markFaulty('ranges', '');
  }
  return ranges;
}
