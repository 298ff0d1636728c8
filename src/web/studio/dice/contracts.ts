/** The custom contracts that the dice lab can use: this browser's, and the card store's. */
import { computed, signal } from '@preact/signals';
import { DEFAULT_MAX_SPLITS } from '../../../dice/card.ts';
import type { CardContract } from '../../../dice/contract.ts';
import { persistedRecord } from '../../client/storage.ts';
import { confirm } from '../../ui/dialog.tsx';
import { fetchContracts } from '../store/api.ts';

export const contracts = persistedRecord('studio.dice.contracts', {
  saved: [] as CardContract[],
  /** The form. Empty until it is first changed. */
  draft: [] as [] | [CardContract],
  /** What the form held when it was last filled or saved. */
  base: [] as [] | [CardContract],
});

export const storedContracts = signal<CardContract[]>([]);

export async function refreshStoredContracts(signal?: AbortSignal): Promise<void> {
  const stored = (await fetchContracts(signal))
    .filter(({ builtIn }) => !builtIn)
    .map(({ contract }) => contract);
  if (JSON.stringify(stored) !== JSON.stringify(storedContracts.value)) storedContracts.value = stored;
}

/** Others may have changed a contract in the store, so its version stands in for this browser's of the same name. */
export const customContracts = computed(() => {
  const stored = storedContracts.value;
  return [...contracts.value.saved.filter((own) => stored.every(({ name }) => name !== own.name)), ...stored];
});

const spelledOut = ({ name, description = '', maxSplits = DEFAULT_MAX_SPLITS, plays }: CardContract) =>
  JSON.stringify([
    name.trim(),
    description.trim(),
    maxSplits,
    plays.map(({ category, rows = [], split = true }) => [category, rows, split]),
  ]);

export const isSameContract = (one: CardContract | undefined, other: CardContract | undefined) =>
  !!one && !!other && spelledOut(one) === spelledOut(other);

export function saveContract(contract: CardContract): void {
  const others = contracts.value.saved.filter(({ name }) => name !== contract.name);
  contracts.update({ saved: [...others, contract], base: [contract] });
}

/** Fills the form, asking first if it holds changes that aren't saved. */
export async function editContract(contract: CardContract): Promise<boolean> {
  const { draft, base, saved } = contracts.value;
  const isSafe =
    draft.length === 0 ||
    [contract, ...base, ...saved, ...storedContracts.value].some((kept) => isSameContract(kept, draft[0]));
  const text = "The form holds changes that you haven't saved.";
  if (!isSafe && !(await confirm({ title: 'Start again?', text, action: 'Discard them', danger: true })))
    return false;
  contracts.update({ draft: [contract], base: [contract] });
  return true;
}
