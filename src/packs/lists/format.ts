/** Tells the kinds of card list apart by what they hold, since a file's name may be anything. */
import { CardmillError } from '../../core/errors.ts';
import { isRecord } from '../../tables/json.ts';
import { isCardHeader } from './entries.ts';

/** A set file, or just its `data`. */
export function isMtgjson(value: unknown, file: string | undefined): boolean {
  if (!isRecord(value)) return false;
  const { data } = value;
  if (isSet(value) || isSet(data)) return true;
  if (!isRecord(data) || !Object.values(data).some(isSet)) return false;
  const cure = 'Give the file of one set, such as KTK.json';
  throw new CardmillError({
    code: 'several-sets',
    file,
    message: 'this is a collection of MTGJSON sets',
    cure,
  });
}

function isSet(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const [first] = Array.isArray(value.cards) ? value.cards : [];
  return isRecord(value.booster) || ('code' in value && isRecord(first) && 'uuid' in first);
}

/** A Draftmancer list may be bare names, so it is whatever has no header row and no columns. */
export function formatOfText(text: string, file: string | undefined): 'table' | 'numbers' | 'draftmancer' {
  const lines = text
    .slice(0, 1 << 14)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !/^#(?![,;\t|])/.test(line))
    .slice(0, 50);
  const [first = ''] = lines;
  if (/^\[\s*(?:settings|custom ?cards)\s*\]/i.test(first)) return 'draftmancer';
  if (first && lines.every((line) => /^\d+$/.test(line))) return 'numbers';
  if (lines.some((line) => /^version: *\d+$/.test(line))) {
    const [message, cure] = [
      'this is a recipe or the like, not a card list',
      'Name the list first, and a recipe after --recipe',
    ];
    throw new CardmillError({ code: 'not-a-list', file, message, cure });
  }
  const hasSheet = first.startsWith('[') && first.includes(']');
  const isTableFile = /\.[ct]sv$/i.test(file ?? '');
  const isHeader = (line: string, at: number) => {
    const cells = line.split(/[,;\t|]/, 1000);
    // Among bare names, "Player" or "Title" is a card unless it stands at the top.
    const mayBe =
      /[;\t|]|,\S/.test(line) ||
      cells.filter((cell) => isCardHeader([cell])).length > 1 ||
      isTableFile ||
      (at < 3 && !hasSheet);
    return mayBe && isCardHeader(cells) && !/^\[|^\d/.test(line);
  };
  if (lines.some(isHeader)) return 'table';
  // A comma in a name has a space after it.
  const tabular = lines.filter((line) => /[;|]|,\S|\t.*\t|,.*,/.test(line));
  return hasSheet || (tabular.length < lines.length / 2 && !isTableFile) ? 'draftmancer' : 'table';
}
