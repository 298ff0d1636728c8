/**
 * The dice lab's work. Each file or stored set that is opened gets a working copy: its files, which never change, and
 * what was typed over them. Work stays with its copy, and reaches another only when the user asks.
 *
 *     await openFiles(files); // or openStoredSet(name)
 *     editPlayer(key, { chances });
 *     const players = applyWork(currentCopy(), read, contractNames);
 */
import { signal } from '@preact/signals';
import chances from '../../../../examples/dice/chances.jsonl?raw';
import season from '../../../../examples/dice/season.csv?raw';
import { freshSeed } from '../../../core/random.ts';
import type { PlayerRecord } from '../../../dice/baseball/player.ts';
import type { CardSet } from '../../../protocol/card-store.ts';
import { fetchResponse, request } from '../../client/http.ts';
import { loadFiles, persistedInTab, persistedRecord, saveFiles } from '../../client/storage.ts';
import { safeName } from '../../ui/words.ts';
import { setPath } from '../store/api.ts';
import { type SourceFile, sourceOf } from '../work/job-tools.ts';
import { refreshStoredContracts } from './contracts.ts';
import { type Player, playerId } from './player.ts';

export const WHOLE_SEASON = { minPa: 0, year: 0, league: '' };

const NO_WORK = {
  ...WHOLE_SEASON,
  contract: 'standard',
  selected: '',
  batter: '',
  pitcher: '',
  typed: [] as Player[],
  edits: [] as { key: string; changes: Partial<PlayerRecord> }[],
  /** An empty contract gives the player to the default. */
  overrides: [] as { player: string; contract: string }[],
};

export type WorkingCopy = typeof NO_WORK & {
  /** Also names the slot that its files are kept in. */
  id: string;
  fileNames: string[];
  /** Of a workbook that has several. */
  sheet?: string | undefined;
  /** The stored set that it is a copy of, as it was then. */
  origin?: CardSet;
  /** The set that it was last saved to, and the revision that this made. */
  savedTo?: Pick<CardSet, 'name' | 'revision'>;
  /** Only the edits were kept, so it can't be opened, but they can be applied to a file of its name. */
  lacksFiles?: boolean;
};

export const EXAMPLE = [sourceOf(new File([season], 'season.csv'))];
export const EXAMPLE_COPY: WorkingCopy = { ...NO_WORK, id: 'example', fileNames: [] };

/** A typed card starts from the first of its kind. */
export const STARTING_POINTS: PlayerRecord[] = chances
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const FILES = 'studio.dice';
/** A copy with work in it is never forgotten unasked. */
const MAX_UNTOUCHED_COPIES = 4;

/** The most recently opened comes first. */
const kept = persistedRecord('studio.dice.copies', { copies: [] as WorkingCopy[] });
/** Each tab goes back to its own copy after a reload. */
const idInTab = persistedInTab('studio.dice.open');
/** Undefined until the browser has said what it keeps. */
export const opened = signal<{ copy: WorkingCopy; files: readonly SourceFile[] } | undefined>(undefined);

export const allCopies = () => kept.value.copies;
const othersThan = (id: string) => allCopies().filter((copy) => copy.id !== id);

/** If another tab has forgotten it, this one carries on with what it last had. */
export function currentCopy(): WorkingCopy {
  const { copy } = opened.value!;
  return allCopies().find(({ id }) => id === copy.id) ?? copy;
}

export const hasWork = ({ typed, edits, overrides, contract, origin }: WorkingCopy) =>
  typed.length + edits.length + overrides.length > 0 || contract !== (origin?.contract ?? NO_WORK.contract);

export function updateCopy(changes: Partial<WorkingCopy>): void {
  const copy = { ...currentCopy(), ...changes };
  const { files } = opened.value!;
  const others = othersThan(copy.id);
  if (others.length === allCopies().length) keepFiles(copy, files);
  kept.update({ copies: [copy, ...others] });
  opened.value = { copy, files };
}

async function keepFiles({ id }: WorkingCopy, files: readonly SourceFile[]): Promise<void> {
  if (id !== EXAMPLE_COPY.id)
    await saveFiles(
      FILES,
      files.map(({ file }) => file),
      id,
    );
}

