import { builtInContract, contractNames } from '../../dice/baseball/build.ts';
import { MIN_PLAYERS_FOR_PACKS, seasonCardList } from '../../dice/baseball/card-list.ts';
import { GAME_CHART, RUNNER_CHART } from '../../dice/baseball/chart.ts';
import type { PlayerRecord } from '../../dice/baseball/player.ts';
import { parsePlayerRecords } from '../../dice/baseball/record-file.ts';
import { makeContract } from '../../dice/contract.ts';
import { loadContract, readSeasonFiles } from '../../node/dice-files.ts';
import { readUserFile } from '../../node/files.ts';
import { warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { buildEach, type CardOptions, chosen, loadSeason, withOverrides } from './cards.ts';
import { cardLines } from './draw.ts';

export async function build(file: string, options: CardOptions): Promise<void> {
  await writeCards(
    await parsePlayerRecords(await readUserFile(file), { file, sheet: options.sheet }),
    options,
  );
}

export async function season(paths: string[], options: CardOptions): Promise<void> {
  const { records } = await loadSeason(await readSeasonFiles(paths), options);
  if (options.format !== 'csv') return writeCards(records, options);
  const lines = seasonCardList(chosen(records, options));
  if (lines.length - 1 < MIN_PLAYERS_FOR_PACKS) {
    const message = `packs need at least 3 players, and will repeat some with fewer than ${MIN_PLAYERS_FOR_PACKS}; this list has ${lines.length - 1}`;
    warn([{ code: 'short-list', message }]);
  }
  return writeLines(lines);
}

function writeCards(records: PlayerRecord[], options: CardOptions): Promise<void> {
  const bold = process.stdout.isTTY && process.stdout.hasColors();
  return buildEach(chosen(withOverrides(records, options), options), options, (cards) =>
    writeLines(
      cards.flatMap((card) =>
        options.format === 'jsonl' ? JSON.stringify(card) : [...cardLines(card, bold), ''],
      ),
    ),
  );
}

const AUTO = "One of these for each player, going by the player's chances.";

export async function contracts(nameOrFile: string | undefined): Promise<void> {
  const contract = await loadContract(nameOrFile ?? 'auto');
  if (contract !== 'auto') return writeLines([makeContract(contract).trimEnd()]);
  const rows = contractNames.map((name) => [name, builtInContract(name).description ?? '']);
  return writeLines(tableLines(['contract', 'prefers'], [...rows, ['auto', AUTO]]));
}

export function chart(): Promise<void> {
  return writeLines(
    [...RUNNER_CHART, ...GAME_CHART].flatMap(({ title, entries }) => [
      title.toUpperCase(),
      ...entries.flatMap(({ result, effect }) => [`  ${result}`, `      ${effect}`]),
      '',
    ]),
  );
}
