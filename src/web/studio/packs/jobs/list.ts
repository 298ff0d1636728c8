/** Reads lists in a worker, and tells what kind of file a dropped one is. */

import { CardmillError } from '../../../../core/errors.ts';
import { isPackHeader } from '../../../../packs/audit/pack-file.ts';
import { parseCardList } from '../../../../packs/lists/parse.ts';
import { builtInRecipeNames } from '../../../../packs/recipe/parse.ts';
import { readDocument } from '../../../../tables/document.ts';
import { isRecord } from '../../../../tables/json.ts';
import { looksLikeJson } from '../../../../tables/records.ts';
import { isWorkbook, readTable } from '../../../../tables/table.ts';
import { decodeText } from '../../../../tables/text.ts';
import { bytesOf, memoizeLast } from '../../work/job-tools.ts';
import { DISTANCE, type ListSource, ownRecipeId } from '../setup.ts';

const MAX_RECIPE_BYTES = 2 ** 21;

/** Enough of a file to tell what it is. */
const HEAD_LENGTH = 2 ** 13;

export const listOf = memoizeLast(async ({ file, set, booster, sheet, details }: ListSource) =>
  parseCardList(await bytesOf(file), {
    file: file.name,
    set: set.trim() || undefined,
    booster: booster || undefined,
    sheet: sheet || undefined,
    cards: await Promise.all(
      details.map(async ({ file }) => ({ file: file.name, content: await bytesOf(file) })),
    ),
  }),
);

/** The cards, how they were read, and the recipes that can be chosen for them. */
export async function describeList(source: ListSource) {
  const { cards, set, recipe, summary } = await listOf(source);
  const own = recipe ? [ownRecipeId(source.file.name)] : [];
  return { cards, set, summary: summary!, recipes: [...own, ...builtInRecipeNames, DISTANCE] };
}

type FileKind = { kind: 'list' | 'packs' } | { kind: 'recipe' | 'assignment'; text: string };

/** A recipe is known by its look, since a faulty one must still reach the editor. */
export async function kindOfFile(file: File): Promise<FileKind> {
  const isYaml = /\.ya?ml$/i.test(file.name);
  const bytes = await bytesOf(file);
  if (isWorkbook(bytes)) return { kind: (await isTableOfPacks(bytes)) ? 'packs' : 'list' };
  const text = decodeText(bytes, file.name);
  if (isYaml || file.size <= MAX_RECIPE_BYTES) {
    const keys: string[] = looksLikeJson(text) ? keysOfJson(text) : (text.match(/^\w+(?=:)/gm) ?? []);
    if (keys.includes('belts')) return { kind: 'assignment', text };
    if (isYaml || ['sources', 'slots', 'layouts', 'extends'].some((key) => keys.includes(key)))
      return { kind: 'recipe', text };
  }
  const head = text.slice(0, HEAD_LENGTH);
  const isPacks = looksLikeJson(text)
    ? /"cards"\s*:\s*\[/.test(head) && /"(?:pack|run)"\s*:\s*"?\d|"packs"\s*:\s*\[/.test(head)
    : await isTableOfPacks(head.slice(0, head.lastIndexOf('\n') + 1));
  return { kind: isPacks ? 'packs' : 'list' };
}

/** A list may have such a column too, for the name of a product or a yes or no. Packs are numbered. */
async function isTableOfPacks(content: string | Uint8Array): Promise<boolean> {
  const table = await readTable(content, { isHeader: isPackHeader }).catch(() => undefined);
  const column = table?.header.findIndex((cell) => isPackHeader([cell]) && !/^booster$/i.test(cell)) ?? -1;
  return /^(?:pack ?)?\d+$/i.test(table?.rows[0]?.cells[column] ?? '');
}

function keysOfJson(text: string): string[] {
  try {
    const { value } = readDocument(text);
    return isRecord(value) ? Object.keys(value) : [];
  } catch (error) {
    if (error instanceof CardmillError) return [];
    throw error;
  }
}