export async function forgetCopy(copy: WorkingCopy): Promise<void> {
  kept.update({ copies: othersThan(copy.id) });
  await keepFiles(copy, []);
}

async function show(copy: WorkingCopy, files: readonly SourceFile[]): Promise<void> {
  const untouched = othersThan(copy.id).filter((other) => !hasWork(other));
  kept.update({ copies: [copy, ...othersThan(copy.id)] });
  idInTab.value = copy.id;
  opened.value = { copy, files };
  await Promise.all(untouched.slice(MAX_UNTOUCHED_COPIES).map(forgetCopy));
}

/** False if the browser no longer has its files. */
export async function openCopy({ id }: WorkingCopy): Promise<boolean> {
  const files = id === EXAMPLE_COPY.id ? EXAMPLE : (await loadFiles(FILES, id)).map(sourceOf);
  if (files.length > 0) await show(allCopies().find((copy) => copy.id === id) ?? EXAMPLE_COPY, files);
  return files.length > 0;
}

async function openNew(files: readonly SourceFile[], from: Partial<WorkingCopy>): Promise<void> {
  const fileNames = files.map(({ file }) => file.name);
  const copy = {
    ...NO_WORK,
    id: freshSeed(8),
    fileNames,
    ...from,
  };
  await keepFiles(copy, files);
  await show(copy, files);
}

async function holdsFiles(
  { id, origin, fileNames }: WorkingCopy,
  files: readonly SourceFile[],
): Promise<boolean> {
  if (origin || fileNames.length !== files.length) return false;
  if (!files.every(({ file }) => fileNames.includes(file.name))) return false;
  const held = await loadFiles(FILES, id);
  for (const { file } of files) {
    const twin = held.find(({ name, size }) => name === file.name && size === file.size);
    if (!twin || indexedDB.cmp(await twin.arrayBuffer(), await file.arrayBuffer()) !== 0) return false;
  }
  return true;
}

/** The very same files carry on with their copy. Any others, even of the same name, start a new one. */
export async function openFiles(files: readonly SourceFile[], sheet?: string): Promise<void> {
  for (const copy of allCopies()) {
    if (copy.sheet === sheet && (await holdsFiles(copy, files)) && (await openCopy(copy))) return;
  }
  await openNew(files, { sheet });
}

/** Always a new copy, of the set as it is now. */
export async function openStoredSet(name: string, signal?: AbortSignal): Promise<void> {
  // The revision is read before the cards. If the set changes in between, a save then asks first.
  const origin = await request<CardSet>('GET', setPath(name), { signal });
  const cards = await (await fetchResponse('GET', setPath(name, 'export'), { signal })).blob();
  await refreshStoredContracts(signal);
  const spare = allCopies().filter((copy) => copy.origin?.name === name && !hasWork(copy));
  await openNew([sourceOf(new File([cards], `${safeName(name)}.jsonl`))], {
    origin,
    contract: origin.contract,
  });
  await Promise.all(spare.map(forgetCopy));
}

/** Copies with work in them that were made from another save of this one's files, or another opening of its set. */
export function earlierCopies({ id, origin, fileNames }: WorkingCopy): WorkingCopy[] {
  return othersThan(id).filter(
    (other) =>
      hasWork(other) &&
      other.origin?.name === origin?.name &&
      other.fileNames.some((name) => fileNames.includes(name)),
  );
}

/** Moves another copy's work into the open one, where it wins. */
export async function takeWorkFrom(other: WorkingCopy): Promise<void> {
  const { typed, edits, overrides, contract } = currentCopy();
  const joined = <Item>(own: Item[], others: Item[], keyOf: (item: Item) => string) => [
    ...new Map([...own, ...others].map((item) => [keyOf(item), item])).values(),
  ];
  updateCopy({
    typed: joined(typed, other.typed, ({ key }) => key),
    edits: joined(edits, other.edits, ({ key }) => key),
    overrides: joined(overrides, other.overrides, ({ player }) => player),
    contract: other.contract === (other.origin?.contract ?? NO_WORK.contract) ? contract : other.contract,
  });
  await forgetCopy(other);
}

