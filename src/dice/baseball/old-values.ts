import { CardmillError, type Problem } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { isRecord } from '../../tables/json.ts';
import type { Chances } from '../card.ts';
import { foldName } from './find-player.ts';
import { type PlayerCard, parseKind } from './player.ts';
import { fieldsOf, readRecordFile, tidyChances } from './record-file.ts';
import { parseSide } from './season/cells.ts';
import { baseball } from './vocabulary.ts';

const OUTCOMES = new Set(baseball.kinds.flatMap(({ outcomes }) => outcomes.map(({ id }) => id)));

export interface OldValues {
  /** Those of `id`, `name`, `kind`, `side` and `year` that the record gives. */
  key: Record<string, string | undefined>;
  chances: Chances;
}

const fold = (value: unknown) => (value === undefined ? undefined : foldName(value));

/** Reads an older fitter's stored values: records as for `dice build`, or with `fitted`. They need not sum to 108. */
export async function parseOldValues(input: string | Uint8Array, file?: string): Promise<OldValues[]> {
  const problems: Problem[] = [];
  const records = (await readRecordFile(input, file)).map(({ line, value }) => {
    const { chances: plain, fitted = plain, ...fields } = fieldsOf(value);
    const [id, name, kind, side, year] = ['id', 'name', 'kind', 'side', 'year'].map((field) =>
      typeof fields[field] === 'object' ? undefined : fields[field],
    );
    const fault = (cause: string, cure: string) =>
      problems.push({
        code: 'bad-record',
        file,
        line,
        message: `${name ?? id ?? 'this record'}: ${cause}`,
        cure,
      });
    if ((name ?? id) === undefined || !isRecord(fitted)) {
      fault('stored values need a "name", and "fitted" or "chances"', 'Add what is missing');
    }
    const chances = tidyChances(isRecord(fitted) ? fitted : {});
    for (const [outcome, chance] of Object.entries(chances)) {
      if (!OUTCOMES.has(outcome)) fault(`"${outcome}" is not an outcome`, suggest(outcome, OUTCOMES));
      else if (!Number.isFinite(chance)) fault(`"${outcome}" is not a number`, 'Give its chances out of 108');
    }
    const key = { id, name, year, kind: parseKind(String(kind)), side: parseSide(String(side ?? '')) };
    return {
      key: Object.fromEntries(Object.entries(key).map(([field, text]) => [field, fold(text)])),
      chances,
    };
  });
  if (problems.length > 0) throw new CardmillError(problems);
  return records;
}

/** Each card's stored values: by id where both have one, else by name. Namesakes pair off in order. */
export function matchOldValues(
  cards: readonly PlayerCard[],
  old: readonly OldValues[],
): (Chances | undefined)[] {
  const unused = new Set(old);
  return cards.map((card) => {
    const agrees = ({ key }: OldValues, field: 'kind' | 'side' | 'year') =>
      key[field] === undefined || card[field] === undefined || key[field] === fold(card[field]);
    const [id, name] = [fold(card.id), fold(card.name)];
    for (const each of unused) {
      const same =
        id !== undefined && each.key.id !== undefined ? each.key.id === id : each.key.name === name;
      if (!same || !agrees(each, 'kind') || !agrees(each, 'side') || !agrees(each, 'year')) continue;
      unused.delete(each);
      return each.chances;
    }
    return undefined;
  });
}
