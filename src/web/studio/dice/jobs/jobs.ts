import { freshSeed, Random } from '../../../../core/random.ts';
import { buildPlayerCard } from '../../../../dice/baseball/build.ts';
import { seasonCardList } from '../../../../dice/baseball/card-list.ts';
import { builtInContract, contractNames } from '../../../../dice/baseball/contracts.ts';
import type { PlayerRecord } from '../../../../dice/baseball/player.ts';
import { type Matchup, simulateLine } from '../../../../dice/baseball/simulate.ts';
import { baseball } from '../../../../dice/baseball/vocabulary.ts';
import type { CardContract } from '../../../../dice/contract.ts';
import { checkContract, makeContract } from '../../../../dice/contract-file.ts';
import { documentOf } from '../../../../tables/document.ts';
import type { Report } from '../../work/progress.ts';
import type { Batch } from '../player.ts';
import { buildCards } from './build.ts';
import { contractIn, readRoster } from './read.ts';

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
  cardsFile: (batch: Batch, report: Report) =>
    new Blob(
      buildCards(batch, report).cards.map((card) => `${JSON.stringify(card)}\n`),
      { type: 'application/x-ndjson' },
    ),
  cardList: (records: PlayerRecord[]) => `${seasonCardList(records).join('\n')}\n`,
};
