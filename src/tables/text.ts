/** Turns the bytes of a file into text with plain line breaks, and refuses files that are not text. */
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { CardmillError } from '../core/errors.ts';
import { checkLimit } from './limits.ts';

const NOT_TEXT: [start: string, what: string, cure: string][] = [
  [
    '\xd0\xcf\x11\xe0',
    'an old .xls workbook, or one with a password',
    'Save it as .xlsx or CSV, with no password',
  ],
  ['PK\x03\x04', 'a workbook or a zip archive', 'Give the file as plain text'],
  ['\x1f\x8b', 'a gzip archive', 'Unpack it first'],
  ['%PDF-', 'a PDF', 'Give the data that it was made from'],
  ['\x89PNG', 'a picture', 'Check the file name'],
  ['\xff\xd8\xff', 'a picture', 'Check the file name'],
];

export function startsWithBytes(bytes: Uint8Array, start: string): boolean {
  return [...start].every((char, at) => bytes[at] === char.charCodeAt(0));
}

/** Text as people save it (UTF-8, UTF-16 or Windows-1252), with no byte-order mark and `\n` ending each line. */
export function decodeText(input: string | Uint8Array, file?: string): string {
  checkLimit('bytes', input.length, file);
  const text = typeof input === 'string' ? input : decodeBytes(input, file);
  const lines = text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text;
  // Files joined end to end keep a mark at each join, and fixed-width exports pad with zero bytes.
  const clean = lines.replaceAll('\ufeff', '').replaceAll('\0', '');
  if (text.includes('\0') && /[^\t\n -\uffff]/.test(clean))
    throw notText(file, 'binary data', 'Save it as UTF-8');
  return withoutFence(clean);
}

/** Text copied from a chat or a web page may keep its Markdown fence. Lines keep their numbers. */
function withoutFence(text: string): string {
  const [trimmed, opening] = [text.trimEnd(), /^\s*```\w*(?=\n)/.exec(text)?.[0]];
  if (!opening || !trimmed.endsWith('\n```')) return text;
  return opening.replace(/.+/g, '') + trimmed.slice(opening.length, -3);
}

function decodeBytes(bytes: Uint8Array, file: string | undefined): string {
  const binary = NOT_TEXT.find(([start]) => startsWithBytes(bytes, start));
  if (binary) throw notText(file, binary[1], binary[2]);
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return decodeLineByLine(bytes);
  }
}

/** A line pasted in from another program must not spoil the accents of the rest. */
function decodeLineByLine(bytes: Uint8Array): string {
  const legacyLines = windows1252toString(bytes).replace(/^ï»¿/, '').split('\n');
  return new TextDecoder()
    .decode(bytes)
    .split('\n')
    .map((line, at) => (line.includes('\ufffd') ? legacyLines[at] : line))
    .join('\n');
}

function utf16Order(bytes: Uint8Array): string | undefined {
  if (startsWithBytes(bytes, '\xff\xfe')) return 'utf-16le';
  if (startsWithBytes(bytes, '\xfe\xff')) return 'utf-16be';
  // With no mark, separators and digits give it away: every other byte of theirs is zero.
  let [even, odd] = [0, 0];
  const pairs = Math.min(bytes.length >> 1, 256);
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[2 * pair] === 0) even++;
    if (bytes[2 * pair + 1] === 0) odd++;
  }
  if (Math.abs(odd - even) <= pairs / 8) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function notText(file: string | undefined, what: string, cure: string): CardmillError {
  return new CardmillError({ code: 'not-text', file, message: `this is ${what}, not text`, cure });
}

export function countOf(char: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(char); at >= 0; at = text.indexOf(char, at + 1)) count++;
  return count;
}

export function countLineBreaks(text: string): number {
  return countOf('\n', text);
}

export function splitLines(text: string, file: string | undefined): string[] {
  checkLimit('lines', countLineBreaks(text), file);
  return text.split('\n');
}

/** Users' text in a message: quoted, and cut short if it is long. */
export function quote(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}…` : text}"`;
}
