/**
 * Reads JSON as people type it, with comments and trailing commas, and finds the line of any value in it.
 *
 *     const document = documentOfJson(text, { file });
 *     document.lineOf(['cards', 3, 'name']);
 */
import { printParseErrorCode, visit } from 'jsonc-parser';
import { CardmillError } from '../core/errors.ts';
import { checkLimit } from './limits.ts';
import { quote } from './text.ts';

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
  return locateJson(text, source, 0).value;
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

/** An array or object that is being filled. */
interface Container {
  value: unknown[] | Record<string, unknown>;
  position: SourcePosition;
  size: number;
}

/** The same, with the line of each value down to `depth` levels. */
export function locateJson(
  written: string,
  { file, line: firstLine = 1 }: Source,
  depth: number,
): { value: unknown; place: SourcePosition } {
  // Text copied from a web page is indented with no-break spaces.
  const text = written.includes('\xa0')
    ? written.replace(/(?:^|[^\\]"[:,])[ \xa0]+/gm, (spaces) => spaces.replaceAll('\xa0', ' '))
    : written;
  const root = { value: undefined as unknown, place: { line: firstLine } as SourcePosition };
  const parents: Container[] = [];
  let parent: Container | undefined;
  let [key, values] = ['', 0];
  const fail = (line: number, message: string, cure = 'Check the quotes, commas and brackets here') =>
    new CardmillError({ code: 'bad-json', file, line: firstLine + line, message, cure });

  function add(value: unknown, line: number): SourcePosition {
    checkLimit('jsonValues', ++values, file);
    if (!parent) return Object.assign(root, { value, place: { line: firstLine + line } }).place;
    checkLimit('rows', ++parent.size, file);
    const holder = parent.value;
    if (Array.isArray(holder)) holder.push(value);
    // Assigning to this key would set the prototype.
    else if (key === '__proto__')
      Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
    else holder[key] = value;
    if (parents.length > depth) return parent.position;
    const position = { line: firstLine + line };
    parent.position.members ??= new Map();
    parent.position.members.set(Array.isArray(holder) ? String(holder.length - 1) : key, position);
    return position;
  }
  function open(value: Container['value'], line: number): void {
    parent = { value, position: add(value, line), size: 0 };
    checkLimit('nesting', parents.push(parent), file, firstLine + line);
  }
  function close(): void {
    parents.pop();
    parent = parents.at(-1);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => open({}, line),
      onArrayBegin: (_offset, _length, line) => open([], line),
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: (value, _offset, _length, line) => void add(value, line),
      onObjectProperty(name, _offset, _length, line) {
        if (Object.hasOwn(parent!.value, name))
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
    },
    { allowTrailingComma: true },
  );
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

/** JSON that starts on some line of a file. Lines are worked out only when a message needs one. */
export function documentOfJson(
  text: string,
  source: { file?: string | undefined; line?: number },
  value: unknown = parseJson(text, source),
): Document {
  let root: SourcePosition | undefined;
  const lineOf = (path: readonly PropertyKey[]) => {
    root ??= locateJson(text, source, Infinity).place;
    return lineAt(root, path);
  };
  return { value, file: source.file, lineOf };
}
