import type { core } from 'zod';
import { isRecord } from './json.ts';
import { choicesOf, schemasAt, valueAt } from './schema-faults.ts';
import { parseBoolean } from './values.ts';

type Issue = core.$ZodIssue;
type Path = readonly PropertyKey[];

/** The value to put at a path; undefined removes its key. */
type Change = [path: Path, value: unknown];

/**
 * A copy of the value with what can mean only one thing spelled as the schema wants it: `"36"` for a number,
 * `yes` for true, a choice in other letter case, a key left empty. Undefined if there is nothing of the kind.
 */
export function respell(value: unknown, schema: core.$ZodType, issues: Issue[]): unknown {
  const changesFor = (issue: Issue, base: Path): Change[] => {
    const path = [...base, ...issue.path];
    const found = valueAt(value, path);
    if (path.length > 0 && found === null) {
      // An empty entry of a list, or under a name of the user's own, would be lost.
      const isSetting = schemasAt(schema, path.slice(0, -1)).some(
        ({ shape }) => shape && Object.hasOwn(shape, path.at(-1)!),
      );
      return isSetting ? [[path, undefined]] : [];
    }
    if (issue.code === 'invalid_union' && issue.errors.length > 0) {
      const forms = issue.errors.map((form) => form.map((inner) => changesFor(inner, path)));
      return forms.find((form) => form.every((changes) => changes.length > 0))?.flat() ?? [];
    }
    const meant = path.length > 0 && typeof found === 'string' ? meaningOf(found.trim(), issue) : undefined;
    return meant === undefined || meant === found ? [] : [[path, meant]];
  };
  const changes = issues.flatMap((issue) => changesFor(issue, []));
  if (changes.length === 0) return undefined;
  const copy = structuredClone(value);
  for (const [path, meant] of changes) {
    const holder = valueAt(copy, path.slice(0, -1)) as Record<PropertyKey, unknown>;
    if (meant === undefined && isRecord(holder)) delete holder[path.at(-1) as string];
    else holder[path.at(-1)!] = meant;
  }
  return copy;
}

function meaningOf(text: string, issue: Issue): unknown {
  if (issue.code !== 'invalid_type') {
    return choicesOf(issue).find((choice) => String(choice).toLowerCase() === text.toLowerCase());
  }
  if (issue.expected === 'boolean') return parseBoolean(text);
  return issue.expected === 'number' && /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : undefined;
}
