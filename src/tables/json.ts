/**
 * Reads JSON as people type it, with comments and trailing commas, and finds the line of any value in it.
 *
 *     const document = documentOfJson(text, { file });
 *     document.lineOf(['cards', 3, 'name']);
 */
import { createScanner, type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { CardmillError } from '../core/errors.ts';
import { checkLimit, LIMITS } from './limits.ts';
import { countOf, quote } from './text.ts';

/** Where a value starts, and where its members do, by key or index. */
export interface SourcePosition {
  line: number;
  members?: Map<string, SourcePosition>;
}

interface Source {
  file?: string | undefined;
  /** The line of the file on which this text starts. */
  line?: number;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON as people type it: comments and trailing commas are allowed. A key given twice is an error. */
export function parseJson(text: string, source: Source = {}): unknown {
  return parseStrictJson(text) ?? parseLooseJson(text, source);
}

/**
 * `JSON.parse` is several times quicker than the library, but gives no lines and takes a doubled key in silence.
 * So its result stands only if it is within the limits, and has as many keys as the text seems to.
 */
function parseStrictJson(text: string): unknown {
  if (text.length > LIMITS.jsonValues && countOf(',', text) + countOf('[', text) > LIMITS.jsonValues)
    return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return countKeys(value, 1) === (text.match(/"\s*:/g)?.length ?? 0) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** NaN for a value that is past a limit. */
function countKeys(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  const members = Array.isArray(value) ? value : Object.values(value);
  if (depth > LIMITS.nesting || members.length > LIMITS.rows) return Number.NaN;
  let count = members === value ? 0 : members.length;
  for (const member of members) count += countKeys(member, depth + 1);
  return count;
}

const EXPECTED: Record<string, string> = {
  ValueExpected: 'a value',
  PropertyNameExpected: 'a key in double quotes',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma or a closing bracket',
  CloseBraceExpected: 'a closing bracket',
  CloseBracketExpected: 'a closing bracket',
  EndOfFileExpected: 'the end',
};

/** Checks the grammar and the limits with the library, whose errors have lines, and builds the value. */
function parseLooseJson(written: string, { file, line: firstLine = 1 }: Source): unknown {
  const text = withPlainSpaces(written);
  const root: unknown[] = [];
  const open: { value: unknown[] | Record<string, unknown>; size: number }[] = [{ value: root, size: 0 }];
  let [key, values] = ['', 0];
  const fail = (line: number, message: string, cure = 'Check the quotes, commas and brackets here') =>
    new CardmillError({ code: 'bad-json', file, line: firstLine + line, message, cure });

  function add(value: unknown): void {
    const parent = open.at(-1)!;
    checkLimit('jsonValues', ++values, file);
    checkLimit('rows', ++parent.size, file);
    if (Array.isArray(parent.value)) parent.value.push(value);
    // Assigning to this key would set the prototype.
    else if (key === '__proto__')
      Object.defineProperty(parent.value, key, {
        value,
        enumerable: true,
        writable: true,
        configurable: true,
      });
    else parent.value[key] = value;
  }
  function begin(value: unknown[] | Record<string, unknown>, line: number): void {
    add(value);
    checkLimit('nesting', open.push({ value, size: 0 }) - 1, file, firstLine + line);
  }

  const visitor: JSONVisitor = {
    onObjectBegin: (_offset, _length, line) => begin({}, line),
    onArrayBegin: (_offset, _length, line) => begin([], line),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue: add,
    onObjectProperty(name, _offset, _length, line) {
      if (Object.hasOwn(open.at(-1)!.value, name))
        throw fail(line, `the key ${quote(name)} is given twice`, 'Remove one');
      key = name;
    },
    onError(code, offset, _length, line) {
      const expected = EXPECTED[printParseErrorCode(code)];
      const found = text.slice(offset, offset + 20).split('\n')[0]!;
      if (!found) throw fail(line, `the JSON ends where it needs ${expected}`, 'Check that it is whole');
      if (expected) throw fail(line, `the JSON has ${quote(found)} where it needs ${expected}`);
      if (found[0] === '"')
        throw fail(line, 'this JSON text is not closed, or holds a tab or a lone backslash');
      throw fail(line, `${quote(found)} is not JSON`);
    },
  };
  visit(text, visitor, { allowTrailingComma: true });
  return root[0];
}

/** Text copied from a web page has no-break spaces between its values. */
function withPlainSpaces(text: string): string {
  if (!text.includes('\xa0')) return text;
  return text.replace(/(?:^|[^\\]"[:,])[ \xa0]+/gm, (spaces) => spaces.replaceAll('\xa0', ' '));
}

/** The library declares these as a const enum, which can't be imported. */
const TOKEN = { openBrace: 1, closeBrace: 2, openBracket: 3, closeBracket: 4, colon: 6, end: 17 };

/** Where each value of valid JSON starts, down to `depth` levels. The library's scanner is twice as quick as its visitor. */
function findPositions(text: string, firstLine: number, depth: number): SourcePosition {
  const root: SourcePosition = { line: firstLine };
  if (!text.trimEnd().includes('\n')) return root;
  const scanner = createScanner(withPlainSpaces(text), true);
  const open: { position: SourcePosition; isObject: boolean; key?: string | undefined }[] = [];
  let level = 0;
  for (let token: number = scanner.scan(); token !== TOKEN.end; token = scanner.scan()) {
    if (token === TOKEN.closeBrace || token === TOKEN.closeBracket)
      open.length = Math.min(open.length, --level);
    const opens = token === TOKEN.openBrace || token === TOKEN.openBracket;
    if (level <= depth && (opens || token > TOKEN.colon)) {
      const parent = open.at(-1);
      if (parent?.isObject && parent.key === undefined) parent.key = scanner.getTokenValue();
      else {
        const position = Object.assign(parent ? {} : root, { line: firstLine + scanner.getTokenStartLine() });
        if (parent) {
          parent.position.members ??= new Map();
          parent.position.members.set(parent.key ?? String(parent.position.members.size), position);
          parent.key = undefined;
        }
        if (opens) open.push({ position, isObject: token === TOKEN.openBrace });
      }
    }
    if (opens) level++;
  }
  return root;
}

export interface Document {
  value: unknown;
  file?: string | undefined;
  /** A program made it, so no other spelling of a value is accepted. */
  exact?: boolean;
  /** The line of the value at this path, or of the nearest value around it. */
  lineOf(path: readonly PropertyKey[]): number | undefined;
}

export function lineAt(root: SourcePosition, path: readonly PropertyKey[]): number {
  let nearest = root;
  for (const key of path) {
    const member = nearest.members?.get(String(key));
    if (!member) break;
    nearest = member;
  }
  return nearest.line;
}

/** JSON that starts on some line of a file. Lines are worked out only when asked for, and only as deep. */
export function documentOfJson(text: string, source: Source): Document {
  let found: { root: SourcePosition; depth: number } | undefined;
  const lineOf = (path: readonly PropertyKey[]) => {
    if (!found || found.depth < path.length)
      found = { root: findPositions(text, source.line ?? 1, path.length), depth: path.length };
    return lineAt(found.root, path);
  };
  return { value: parseJson(text, source), file: source.file, lineOf };
}
