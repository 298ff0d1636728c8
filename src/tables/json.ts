import { CardmillError } from '../core/errors.ts';
import { checkLimit } from './limits.ts';
import { countLineBreaks, quote } from './text.ts';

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

/** The same, with the line of each value down to `depth` levels. */
export function locateJson(
  text: string,
  source: Source,
  depth: number,
): { value: unknown; place: SourcePosition } {
  const { strict, place } = scan(text, source, depth);
  return { value: JSON.parse(strict), place };
}

const TOKEN =
  /[{}[\]:,]|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?(?![\w.])|true|false|null|\/\/.*|\/\*[\s\S]*?\*\//y;
const STRING_STOP = /["\\]|[^ -\uffff]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

type Expected = 'a value' | 'a key in double quotes' | 'a colon' | 'a comma or a closing bracket' | 'the end';

interface Open {
  closer: string;
  place: SourcePosition;
  keys: Set<string> | undefined;
  /** The key or index of the member being read. */
  key: string | number;
}

/** Checks the grammar, since `JSON.parse` gives no line for a fault and has no limit on nesting. */
function scan(
  text: string,
  { file, line = 1 }: Source,
  depth: number,
): { strict: string; place: SourcePosition } {
  const open: Open[] = [];
  const dropped: [from: number, to: number][] = [];
  const root: SourcePosition = { line };
  let expected: Expected = 'a value';
  let comma = -1;
  let values = 0;
  const fail = (message: string, cure = 'Check the quotes, commas and brackets here') =>
    new CardmillError({ code: 'bad-json', file, line, message, cure });

  for (let at = 0; at < text.length; ) {
    const char = text[at]!;
    if (char === ' ' || char === '\n' || char === '\t' || char === '\r' || char === '\xa0') {
      if (char === '\n') line++;
      if (char === '\xa0') dropped.push([at, at + 1]);
      at++;
      continue;
    }
    const end = char === '"' ? endOfString(text, at) : endOfToken(text, at);
    const top = open[open.length - 1];
    const atValue = expected === 'a value';
    if (end < 0 && char === '"')
      throw fail('this JSON text is not closed, or holds a tab or a lone backslash');
    if (end > 0 && char === '/') {
      dropped.push([at, end]);
      line += countLineBreaks(text.slice(at, end));
      at = end;
      continue;
    }
    if (char === top?.closer && expected !== 'a colon' && !(atValue && top.keys)) {
      if (comma >= 0) dropped.push([comma, comma + 1]);
      open.pop();
      expected = open.length ? 'a comma or a closing bracket' : 'the end';
    } else if (char === ',' && top && expected === 'a comma or a closing bracket') {
      expected = top.keys ? 'a key in double quotes' : 'a value';
      if (!top.keys) top.key = (top.key as number) + 1;
    } else if (char === ':' && expected === 'a colon') {
      expected = 'a value';
    } else if (char === '"' && top?.keys && expected === 'a key in double quotes') {
      const raw = text.slice(at + 1, end - 1);
      const key: string = raw.includes('\\') ? JSON.parse(`"${raw}"`) : raw;
      if (top.keys.has(key)) throw fail(`the key ${quote(key)} is given twice`, 'Remove one');
      top.keys.add(key);
      top.key = key;
      expected = 'a colon';
    } else if (atValue && end > 0 && !'}]:,'.includes(char)) {
      checkLimit('jsonValues', ++values, file);
      if (top) checkLimit('rows', top.keys?.size ?? (top.key as number) + 1, file);
      const place = top ? { line } : Object.assign(root, { line });
      if (top && open.length <= depth) {
        top.place.members ??= new Map();
        top.place.members.set(String(top.key), place);
      }
      if (char === '{') open.push({ closer: '}', place, keys: new Set(), key: '' });
      if (char === '[') open.push({ closer: ']', place, keys: undefined, key: 0 });
      checkLimit('nesting', open.length, file, line);
      if (char === '{') expected = 'a key in double quotes';
      else if (char !== '[') expected = top ? 'a comma or a closing bracket' : 'the end';
    } else {
      throw fail(`the JSON has ${quote(text.slice(at, at + 20).split('\n')[0]!)} where it needs ${expected}`);
    }
    comma = char === ',' ? at : -1;
    at = end;
  }
  if (expected !== 'the end')
    throw fail(`the JSON ends where it needs ${expected}`, 'Check that it is whole');
  return { strict: without(text, dropped), place: root };
}

function endOfToken(text: string, at: number): number {
  TOKEN.lastIndex = at;
  return TOKEN.test(text) ? TOKEN.lastIndex : -1;
}

function endOfString(text: string, start: number): number {
  STRING_STOP.lastIndex = start + 1;
  while (STRING_STOP.test(text)) {
    if (text[STRING_STOP.lastIndex - 1] === '"') return STRING_STOP.lastIndex;
    ESCAPE.lastIndex = STRING_STOP.lastIndex - 1;
    if (!ESCAPE.test(text)) break;
    STRING_STOP.lastIndex = ESCAPE.lastIndex;
  }
  return -1;
}

function without(text: string, spans: [from: number, to: number][]): string {
  let [kept, at] = ['', 0];
  for (const [from, to] of spans.sort((a, b) => a[0] - b[0])) {
    kept += text.slice(at, from);
    at = to;
  }
  return kept + text.slice(at);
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
