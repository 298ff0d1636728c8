/** The dice lab's work. Files are never changed: what was typed lies over them. */

import { computed, signal } from '@preact/signals';
import chances from '../../../../examples/dice/chances.jsonl?raw';
import season from '../../../../examples/dice/season.csv?raw';
import type { PlayerRecord } from '../../../dice/baseball/player.ts';
import type { CardContract } from '../../../dice/contract.ts';
import type { CardSet } from '../../../protocol/card-store.ts';
import { loadFiles, persistedRecord, saveFiles } from '../../client/storage.ts';
import { type SourceFile, sourceOf } from '../work/job-tools.ts';
import { type Player, playerId } from './player.ts';

export const EXAMPLE = [sourceOf(new File([season], 'season.csv'))];

/** A typed card starts from the first of its kind. */
export const STARTING_POINTS: PlayerRecord[] = chances
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const WHOLE_SEASON = { minPa: 0, year: 0, league: '' };

export const lab = persistedRecord('studio.dice.lab', {
  ...WHOLE_SEASON,
  contract: 'standard',
  selected: '',
  batter: '',
  pitcher: '',
  typed: [] as Player[],
  edits: [] as { key: string; changes: Partial<PlayerRecord> }[],
  overrides: [] as { player: string; contract: string }[],
});

export const contracts = persistedRecord('studio.dice.contracts', {
  saved: [] as CardContract[],
  /** Empty until the form is first changed. */
  draft: [] as [] | [CardContract],
});

export const storedContracts = signal<CardContract[]>([]);

/** This browser's, then the card store's. */
export const customContracts = computed(() => {
  const own = contracts.value.saved;
  return [...own, ...storedContracts.value.filter((stored) => own.every(({ name }) => name !== stored.name))];
});

export function saveContract(contract: CardContract): void {
  contracts.update({
    saved: [...contracts.value.saved.filter(({ name }) => name !== contract.name), contract],
  });
}

/** Undefined until the browser has said whether it keeps any. */
export const rosterFiles = signal<readonly SourceFile[] | undefined>(undefined);
loadFiles('studio.dice').then((files) => {
  rosterFiles.value ??= files.length > 0 ? files.map(sourceOf) : EXAMPLE;
});

export async function switchRoster(files: readonly SourceFile[]): Promise<void> {
  await saveFiles('studio.dice', files === EXAMPLE ? [] : files.map(({ file }) => file));
  lab.update({ selected: '', ...WHOLE_SEASON });
  rosterFiles.value = files;
}

/** Typed cards first. A built card that was edited or given another contract is built afresh. */
export function withWork(read: readonly Player[], known: readonly string[]): Player[] {
  const { typed, edits, overrides } = lab.value;
  const changesOf = new Map(edits.map(({ key, changes }) => [key, changes]));
  const contractOf = new Map(
    overrides
      .filter(({ contract }) => known.includes(contract))
      .map(({ player, contract }) => [player, contract]),
  );
  return [...typed, ...read].map((player) => {
    const [changes, contract] = [changesOf.get(player.key), contractOf.get(playerId(player.record))];
    // Clamping tells of the file's chances, not of typed ones.
    const edited = changes && { ...changes, clamped: undefined };
    if (!changes && !contract) return player;
    const record = { ...player.record, ...edited, ...(contract && { contract }) };
    return {
      key: player.key,
      record,
      built: !changes && player.built?.contract === contract ? player.built : undefined,
    };
  });
}

export const isTyped = (key: string) => lab.value.typed.some((player) => player.key === key);
export const isEdited = (key: string) => lab.value.edits.some((edit) => edit.key === key);

export function editPlayer(key: string, changes: Partial<PlayerRecord>): void {
  const { typed, edits } = lab.value;
  if (isTyped(key)) {
    lab.update({
      typed: typed.map((player) =>
        player.key === key ? { key, record: { ...player.record, ...changes } } : player,
      ),
    });
    return;
  }
  const earlier = edits.find((edit) => edit.key === key);
  lab.update({
    edits: [
      ...edits.filter((edit) => edit !== earlier),
      { key, changes: { ...earlier?.changes, ...changes } },
    ],
  });
}

/** Removes a typed card, or the edits to one from a file. */
export function dropWork(key: string): void {
  const isOther = (each: { key: string }) => each.key !== key;
  lab.update({ typed: lab.value.typed.filter(isOther), edits: lab.value.edits.filter(isOther) });
}

/** An empty name gives the player back to the set's default. */
export function overrideContract(record: PlayerRecord, contract: string): void {
  const player = playerId(record);
  const others = lab.value.overrides.filter((override) => override.player !== player);
  lab.update({ overrides: contract ? [...others, { player, contract }] : others });
}

/** Takes on a stored set's contracts, so that saving its cards back leaves them as they were. */
export function adoptContracts({ contract, overrides }: CardSet, players: readonly string[]): void {
  const inSet = new Set(players);
  const others = lab.value.overrides.filter(({ player }) => !inSet.has(player));
  lab.update({ contract, overrides: [...others, ...overrides.filter(({ player }) => inSet.has(player))] });
}
