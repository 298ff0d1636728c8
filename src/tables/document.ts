/**
 * Reads a YAML or JSON document and checks it against a schema, with a file and line for each mistake.
 *
 *     const recipe = checkDocument(readDocument(bytes, { file }), recipeSchema);
 */
import type { output, ZodType } from 'zod';
import { CardmillError, type Problem } from '../core/errors.ts';
import { type Document, documentOfJson, lineAt } from './json.ts';
import {
  coerceValues,
  describeIssue,
  pathName,
  reservedKeys,
  type SchemaProblem,
} from './schema-problems.ts';
import { decodeText } from './text.ts';
import { locateYaml } from './yaml.ts';

export type { Document };

const MAX_COERCION_PASSES = 4;
const JSON_START = /^\s*(?:\/[/*]|\{\s*(?:"|\/[/*])|\[\s*[{["])/;

/** Reads YAML or JSON. Numbers with a leading zero, such as 02001, stay text. */
export function readDocument(
  input: string | Uint8Array,
  { file }: { file?: string | undefined } = {},
): Document {
  const text = decodeText(input, file);
  if (!JSON_START.test(text)) return documentOfYaml(text, file);
  try {
    return documentOfJson(text, { file });
  } catch (jsonError) {
    // YAML in brackets starts as JSON does. A file named .json gets no second reading, which could hide a typo.
    if (/\.json$/i.test(file ?? '') || (jsonError as CardmillError).code !== 'bad-json') throw jsonError;
    try {
      return documentOfYaml(text, file);
    } catch {
      throw jsonError;
    }
  }
}

function documentOfYaml(text: string, file: string | undefined): Document {
  const { value, place } = locateYaml(withPlainSpaces(text), file);
  return { value, file, lineOf: (path) => lineAt(place, path) };
}

/** Text copied from a web page has no-break spaces where YAML needs plain ones. */
function withPlainSpaces(text: string): string {
  return text.replace(/(?:^|[:,-])[ \xa0]+/gm, (spaces) => spaces.replaceAll('\xa0', ' '));
}

/** A value that came from a program rather than a file, ready for `checkDocument`. */
export function documentOf(value: unknown, file?: string): Document {
  return { value, file, exact: true, lineOf: () => undefined };
}

/** The document's value as the schema gives it, or an error with a problem for each mistake, in order of line. */
export function checkDocument<Schema extends ZodType>(document: Document, schema: Schema): output<Schema> {
  const { value, file } = document;
  if (value === null || value === undefined) {
    const result = schema.safeParse(value, { jitless: true });
    if (result.success) return result.data;
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'there is nothing in it',
      cure: 'Check the file name',
    });
  }
  let found: SchemaProblem[] = reservedKeys(value, file);
  // Coercing one value, such as a kind, can bring those beside it into view.
  for (let [current, tries]: [unknown, number] = [value, 0]; found.length === 0; tries++) {
    const result = schema.safeParse(current, { jitless: true });
    if (result.success) return result.data;
    const { issues } = result.error;
    const coerced =
      document.exact || tries === MAX_COERCION_PASSES ? undefined : coerceValues(current, schema, issues);
    if (coerced === undefined)
      found = issues.flatMap((issue) => describeIssue(issue, [], { value: current, schema }));
    current = coerced;
  }
  const problems = found.map(({ path, code, message, cure, subject = path }): Problem => {
    const where = pathName(subject);
    return {
      code,
      file,
      line: document.lineOf(path),
      message: where ? `${where}: ${message}` : message,
      cure,
    };
  });
  throw new CardmillError(problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
}
