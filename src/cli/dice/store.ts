import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { readBuiltCards } from '../../node/built-cards.ts';
import { bodyOf, callServer, pathOfSet, type StorePlace } from '../../node/card-store-client.ts';
import { writeWholeFile } from '../../node/whole-file.ts';
import type { Imported } from '../../protocol/card-store.ts';
import { writeLines } from '../output.ts';
import { tableLines } from '../table.ts';

const JSON_TYPE = 'application/json';
const JSON_LINES = 'application/x-ndjson';

export async function push(files: string[], options: StorePlace & { contract?: string }): Promise<void> {
  const place = { ...options, token: tokenOf(options) };
  const lines: string[] = [];
  const sources: Pick<Problem, 'file' | 'line'>[] = [];
  for (const file of files) {
    for await (const { json: text, line } of readBuiltCards(file)) {
      lines.push(text);
      sources.push({ file, line });
    }
  }
  // Small requests first: a server that refuses a large one may hang up before its reason can be read.
  const { contract } = options;
  await (await callServer(place, '/api/operator')).arrayBuffer();
  if (contract && contract !== 'auto') {
    await (await callServer(place, `/api/dice/contracts/${encodeURIComponent(contract)}`)).arrayBuffer();
  }
  const season = { method: 'POST', type: JSON_LINES, body: lines.join('\n') } as const;
  const response = await callServer(place, `${pathOfSet(place)}/import`, season).catch((error) => {
    if (!(error instanceof CardmillError)) throw error;
    // The server counts the lines of the request; the user needs those of the files.
    throw new CardmillError(
      error.problems.map((problem) => ({ ...problem, ...sources[(problem.line ?? 0) - 1] })),
    );
  });
  const { added, replaced, unchanged } = (await json(bodyOf(response, JSON_TYPE))) as Imported;
  if (contract)
    await callServer(place, pathOfSet(place), {
      method: 'PUT',
      type: JSON_TYPE,
      body: JSON.stringify({ contract }),
    });
  await writeLines(
    tableLines(['Set', 'Added', 'Replaced', 'Unchanged'], [[place.set, added, replaced, unchanged]]),
  );
}

function tokenOf({ token, server }: StorePlace): string {
  const found = (new URLSearchParams(server.hash.slice(1)).get('token') ?? token)?.trim();
  if (found && /^[ -~]+$/.test(found)) return found;
  throw new CardmillError({
    code: 'wrong-token',
    message: "storing cards needs the operator's token",
    cure: 'Set CARDMILL_OPERATOR_TOKEN, or give --server the studio link that the server printed',
  });
}

export async function pull({ out, ...place }: StorePlace & { out?: string }): Promise<void> {
  const chunks = bodyOf(await callServer(place, `${pathOfSet(place)}/export`), JSON_LINES);
  await (out && out !== '-' ? writeWholeFile(out, chunks) : pipeline(chunks, process.stdout, { end: false }));
}
