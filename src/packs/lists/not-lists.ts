/** Recognises known kinds of file that are not card lists, so that they are refused with advice and never dealt. */
import { CardmillError } from '../../core/errors.ts';

export const EXPORT_CURE = 'Export the cards as CSV, or as plain text with one name a line';

export function notAList(
  what: string,
  cure: string,
  place: { file: string | undefined; line?: number },
): CardmillError {
  return new CardmillError({
    code: 'not-a-list',
    ...place,
    message: `this looks like ${what}, not a card list`,
    cure,
  });
}

export type Kind = [signature: RegExp, what: string, cure?: string];

const OTHER_MARKUP: Kind[] = [
  [/<Workbook[\s>]/, 'a spreadsheet saved as Excel 2003 XML', 'Save it as .xlsx or CSV'],
  [/<office:document/, 'a flat OpenDocument file', 'Save it as .xlsx or CSV'],
  [
    /<!doctype html|<html[\s>]/i,
    'a web page',
    "Use the site's own export, as CSV or plain text, rather than saving the page",
  ],
  [/<svg[\s>]/, 'an SVG picture', 'Check the file name'],
];

const OTHER_TEXT: Kind[] = [
  [
    /^version: *\d+\s*$/m,
    'a recipe or another YAML document',
    'Name the list first, and a recipe after it as an option',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Fetch the file itself with git lfs pull'],
  [/^\{\\rtf/, 'rich text (RTF)', 'Save it as plain text'],
  [/^mse[ _]version:/m, 'a Magic Set Editor set', 'Export it from there for Cockatrice or Draftmancer'],
  [/^#main\s*\n\d{4,}\s*$/m, 'a Yu-Gi-Oh! deck (.ydk), which has passcodes and no names'],
  [/^Pack \d+ pick \d+:/im, 'the log of a draft', 'Export the pool or the cube as a deck'],
  [
    /^\[metadata\][\s\S]*^Code=[\s\S]*^\[cards\]/im,
    'a Forge edition file',
    "Give the set's MTGJSON file, or save its cards as a .dck deck",
  ],
  [/^(?:CREATE TABLE|INSERT INTO) /m, 'an SQL dump', 'Export the table of cards as CSV'],
  [/^\\document(?:class|style)/m, 'a LaTeX document'],
  [/^#!\//, 'a script'],
  [/^BEGIN:V(?:CARD|CALENDAR)/, 'a file of contacts or appointments'],
];

function refuseKnown(kinds: Kind[], text: string, file: string | undefined): void {
  const start = text.slice(0, 1 << 14).trimStart();
  const [, what, cure = EXPORT_CURE] = kinds.find(([signature]) => signature.test(start)) ?? [];
  if (what) throw notAList(what, cure, { file });
}

export function refuseOtherMarkup(text: string, file: string | undefined): void {
  refuseKnown(OTHER_MARKUP, text.slice(0, 1000), file);
}

export function refuseOtherText(text: string, file: string | undefined): void {
  refuseKnown(OTHER_TEXT, text, file);
}
