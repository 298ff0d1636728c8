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
  const { added, replaced, unchanged } = await storeCards(place, lines, contract).catch((error) => {
    if (!(error instanceof CardmillError)) throw error;
    // The server counts the lines of the request; the user needs those of the files.
    throw new CardmillError(
      error.problems.map((problem) => ({ ...problem, ...sources[(problem.line ?? 0) - 1] })),
    );
  });
  await writeLines(
    tableLines(['Set', 'Added', 'Replaced', 'Unchanged'], [[place.set, added, replaced, unchanged]]),
  );
}

async function storeCards(place: StorePlace, cards: string[], contract?: string): Promise<Imported> {
  const send = async (method: 'PUT' | 'POST', route: string, type: string, body: string) =>
    json(
      bodyOf(await callServer(place, pathOfSet(place) + route, { method, type, body }), JSON_TYPE),
    ) as Promise<Imported>;
  if (contract && cards.length > 0 && (await savesWholeSets(place)))
    return send('POST', '/save', JSON_TYPE, JSON.stringify({ contract, cards }));

  const imported = await send('POST', '/import', JSON_LINES, cards.join('\n'));
  if (!contract) return imported;
  await send('PUT', '', JSON_TYPE, JSON.stringify({ contract })).catch((error: CardmillError) => {
    throw new CardmillError({
      code: error.code,
      message: `the cards are stored, but the contract may not be: ${error.problems[0]!.message}`,
      cure: 'Push again, which is safe',
    });
  });
  return imported;
}

/** The first release's server has no route that takes cards and a contract together. */
async function savesWholeSets(place: StorePlace): Promise<boolean> {
  const response = await callServer(place, '/api/dice/openapi.json');
  const { paths } = (await json(bodyOf(response, JSON_TYPE))) as { paths: object };
  return Object.keys(paths).some((path) => path.endsWith('/save'));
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
