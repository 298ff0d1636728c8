/** The sections of a Draftmancer list: settings, custom cards, layouts and sheets. */
import { CardmillError } from '../../../core/errors.ts';
import { type Document, documentOfJson, isRecord } from '../../../tables/json.ts';
import { checkLimit } from '../../../tables/limits.ts';
import { quote, splitLines } from '../../../tables/text.ts';
import type { SheetEntry } from '../card-lines.ts';
import { fold } from '../cells.ts';
import { checkLineLength, type TextLine } from '../list-file.ts';

export interface SheetSection {
  name: string;
  line: number;
  /** From a header such as `[Common(10)]`. */
  count?: number;
  /** From a header such as `[Common {"collation": "printRun"}]`. */
  options?: Document;
  lines: TextLine[];
}

/** A sheet whose lines have been read. */
export interface Sheet extends SheetSection {
  entries: SheetEntry[];
}

export interface Sections {
  settings?: Document;
  customCards: Document[];
  /** The older way to give layouts, a section of its own. */
  layouts?: SheetSection;
  sheets: SheetSection[];
}

const JSON_SECTIONS = new Map<string, 'settings' | 'customCards'>([
  ['settings', 'settings'],
  ['customcards', 'customCards'],
]);

/** Cuts a Draftmancer list at its headers. */
export function splitSections(text: string, file: string | undefined): Sections {
  const lines = splitLines(text, file).map((line) => line.trim());
  const sections: Sections = { customCards: [], sheets: [] };
  const names = new Set<string>();
  const fail = (line: number, message: string, cure: string) =>
    new CardmillError({ code: 'bad-list', file, line, message, cure });
  let sheet: SheetSection | undefined;
  let cardLines = 0;
  // A custom card's whole name may be in brackets, like a header.
  const customNames = new Set<unknown>();
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    const content = withoutComment(lines[at]!);
    if (!content) continue;
    checkLineLength({ line, text: content }, file);
    const header = customNames.has(content) ? undefined : readHeader(content, line, file);
    if (!header) {
      if (!sheet)
        throw fail(
          line,
          `${quote(content)} is on no sheet`,
          'Put a header such as [Main] above it, or start it with #',
        );
      sheet.lines.push({ line, text: content });
      checkLimit('rows', ++cardLines, file);
      continue;
    }
    const special = JSON_SECTIONS.get(fold(header.name).replaceAll(' ', ''));
    if (special !== 'customCards' && names.has(special ?? header.name))
      throw fail(line, `[${header.name}] comes twice`, 'Join the two, or rename one');
    names.add(special ?? header.name);
    sheet = special ? undefined : header;
    if (special) {
      const end = endOfJson(lines, at + 1);
      const json = lines.slice(at + 1, end).map((inner) => (inner.startsWith('#') ? '' : inner));
      const document = documentOfJson(json.join('\n'), { file, line: line + 1 });
      if (special === 'settings') sections.settings = document;
      else sections.customCards.push(document);
      for (const card of [document.value].flat()) if (isRecord(card)) customNames.add(card.name);
      at = end - 1;
    } else if (fold(header.name) === 'layouts') sections.layouts = header;
    else sections.sheets.push(header);
  }
  return sections;
}

function withoutComment(line: string): string {
  const comment = line.search(/^#|\s#\s/);
  return comment < 0 ? line : line.slice(0, comment).trimEnd();
}

function readHeader(text: string, line: number, file: string | undefined): SheetSection | undefined {
  if (!text.startsWith('[') || !text.endsWith(']')) return undefined;
  const brace = text.indexOf('{');
  const title = text.slice(1, brace < 0 ? -1 : brace).trim();
  if (!title || /[[\]]/.test(title)) return undefined;
  const count = /\( ?(\d+) ?\)$/.exec(title);
  return {
    name: title.slice(0, count?.index).trim() || title,
    line,
    ...(count && { count: Number(count[1]) }),
    ...(brace >= 0 && { options: documentOfJson(text.slice(brace, -1), { file, line }) }),
    lines: [],
  };
}

/** The line after the one that closes the JSON's brackets; or the next header, if they are left open. */
function endOfJson(lines: string[], start: number): number {
  let depth = 0;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at]!;
    if (/^\[\s*[a-z].*\]$/i.test(line)) return at;
    if (!line || /^(?:#|\/\/)/.test(line)) continue;
    let quoted = false;
    for (let column = 0; column < line.length; column++) {
      const char = line[column]!;
      if (char === '\\') column++;
      else if (char === '"') quoted = !quoted;
      else if (!quoted) depth += Number('[{'.includes(char)) - Number(']}'.includes(char));
    }
    if (depth <= 0) return at + 1;
  }
  return lines.length;
}
