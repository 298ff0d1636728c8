import { isDeepStrictEqual } from 'node:util';
import { CardmillError } from '../../core/errors.ts';
import type { PlayerCard, PlayerRecord } from '../../dice/baseball/player.ts';
import { findOnePlayer, findPlayer } from '../../dice/baseball/player.ts';
import { kindOfInput, parsePlayerRecords } from '../../dice/baseball/record-file.ts';
import { readSeason, type Season, type SeasonFile } from '../../dice/baseball/season/season.ts';
import { baseball } from '../../dice/baseball/vocabulary.ts';
import { parseBuiltCards } from '../../dice/card-file.ts';
import type { CardContract } from '../../dice/contract.ts';
import { buildOnAllCores, loadContract, readSeasonFiles } from '../../node/dice-files.ts';
import { warn } from '../output.ts';
import { startProgress } from '../progress.ts';

export interface CardOptions {
  contract: string;
  override?: [player: string, contract: string][];
  maxSplits?: number;
  minPa?: number;
  year?: number;
  league?: string;
  only?: string[];
  sheet?: string;
  keep?: boolean;
  player?: string;
  format: string;
}

/** A card that was read as built, or a record that is yet to be. */
export type Entry = PlayerCard | PlayerRecord;

export async function loadSeason(
  files: SeasonFile[],
  { minPa, year, league, only, sheet, keep }: CardOptions,
): Promise<Season> {
  const isFile = league !== undefined && league !== 'self' && !/^[\d.,\s]+(?:\/[\d.,\s]+)+$/.test(league);
  const season = await readSeason(files, {
    minPa,
    year,
    only,
    sheet,
    keep,
    league: isFile ? await readSeasonFiles([league]) : league,
  });
  warn(season.warnings);
  return season;
}

/** Reads any mixture of built cards, chances and a season's tables. */
export async function readEntries(
  paths: string[],
  options: CardOptions,
): Promise<{ entries: Entry[]; teams: Season['teams'] }> {
  const lists: Entry[][] = [];
  const tables: SeasonFile[] = [];
  for (const input of await readSeasonFiles(paths)) {
    const { name: file, content } = input;
    const kind = await kindOfInput(input, options.sheet);
    if (kind === 'cards') lists.push(parseBuiltCards(content, { file, vocabulary: baseball }));
    else if (kind === 'chances')
      lists.push(await parsePlayerRecords(content, { file, sheet: options.sheet }));
    else tables.push(input);
  }
  const { records = [], teams = [] } = tables.length > 0 ? await loadSeason(tables, options) : {};
  return { entries: [...lists.flat(), ...records], teams };
}

export function chosen<Card extends Entry>(entries: Card[], { player }: CardOptions): Card[] {
  return player === undefined ? entries : findPlayer(entries, player);
}

/** Gives the players named by `--override` their own contracts. */
export function withOverrides<Card extends Entry>(entries: Card[], { override = [] }: CardOptions): Card[] {
  const own = new Map(
    override.flatMap(([name, contract]) => findOnePlayer(entries, name).map((card) => [card, contract])),
  );
  return entries.map((entry) =>
    own.has(entry) && !('columns' in entry) ? { ...entry, contract: own.get(entry) } : entry,
  );
}

/** Builds the records in order, showing progress, and hands them on a batch at a time. */
export async function buildEach(
  records: PlayerRecord[],
  options: CardOptions,
  take: (cards: PlayerCard[]) => unknown,
): Promise<void> {
  const contract = await loadContract(options.contract);
  const contracts = await loadOwnContracts(records, contract);
  const named = records.map((record) => ({
    ...record,
    contract: contracts.get(record.contract!)?.name ?? record.contract,
  }));
  const progress = startProgress('Building cards', records.length);
  // On a terminal the cards wait for the bar to go.
  const held: PlayerCard[] = [];
  try {
    const settings = { contract, contracts: [...contracts.values()], maxSplits: options.maxSplits };
    for await (const { cards, warnings } of buildOnAllCores(named, settings)) {
      warn(warnings);
      progress.advance(cards.length);
      if (process.stdout.isTTY) held.push(...cards);
      else await take(cards);
    }
  } finally {
    progress.stop();
  }
  await take(held);
}

/** Players' own contracts, by what each player calls it. They are loaded first, so that a fault stops the run early. */
async function loadOwnContracts(
  records: PlayerRecord[],
  usual: CardContract | 'auto',
): Promise<Map<string, CardContract>> {
  const contracts = new Map<string, CardContract>(usual === 'auto' ? [] : [[usual.name, usual]]);
  for (const { name, contract: own } of records) {
    if (own === undefined || contracts.has(own)) continue;
    const loaded = await loadContract(own).catch((error) => Promise.reject(naming(name, error)));
    if (loaded === 'auto') continue;
    if (
      [...contracts.values()].some((other) => other.name === loaded.name && !isDeepStrictEqual(other, loaded))
    ) {
      const message = `another contract in use is also named "${loaded.name}"`;
      throw new CardmillError({ code: 'bad-contract', file: own, message, cure: 'Give each its own "name"' });
    }
    contracts.set(own, loaded);
  }
  return contracts;
}

function naming(player: string, error: unknown): unknown {
  if (!(error instanceof CardmillError)) return error;
  return new CardmillError(
    error.problems.map((each) => ({ ...each, message: `${player}: ${each.message}` })),
  );
}

/** The entries as cards: records are built, and cards that were read are left as they are. */
export async function asCards(entries: Entry[], options: CardOptions): Promise<PlayerCard[]> {
  const built: PlayerCard[] = [];
  const records = entries.filter((entry): entry is PlayerRecord => !('columns' in entry));
  await buildEach(records, options, (cards) => cards.map((card) => built.push(card)));
  let next = 0;
  return entries.map((entry) => ('columns' in entry ? entry : built[next++]!));
}
