import { CardmillError } from '../../../core/errors.ts';
import { type Document, documentOfJson, isRecord } from '../../../tables/json.ts';
import { checkLimit } from '../../../tables/limits.ts';
import { quote, splitLines } from '../../../tables/text.ts';
import { fold } from '../cells.ts';

export interface Line {
  line: number;
  text: string;
}

export interface SheetSection {
  name: string;
  line: number;
  /** From a header such as `[Common(10)]`. */
  count?: number;
  /** From a header such as `[Common {"collation": "printRun"}]`. */
  options?: Document;
  lines: Line[];
}

export interface Sections {
  settings?: Document;
  customCards?: Document;
  sheets: SheetSection[];
}

const MAX_LINE_LENGTH = 1000;

const JSON_SECTIONS = new Map<string, 'settings' | 'customCards'>([
  ['settings', 'settings'],
  ['customcards', 'customCards'],
]);

/** Cuts a Draftmancer list at its headers. A list without any is one sheet. */
export function splitSections(text: string, file: string | undefined): Sections {
  const lines = splitLines(text, file).map((line) => line.trim());
  const sections: Sections = { sheets: [] };
  const names = new Set<string>();
  const fail = (line: number, message: string, cure: string) =>
    new CardmillError({ code: 'bad-list', file, line, message, cure });
  let sheet: SheetSection | undefined;
  let cardLines = 0;
  // A custom card's whole name may be in brackets, like a header.
  let customNames = new Set<unknown>();
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    const content = withoutComment(lines[at]!);
    if (!content) continue;
    if (content.length > MAX_LINE_LENGTH) {
      throw fail(line, `this line is longer than ${MAX_LINE_LENGTH} characters`, 'List one card a line');
    }
    const header = customNames.has(content) ? undefined : readHeader(content, line, file);
    if (!header) {
      if (!sheet && names.size > 0)
        throw fail(line, `${quote(content)} is on no sheet`, 'Put a header such as [Main] above it');
      if (!sheet) sections.sheets.push({ name: 'default', line, lines: [] });
      sheet ??= sections.sheets[0]!;
      sheet.lines.push({ line, text: content });
      checkLimit('rows', ++cardLines, file);
      continue;
    }
    if (sheet && names.size === 0) {
      throw fail(
        sheet.line,
        `${quote(sheet.lines[0]!.text)} is above the first header`,
        'Move it under one, or start it with #',
      );
    }
    const special = JSON_SECTIONS.get(fold(header.name).replaceAll(' ', ''));
    if (names.has(special ?? header.name))
      throw fail(line, `[${header.name}] comes twice`, 'Join the two, or rename one');
    names.add(special ?? header.name);
    sheet = special ? undefined : header;
    if (special) {
      const end = endOfJson(lines, at + 1);
      const json = lines.slice(at + 1, end).map((inner) => (inner.startsWith('#') ? '' : inner));
      sections[special] = documentOfJson(json.join('\n'), { file, line: line + 1 });
      customNames = new Set([sections.customCards?.value].flat().map((card) => isRecord(card) && card.name));
      at = end - 1;
    } else sections.sheets.push(header);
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
