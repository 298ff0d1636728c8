/** JSON records (an array of objects, or JSON Lines) as a table, or as a stream for files of any size. */
import { CardmillError } from '../core/errors.ts';
import type { Table } from './header.ts';
import { type Document, documentOfJson, isRecord, parseJson } from './json.ts';
import { checkLimit } from './limits.ts';
import { countOf, splitLines } from './text.ts';

export interface JsonRecord {
  line: number;
  value: Record<string, unknown>;
}

/** Tells JSON from a table or a list whose first line happens to start with a bracket. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(?:(?:\/\/|# ).*\n\s*)*(?:\{\s*(?:["}]|\/[/*]|$)|\[\s*(?:[{[\]]|\/[/*]|$))/.test(
    text.slice(0, 4096),
  );
}

/** Whether the first line is a whole object by itself, with another after it. */
export function looksLikeJsonLines(text: string): boolean {
  const [first = '', second = ''] = text
    .split('\n', 100)
    .map((line) => line.trim())
    .filter(isContent);
  if (!first.startsWith('{') || !/\},?$/.test(first) || !second.startsWith('{')) return false;
  const brackets = first.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, '');
  return countOf('[', brackets) <= countOf(']', brackets);
}

function isContent(line: string): boolean {
  return !/^\s*(?:$|\/\/|#)/.test(line);
}

/** The objects of JSON Lines, of an array, or of an array under a key such as `data`; or one lone object. */
export function readRecords(text: string, file?: string): JsonRecord[] {
  if (looksLikeJsonLines(text)) {
    const lines = splitLines(text, file);
    checkLimit('rows', lines.filter(Boolean).length, file);
    return [...eachJsonLine(lines, file)];
  }
  return recordsIn(documentOfJson(text, { file }));
}

export function* eachJsonLine(lines: Iterable<string>, file?: string, firstLine = 1): Generator<JsonRecord> {
  let line = firstLine - 1;
  for (const text of lines) {
    line++;
    if (isContent(text))
      yield asRecord(parseJson(text.trimEnd().replace(/,$/, ''), { file, line }), line, file);
  }
}

export function recordsIn({ value, file, lineOf }: Document): JsonRecord[] {
  const { members, path } = findRecords(value, []) ?? { members: { '': value }, path: [] };
  return Object.entries(members).map(([key, item]) => asRecord(item, lineOf([...path, key]) ?? 1, file));
}

const WRAPPERS = /^(?:data|cards|rows|records|results|items)$/i;

/** The array of records, or the object that holds each under its id, within two levels of wrapping. */
export function findRecords(value: unknown, path: string[]): { members: object; path: string[] } | undefined {
  if (Array.isArray(value)) return { members: value, path };
  if (!isRecord(value)) return undefined;
  const keys = Object.keys(value);
  const lists = keys.filter((key) => Array.isArray(value[key]) && isRecord(value[key][0]));
  const key =
    keys.find((name) => WRAPPERS.test(name)) ??
    (lists.length === 1 && !('name' in value) ? lists[0] : undefined);
  if (key !== undefined) return path.length < 2 ? findRecords(value[key], [...path, key]) : undefined;
  // A name may hold a list of that card's faces, and the first stands for all.
  const members = Object.entries(value).map(([name, member]) => [
    name,
    Array.isArray(member) && member[0]?.name === name ? member[0] : member,
  ]);
  const isKeyed = keys.length > 1 && members.every(([, member]) => isRecord(member) && 'name' in member);
  return isKeyed ? { members: Object.fromEntries(members), path } : undefined;
}

function asRecord(value: unknown, line: number, file: string | undefined): JsonRecord {
  if (isRecord(value)) return { line, value };
  const message = 'this entry is not an object';
  throw new CardmillError({ code: 'bad-json', file, line, message, cure: 'Write each as {"name": …}' });
}

/** A column for each key. An inner object's keys become `outer.inner`, and a list is joined with `|`. */
export function tableOfRecords(records: readonly JsonRecord[], file?: string): Table {
  checkLimit('rows', records.length, file);
  const columns = new Map<string, number>();
  const rows = records.map(({ line, value }) => {
    const cells = new Array<string>(columns.size).fill('');
    const add = (record: Record<string, unknown>, prefix: string) => {
      for (const key of Object.keys(record)) {
        const [heading, member] = [prefix ? prefix + key : key, record[key]];
        if (isRecord(member)) add(member, `${heading}.`);
        else cells[columns.get(heading) ?? addColumn(heading, line)] = cellOf(member);
      }
    };
    add(value, '');
    return { line, cells };
  });
  function addColumn(heading: string, line: number): number {
    columns.set(heading, columns.size);
    checkLimit('columns', columns.size, file, line);
    checkLimit('cells', columns.size * records.length, file);
    return columns.size - 1;
  }
  for (const { cells } of rows) while (cells.length < columns.size) cells.push('');
  return { file, header: [...columns.keys()].map((name) => name.trim()), rows };
}

function cellOf(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  if (Array.isArray(value)) return value.map(cellOf).join('|');
  if (!isRecord(value)) return String(value ?? '');
  // Some services wrap each entry of a list, as in {"S": "Command"}.
  const members = Object.values(value);
  return members.length === 1 || 'name' in value ? cellOf(value.name ?? members[0]) : JSON.stringify(value);
}

const MAX_BYTES_HELD = 4 * 2 ** 20;

/**
 * Opens a file that comes in chunks. A large one of JSON Lines in UTF-8 is read a chunk at a time, whatever
 * its size. Any other is gathered whole for the usual readers.
 */
export async function openStream(
  chunks: AsyncIterable<Uint8Array>,
  file: string | undefined,
): Promise<Uint8Array | AsyncIterable<JsonRecord[]>> {
  const rest = chunks[Symbol.asyncIterator]();
  const held: Uint8Array[] = [];
  let size = 0;
  for (let next = await rest.next(); !next.done; next = await rest.next()) {
    const wasSmall = size <= MAX_BYTES_HELD;
    held.push(next.value);
    size += next.value.length;
    if (wasSmall && size > MAX_BYTES_HELD) {
      const head = joined(held, size);
      if (looksLikeJsonLines(new TextDecoder().decode(head).replaceAll('\r', '')))
        return jsonLines(head, rest, file);
    }
    checkLimit('bytes', size, file);
  }
  return joined(held, size);
}

function joined(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

async function* jsonLines(
  head: Uint8Array,
  rest: AsyncIterator<Uint8Array>,
  file: string | undefined,
): AsyncGenerator<JsonRecord[]> {
  const decoder = new TextDecoder();
  let [unfinished, line] = ['', 1];
  try {
    for (let chunk: Uint8Array | undefined = head; chunk; chunk = (await rest.next()).value) {
      const lines = decoder.decode(chunk, { stream: true }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      checkLimit('bytes', unfinished.length, file, line);
      yield [...eachJsonLine(lines, file, line)];
      line += lines.length;
    }
    yield [...eachJsonLine([unfinished], file, line)];
  } finally {
    await rest.return?.();
  }
}
