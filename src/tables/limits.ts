import { CardmillError } from '../core/errors.ts';

const MB = 2 ** 20;

/** What every reader refuses to go past. docs/files.md states the same figures. */
export const LIMITS = {
  bytes: 256 * MB,
  yamlBytes: 8 * MB,
  unpackedBytes: 256 * MB,
  yamlTokens: 1_000_000,
  lines: 5_000_000,
  rows: 1_000_000,
  jsonValues: 10_000_000,
  xmlElements: 5_000_000,
  columns: 1_000,
  cells: 30_000_000,
  nesting: 64,
  aliasedValues: 100_000,
} as const;

type Limit = keyof typeof LIMITS;

const SPLIT = 'Split it, or remove what is not needed';
const BREACHES: Record<Limit, [cause: string, unit: string, cure: string]> = {
  bytes: ['the file is larger than', 'MB', SPLIT],
  yamlBytes: ['the YAML is larger than', 'MB', 'Save it as JSON, which may be far larger'],
  unpackedBytes: ['the workbook unpacks to more than', 'MB', 'Save the sheet as CSV'],
  yamlTokens: ['the YAML has more than', 'tokens', 'Split it, or save it as JSON'],
  lines: ['the file has more than', 'lines', SPLIT],
  jsonValues: ['the JSON has more than', 'values', SPLIT],
  xmlElements: ['the XML has more than', 'elements', SPLIT],
  rows: ['the table has more than', 'rows', SPLIT],
  columns: ['the table has more than', 'columns', 'Remove the columns that are not needed'],
  cells: ['the table has more than', 'cells', SPLIT],
  nesting: ['values are nested deeper than', 'levels', 'Flatten them, and check that brackets are closed'],
  aliasedValues: ['aliases expand to more than', 'values', 'Use fewer aliases of aliases'],
};

export function checkLimit(limit: Limit, amount: number, file: string | undefined, line?: number): void {
  if (amount <= LIMITS[limit]) return;
  const [cause, unit, cure] = BREACHES[limit];
  const figure = (unit === 'MB' ? LIMITS[limit] / MB : LIMITS[limit]).toLocaleString('en');
  const message = `${cause} the limit of ${figure} ${unit}`;
  throw new CardmillError({ code: 'too-large', file, line, message, cure });
}
