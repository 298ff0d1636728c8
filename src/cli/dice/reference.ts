import { RUNNER_CHART } from '../../dice/baseball/chart.ts';
import { builtInContract, contractNames } from '../../dice/baseball/contracts.ts';
import { makeContract } from '../../dice/contract-file.ts';
import { loadContract } from '../../node/dice-files.ts';
import { writeLines } from '../output.ts';
import { tableLines } from '../table.ts';

const AUTO = "One of these for each player, going by the player's chances.";

export async function contracts(nameOrFile: string | undefined): Promise<void> {
  const contract = await loadContract(nameOrFile ?? 'auto');
  if (contract !== 'auto') return writeLines([makeContract(contract).trimEnd()]);
  const rows = contractNames.map((name) => [name, builtInContract(name).description ?? '']);
  return writeLines(tableLines(['contract', 'prefers'], [...rows, ['auto', AUTO]]));
}

export function chart(): Promise<void> {
  return writeLines(
    RUNNER_CHART.flatMap(({ title, entries }) => [
      title.toUpperCase(),
      ...entries.flatMap(({ result, effect }) => [`  ${result}`, `      ${effect}`]),
      '',
    ]),
  );
}