/** Release 0.1 kept one set of files, in the slot `current`, and one record of work, with edits by file name. */
async function migrateFirstRelease(): Promise<void> {
  const old = persistedRecord('studio.dice.lab', { ...NO_WORK, migrated: false });
  const fileNames = (await loadFiles(FILES)).map(({ name }) => name);
  const { migrated, ...work } = old.value;
  if (migrated || (fileNames.length === 0 && JSON.stringify(work) === JSON.stringify(NO_WORK))) return;
  const fileOf = ({ key }: { key: string }) => key.slice(0, key.indexOf('|'));
  const own = fileNames.length > 0 ? fileNames : EXAMPLE.map(({ file }) => file.name);
  const id = fileNames.length > 0 ? 'current' : EXAMPLE_COPY.id;
  const otherFiles = [...new Set(work.edits.map(fileOf))].filter((name) => !own.includes(name));
  const copies = [
    { ...work, id, fileNames, edits: work.edits.filter((edit) => own.includes(fileOf(edit))) },
    ...otherFiles.map((name) => ({
      ...NO_WORK,
      id: freshSeed(8),
      fileNames: [name],
      edits: work.edits.filter((edit) => fileOf(edit) === name),
      lacksFiles: true,
    })),
  ];
  kept.update({ copies: [...copies, ...othersThan(id)] });
  idInTab.value = id;
  old.update({ migrated: true });
}

async function restore(): Promise<void> {
  await migrateFirstRelease();
  const last = allCopies().find(({ id }) => id === idInTab.value) ?? allCopies()[0];
  if (!opened.value && !(last && (await openCopy(last)))) await openCopy(EXAMPLE_COPY);
}

restore();

/** Typed cards come first. A card that came built is built again only if it was edited or given another contract. */
export function applyWork(copy: WorkingCopy, read: readonly Player[], known: readonly string[]): Player[] {
  const changesOf = new Map(copy.edits.map(({ key, changes }) => [key, changes]));
  const overrides = overridesOf(copy, known);
  return [...copy.typed, ...read].map((player) => {
    const { key, record, built } = player;
    const [changes, override] = [changesOf.get(key), overrides.get(playerId(record))];
    if (!changes && override === undefined) return player;
    const own = built ? known.find((name) => name === built.contract) : record.contract;
    const contract = override === undefined ? own : override || undefined;
    // Clamping tells of the file's chances, not of typed ones.
    const edited = { ...record, ...(changes && { ...changes, clamped: undefined }), contract };
    const isAsBuilt = !changes && built?.contract === (contract ?? copy.contract);
    return isAsBuilt ? { key, record: edited, built } : { key, record: edited, original: built };
  });
}

/** By player. One that names a contract that has gone is passed over. */
export function overridesOf({ overrides }: WorkingCopy, known: readonly string[]): Map<string, string> {
  const usable = overrides.filter(({ contract }) => !contract || known.includes(contract));
  return new Map(usable.map(({ player, contract }) => [player, contract]));
}

export const isTyped = (key: string) => currentCopy().typed.some((player) => player.key === key);
export const isEdited = (key: string) => currentCopy().edits.some((edit) => edit.key === key);

export function editPlayer(key: string, changes: Partial<PlayerRecord>): void {
  const { typed, edits } = currentCopy();
  if (isTyped(key)) {
    updateCopy({
      typed: typed.map((player) =>
        player.key === key ? { key, record: { ...player.record, ...changes } } : player,
      ),
    });
    return;
  }
  const earlier = edits.find((edit) => edit.key === key);
  updateCopy({
    edits: [
      ...edits.filter((edit) => edit !== earlier),
      { key, changes: { ...earlier?.changes, ...changes } },
    ],
  });
}

/** Removes a typed card, or the edits to one from a file. */
export function discardWork(key: string): void {
  const { typed, edits } = currentCopy();
  const isOther = (each: { key: string }) => each.key !== key;
  updateCopy({ typed: typed.filter(isOther), edits: edits.filter(isOther) });
}

/** An empty name gives the player to the default. Without one, the card is as its file gives it. */
export function overrideContract(record: PlayerRecord, contract: string | undefined): void {
  const player = playerId(record);
  const others = currentCopy().overrides.filter((override) => override.player !== player);
  updateCopy({ overrides: contract === undefined ? others : [...others, { player, contract }] });
}
