/** What a host has chosen, before it is sent. The pack lab hands its list over through the browser's storage. */
import type { NewDraft, Upload } from '../../protocol/draft.ts';
import { loadFiles, persisted, saveFiles } from '../client/storage.ts';

export type Settings = Omit<
  NewDraft,
  'list' | 'season' | 'cards' | 'assignment' | 'ratings' | 'rounds' | 'recipe'
> & {
  /** A built-in recipe's name. A recipe file takes its place. */
  recipe?: string | undefined;
};

export interface Choices {
  settings: Settings;
  files: Partial<Record<'list' | 'season' | 'cards' | 'recipe' | 'assignment' | 'ratings', File[]>>;
  /** By round, from 0. */
  rounds: Record<number, { list?: File | undefined; recipe?: string | undefined }>;
}

const HANDED = 'draft.handed';
const HANDED_FILES = ['list', 'cards', 'recipe', 'assignment'] as const;
const handedSettings = persisted<Settings | null>(`${HANDED}.settings`, null);

/** Opens the hosting page with these choices made. */
export async function handToDraft({ settings, files }: Omit<Choices, 'rounds'>): Promise<void> {
  await Promise.all(HANDED_FILES.map((slot) => saveFiles(HANDED, files[slot] ?? [], slot)));
  handedSettings.value = settings;
  location.assign('/draft');
}

/** What was handed over, once. */
export async function takeHanded(): Promise<Choices | undefined> {
  const settings = handedSettings.peek();
  if (!settings) return undefined;
  handedSettings.value = null;
  const files: Choices['files'] = {};
  for (const slot of HANDED_FILES) {
    files[slot] = await loadFiles(HANDED, slot);
    await saveFiles(HANDED, [], slot);
  }
  return { settings, files, rounds: {} };
}

/** The bytes go as they are, so that the server reads them just as the command line would. */
function uploadOf(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(',').at(-1)! });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function bodyOf({ settings, files, rounds }: Choices, roundCount: number): Promise<NewDraft> {
  const all = (some: File[] = []) => (some.length > 0 ? Promise.all(some.map(uploadOf)) : undefined);
  const first = async (some?: File[]) => (await all(some))?.[0];
  const [list, season] = [await first(files.list), await all(files.season)];
  const byRound = await Promise.all(
    Array.from({ length: roundCount }, async (_, at) => {
      const { list: file, recipe } = rounds[at] ?? {};
      return file || recipe ? { list: file && (await uploadOf(file)), recipe } : null;
    }),
  );
  const isForTwo = settings.mode === 'grid' || settings.mode === 'winston';
  return {
    ...settings,
    title: settings.title?.trim() || undefined,
    seats: isForTwo ? 2 : settings.seats,
    list,
    season,
    sample: list || season ? undefined : (settings.sample ?? 'ember'),
    cards: await all(files.cards),
    recipe: (await first(files.recipe)) ?? settings.recipe,
    assignment: await first(files.assignment),
    ratings: await first(files.ratings),
    rounds: byRound.slice(0, byRound.findLastIndex(Boolean) + 1),
  };
}
