/** What workers do for the dice lab: read files, and build and roll cards. */
import type { Problem } from '../../../core/errors.ts';
import { freshSeed, Random } from '../../../core/random.ts';
import { buildPlayerCard, builtInContract, contractNames } from '../../../dice/baseball/build.ts';
import { seasonCardList } from '../../../dice/baseball/card-list.ts';
import {
  detailsOf,
  type PlayerCard,
  type PlayerRecord,
  seasonFactsOf,
} from '../../../dice/baseball/player.ts';
import { kindOfInput, parsePlayerRecords } from '../../../dice/baseball/record-file.ts';
import { readSeason, type Season, type SeasonFile } from '../../../dice/baseball/season/season.ts';
import { type Matchup, simulateLine } from '../../../dice/baseball/simulate.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import { parseBuiltCards } from '../../../dice/card-file.ts';
import type { CardContract } from '../../../dice/contract.ts';
import { checkContract, makeContract, parseContract } from '../../../dice/contract.ts';
import { documentOf } from '../../../tables/document.ts';
import { decodeText } from '../../../tables/text.ts';
import { bytesOf, type ReportProgress } from '../work/job-tools.ts';
import { type Batch, type Player, playerId, type RosterSource } from './player.ts';

function recordOf(card: PlayerCard): PlayerRecord {
  // The card store knows a player by a numeric id too.
  const id = typeof card.id === 'number' ? { id: String(card.id) } : {};
  return {
    ...detailsOf(card),
    ...seasonFactsOf(card),
    ...id,
    name: card.name,
    kind: card.kind,
    chances: card.raw,
  };
}

/** Reads any mixture of built cards, chances and a season's tables. It fits nothing. */
export async function readRoster({ files, minPa, year, league, only, sheet }: RosterSource) {
  const found: (Omit<Player, 'key'> & { file: string })[][] = [];
  const tables: SeasonFile[] = [];
  let warnings: Problem[] = [];
  let teams: Season['teams'] = [];
  for (const { file } of files) {
    const input = { name: file.name, content: await bytesOf(file) };
    const kind = await kindOfInput(input, sheet);
    if (kind === 'season') tables.push(input);
    else if (kind === 'chances') {
      found.push(
        (await parsePlayerRecords(input.content, { file: file.name, sheet })).map((record) => ({
          record,
          file: file.name,
        })),
      );
    } else {
      const cards = parseBuiltCards(input.content, { file: file.name, vocabulary: baseball });
      found.push(cards.map((built) => ({ record: recordOf(built), built, file: file.name })));
    }
  }
  if (tables.length > 0) {
    const season = await readSeason(tables, {
      minPa,
      sheet,
      year: year || undefined,
      league: league.trim() || undefined,
      only: only?.match(/[^\s,]+/g) ?? undefined,
    });
    const file = tables.map(({ name }) => name).sort()[0]!;
    found.push(season.records.map((record) => ({ record, file })));
    ({ warnings, teams } = season);
  }
  const seen = new Map<string, number>();
  const players = found.flat().map(({ file, ...player }): Player => {
    const { kind, year, side } = player.record;
    const key = [file, playerId(player.record), kind, year, side].join('|');
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { ...player, key: `${key}|${seen.get(key)}` };
  });
  return { players, teams, warnings };
}

const MAX_CONTRACT_BYTES = 2 ** 16;

/** Undefined for a file that isn't meant as a contract. */
async function contractIn(file: File): Promise<CardContract | undefined> {
  const isYaml = /\.ya?ml$/i.test(file.name);
  if (!isYaml && (!/\.json$/i.test(file.name) || file.size > MAX_CONTRACT_BYTES)) return undefined;
  const text = decodeText(await bytesOf(file), file.name);
  return isYaml || /"plays"\s*:/.test(text)
    ? parseContract(text, { file: file.name, vocabulary: baseball })
    : undefined;
}

export function buildCards(
  { players, contract, contracts }: Batch,
  report: ReportProgress,
): { cards: PlayerCard[]; warnings: Problem[] } {
  const warnings: Problem[] = [];
  const onWarning = (warning: Problem) => warnings.push(warning);
  const cards = players.map(({ record, built, original }, done) => {
    report({ done, total: players.length, unit: 'cards built' });
    if (built) return built;
    const card = buildPlayerCard(record, { contract, contracts, onWarning });
    if (!original) return card;
    const { raw, fitted, columns } = card;
    // An edit clears `clamped` in the record. A new contract alone leaves it.
    const cleared = 'clamped' in record && !record.clamped && { clamped: undefined };
    return { ...original, ...cleared, contract: card.contract, raw, fitted, columns } as PlayerCard;
  });
  return { cards, warnings };
}

export const diceJobs = {
  read: readRoster,
  contractIn,
  builtIn: () => contractNames.map(builtInContract),
  build: buildCards,
  /** The same player under each contract. */
  compare: ({ record, contracts }: { record: PlayerRecord; contracts: readonly CardContract[] }) =>
    contracts.map((contract) => buildPlayerCard({ ...record, contract: undefined }, { contract })),
  simulate: ({ matchup, times }: { matchup: Matchup; times: number }) =>
    simulateLine(matchup, times, Random.fromSeed(freshSeed())),
  contractFile: (contract: CardContract) => makeContract(checkContract(documentOf(contract), baseball)),
  cardsFile: (batch: Batch, report: ReportProgress) =>
    new Blob(
      buildCards(batch, report).cards.map((card) => `${JSON.stringify(card)}\n`),
      { type: 'application/x-ndjson' },
    ),
  cardTexts: (batch: Batch, report: ReportProgress) =>
    buildCards(batch, report).cards.map((card) => JSON.stringify(card)),
  cardList: (records: PlayerRecord[]) => `${seasonCardList(records).join('\n')}\n`,
};
