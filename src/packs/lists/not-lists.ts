/** Recognises files and lines that are not cards, so that they are refused with advice and never dealt. */
import { CardmillError } from '../../core/errors.ts';
import { quote } from '../../tables/text.ts';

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

type Kind = [signature: RegExp, what: string, cure?: string];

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

/** What a line is, where it can't be a card's name. */
const OTHER_LINES: Kind[] = [
  [
    /^(?:https?:\/\/|www\.)\S+$|\shttps?:\/\//i,
    'a web address',
    "Open the list on that site, and use the site's export as CSV or plain text",
  ],
  [/^<[/!?a-z].*>|<\/\w+>/i, 'markup'],
  [/^[\w.-]+\s*=|^(?:- )?[a-z_][\w-]*:(?:\s|$)|^"[\w -]+"\s*:/, 'a setting'],
  [/[;{]$|^[\])}]+,?$|\w\(.*\)|=>|^(?:import|export|from|def|const|let|return|print|echo) /, 'program code'],
  [/^\[?\d{4}-\d\d-\d\d|^\[?\d\d:\d\d:\d\d/, 'a log'],
  [/^\S+\.(?:png|jpe?g|webp|gif|pdf|txt|csv|json|xlsx?|[jt]s)$|^(?:[a-z]:\\|\.{0,2}\/)\w/i, 'a file name'],
  [/^\S+@\S+\.\w+$/, 'an e-mail address'],
  [/^(?=.*\d)[\w+/=-]{30,}$/, 'a code or an id'],
  [/^[^\p{L}_]*$/u, 'figures or punctuation'],
];

/** Names capitalise their main words, and sentences don't. */
function isSentence(text: string): boolean {
  const words = text.split(/\s+/);
  const mainWords = words.filter((word) => /^\p{L}{4}/u.test(word));
  const isLowerCase = mainWords.filter((word) => /^\p{Ll}/u.test(word)).length > mainWords.length / 2;
  return text.length > 200 || (isLowerCase && words.length >= (/[.!?]$/.test(text) ? 4 : 8));
}

/** What a line looks like, unless that is a name. */
export function describeNonName(text: string): { what: string; cure?: string | undefined } | undefined {
  const [, what, cure] = OTHER_LINES.find(([signature]) => signature.test(text)) ?? [];
  return what ? { what, cure } : isSentence(text) ? { what: 'ordinary prose' } : undefined;
}

function refuseKnown(kinds: Kind[], text: string, file: string | undefined): void {
  const start = text.slice(0, 1 << 14).trimStart();
  const [, what, cure = EXPORT_CURE] = kinds.find(([signature]) => signature.test(start)) ?? [];
  if (what) throw notAList(what, cure, { file });
}

export function refuseOtherMarkup(text: string, file: string | undefined): void {
  refuseKnown(OTHER_MARKUP, text.slice(0, 1000), file);
}

/** The share of lines that can't be names at which a file is no list at all. */
const MAX_OTHER_SHARE = 0.3;

/** Refuses a known kind of file; and, unless it has a table's header, text in which many lines can't be names. */
export function refuseOtherText(text: string, file: string | undefined, hasHeader: boolean): void {
  refuseKnown(OTHER_TEXT, text, file);
  if (hasHeader || /^\[metadata\]/im.test(text.slice(0, 1000))) return;
  const lines = text
    .slice(0, 1 << 16)
    .split('\n', 500)
    .map((written, at) => ({ line: at + 1, text: written.trim().slice(0, 300) }))
    // Comments, rules, section headers and rows of cells say nothing either way.
    .filter(({ text }) => !/^(?:$|#|\/\/|[-=~*]{3,}$|\[.*\]$|LAYOUT )|[,\t]\S.*[,\t]|;\S/.test(text));
  const others = lines.flatMap((line) => {
    const kind =
      /^\d+$|^\d+x? +\D|^[\p{L} ]+:$/u.test(line.text) && !isSentence(line.text)
        ? undefined
        : describeNonName(line.text);
    return kind ? [{ ...line, ...kind }] : [];
  });
  if (others.length <= MAX_OTHER_SHARE * lines.length) return;
  const { what, cure = EXPORT_CURE, line, text: first } = others[0]!;
  throw notAList(`${what} (${quote(first)})`, cure, { file, line });
}
