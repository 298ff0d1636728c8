import { checkLimit } from './limits.ts';
import { eachJsonLine, type JsonRecord, looksLikeJsonLines } from './records.ts';

const MOST_BYTES_HELD = 4 * 2 ** 20;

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
    const wasSmall = size <= MOST_BYTES_HELD;
    held.push(next.value);
    size += next.value.length;
    if (wasSmall && size > MOST_BYTES_HELD) {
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
