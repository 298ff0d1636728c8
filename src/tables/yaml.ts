import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  parseAllDocuments,
  type Scalar,
} from 'yaml';
import { CardmillError } from '../core/errors.ts';
import { isRecord, type SourcePosition } from './json.ts';
import { checkLimit, LIMITS } from './limits.ts';
import { quote } from './text.ts';

interface Located {
  value: unknown;
  place: SourcePosition;
  /** How many values it holds, and how deeply, with aliases written out. */
  size: number;
  height: number;
}

const CURES: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces',
  BAD_INDENT: 'Line it up with the entries beside it, and close any open bracket',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that holds a colon in quotes',
};

/** YAML as plain data, with the line of each value. */
export function locateYaml(
  text: string,
  file: string | undefined,
): { value: unknown; place: SourcePosition } {
  checkLimit('yamlBytes', text.length, file);
  checkTokens(text, file);
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const fail = (offset: number | undefined, message: string, cure: string) =>
    new CardmillError({ code: 'bad-yaml', file, line: lineAt(offset), message, cure });
  // The library's own check for doubled keys takes quadratic time.
  const [document, second] = parseAllDocuments(text, {
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
  }).filter(({ contents, errors }) => errors.length > 0 || !isScalar(contents) || contents.value !== null);
  const [error] = document?.errors ?? [];
  if (error?.code === 'RESOURCE_EXHAUSTION') checkLimit('nesting', Infinity, file);
  if (error) {
    const cure = CURES[error.code] ?? 'Check the indentation, quotes and brackets here';
    throw fail(error.pos[0], `this is not valid YAML: ${error.message.slice(0, 200)}`, cure);
  }
  if (second) throw fail(second.range[0], 'a second document starts here', 'Keep one document to a file');

  const anchors = new Map<string, Located>();
  let aliased = 0;

  function read(node: Node | null, depth: number): Located {
    const line = lineAt(node?.range?.[0]);
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) {
        throw fail(
          node.range?.[0],
          `*${node.source} names no anchor above it`,
          'If it is text, put it in quotes',
        );
      }
      aliased += target.size;
      checkLimit('aliasedValues', aliased, file, line);
      checkLimit('nesting', depth + target.height, file, line);
      return { ...target, value: structuredClone(target.value) };
    }
    const result: Located = {
      value: isScalar(node) ? scalarValue(node) : null,
      place: { line },
      size: 1,
      height: 0,
    };
    if (isSeq(node) || isMap(node)) {
      checkLimit('nesting', depth + 1, file, line);
      const members = isSeq(node)
        ? node.items.map((item, at): [string, Located] => [String(at), read(item as Node, depth + 1)])
        : [...readPairs(node.items as { key: Node | null; value: Node | null }[], depth + 1)];
      result.value = isSeq(node)
        ? members.map(([, member]) => member.value)
        : Object.fromEntries(members.map(([key, member]) => [key, member.value]));
      result.place.members = new Map(members.map(([key, member]) => [key, member.place]));
      for (const [, { size, height }] of members) {
        result.size += size;
        result.height = Math.max(result.height, height + 1);
      }
    }
    if (node?.anchor) anchors.set(node.anchor, result);
    return result;
  }

  function readPairs(pairs: { key: Node | null; value: Node | null }[], depth: number): Map<string, Located> {
    const members = new Map<string, Located>();
    const merged: Located[] = [];
    for (const { key, value } of pairs) {
      const offset = key?.range?.[0];
      if (!isScalar(key)) throw fail(offset, 'a key must be plain text', 'Put it in quotes');
      const name = key.source ?? String(key.value);
      if (members.has(name)) throw fail(offset, `the key ${quote(name)} is given twice`, 'Remove one');
      const member = read(value, depth);
      const placed = { ...member, place: { ...member.place, line: lineAt(offset) } };
      if (name === '<<' && [member.value].flat().every(isRecord)) merged.push(placed);
      else members.set(name, placed);
    }
    for (const { value, place, size, height } of merged) {
      for (const [at, [name, inner]] of [value as object].flat().flatMap(Object.entries).entries()) {
        const share = at === 0 ? size : 0;
        if (!members.has(name))
          members.set(name, { value: inner, place: { line: place.line }, size: share, height });
      }
    }
    return members;
  }

  return read(document?.contents ?? null, 0);
}

/** A number with a leading zero is a card number, and stays as it was typed. So does anything exotic. */
function scalarValue({ value, source }: Scalar): unknown {
  // A copy: a slice keeps the whole file in memory, at two bytes a letter if the file has one curly quote.
  if (typeof value === 'string') return JSON.parse(JSON.stringify(value));
  const exotic = typeof value === 'symbol' || (typeof value === 'object' && value !== null);
  return exotic || (typeof value === 'number' && /^0\d/.test(source ?? '')) ? source : value;
}

/** The parser builds its whole tree before anything can refuse it, so a long text is measured first. */
function checkTokens(text: string, file: string | undefined): void {
  if (text.length < LIMITS.nesting ** 2 * 4) return;
  let [tokens, depth, dashes] = [0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    else if (token === '-' || token === '?') dashes++;
    else if (token === '\n') dashes = 0;
    checkLimit('nesting', depth + dashes, file);
    checkLimit('yamlTokens', ++tokens, file);
  }
}
