import { type Command, InvalidArgumentError, Option } from 'commander';
import { CardmillError } from '../../core/errors.ts';
import {
  bleedOf,
  CARD_SIZES,
  cardSizeOf,
  PAPERS,
  paperOf,
  type SheetOptions,
} from '../../render/sheet-options.ts';

export interface SheetFlags
  extends Pick<SheetOptions, 'paper' | 'size' | 'bleed' | 'margin' | 'marks' | 'backOffset' | 'title'> {
  out?: string;
  format?: 'pdf' | 'svg';
  duplex?: true | SheetOptions['duplex'];
  font?: string;
  boldFont?: string;
}

function millimetres(text: string): number {
  const [, number] = /^\s*([-+]?(?:\d+[.,]?\d*|[.,]\d+))\s*(?:mm)?\s*$/i.exec(text) ?? [];
  if (!number) throw new InvalidArgumentError('Give a number of millimetres.');
  return Number(number.replace(',', '.'));
}

function offset(text: string): number[] {
  const parts = text.split(',');
  if (parts.length !== 2) throw new InvalidArgumentError('Give two numbers of millimetres, such as 0.5,-1.');
  return parts.map(millimetres);
}

/** A value that the library would refuse is bad usage, and is refused before any file is read. */
function checked<Value>(parse: (text: string) => Value, check: (value: Value) => unknown) {
  return (text: string): Value => {
    try {
      check(parse(text));
    } catch (error) {
      if (!(error instanceof CardmillError)) throw error;
      throw new InvalidArgumentError(error.message.replace(/^./, (first) => first.toUpperCase()));
    }
    return parse(text);
  };
}

export function addSheetOptions(command: Command): Command {
  const names = (sizes: object) => `${Object.keys(sizes).join(', ')}, or WxH in mm`;
  return command
    .option('-o, --out <path>', 'the file to write, or a folder for several SVGs (default: standard output)')
    .addOption(
      new Option('--format <format>', 'sheets, or single cards (default: by --out, or pdf)').choices([
        'pdf',
        'svg',
      ]),
    )
    .option('--paper <size>', names(PAPERS), checked(String, paperOf), 'a4')
    .option('--size <size>', `of a card: ${names(CARD_SIZES)}`, checked(String, cardSizeOf), 'poker')
    .option('--bleed <mm>', 'how far the design runs on past the cut', checked(millimetres, bleedOf), 0)
    .option('--margin <mm>', 'the edge of the paper that no card may enter', millimetres, 5)
    .option('--no-marks', 'leave out the crop marks')
    .addOption(
      new Option('--duplex [edge]', 'follow each sheet with its backs (default edge: long-edge)').choices([
        'long-edge',
        'short-edge',
      ]),
    )
    .option(
      '--back-offset <x,y>',
      "move the backs right and down, in mm, to correct a printer's drift",
      offset,
    )
    .option('--title <text>', 'of the document, in its margins, and on the backs of playtest cards')
    .option('--font <file>', 'a TTF or OTF to use before the built-in font')
    .option('--bold-font <file>', 'its bold');
}
