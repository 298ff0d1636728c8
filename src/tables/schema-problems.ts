/** Turns the issues that zod finds into messages for users, and coerces values that can mean only one thing. */

import type { core } from 'zod';
import { suggest } from '../core/suggest.ts';
import { isRecord } from './json.ts';
import { checkLimit } from './limits.ts';
import { quote } from './text.ts';
import { parseBoolean } from './values.ts';

type Path = readonly PropertyKey[];
type Issue = core.$ZodIssue;

export interface SchemaProblem {
  /** Gives the line. */
  path: Path;
  /** What the message is about, if not the value at `path`. */
  subject?: Path;
  code: string;
  message: string;
  cure?: string | undefined;
}

interface Checked {
  value: unknown;
  schema: core.$ZodType;
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'keys and values',
  record: 'keys and values',
  null: 'nothing',
};

/** `slots[2].count`, with lists counted from 0 as in a program. */
export function pathName(path: Path): string {
  return path
    .map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`))
    .join('');
}

/** Zod drops a `__proto__` key in silence, and whatever stood under it would be lost. */
export function reservedKeys(
  value: unknown,
  file: string | undefined,
  path: PropertyKey[] = [],
): SchemaProblem[] {
  if (typeof value !== 'object' || value === null) return [];
  checkLimit('nesting', path.length + 1, file);
  if (Object.hasOwn(value, '__proto__')) {
    const message = '"__proto__" cannot be a key';
    return [{ path: [...path, '__proto__'], subject: path, code: 'unknown-key', message, cure: 'Rename it' }];
  }
  return Object.entries(value).flatMap(([key, member]) =>
    typeof member === 'object'
      ? reservedKeys(member, file, [...path, Array.isArray(value) ? Number(key) : key])
      : [],
  );
}

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((at, key) => (at as Record<PropertyKey, unknown> | null)?.[key], value);
}

/** Puts what a schema found in the user's terms. A message written in the schema is kept. */
export function describeIssue(issue: Issue, base: Path, checked: Checked): SchemaProblem[] {
  const path = [...base, ...issue.path];
  const found = valueAt(checked.value, path);
  const problem = (message: string, cure?: string): SchemaProblem[] => [
    { path, code: 'bad-value', message, cure },
  ];
  if (issue.code === 'unrecognized_keys') {
    const known = [
      ...new Set(schemasAt(checked.schema, path).flatMap((def) => Object.keys(def.shape ?? {}))),
    ];
    return issue.keys.map((key) => ({
      path: [...path, key],
      subject: path,
      code: 'unknown-key',
      message: `unknown key ${quote(key)}`,
      cure: known.length ? suggest(key, known) : 'Remove it',
    }));
  }
  if (found === undefined && path.length > 0 && issue.code !== 'custom') {
    const choices = choicesOf(issue);
    const cure = choices.length ? `Add it, as ${choices.slice(0, 12).join(' or ')}` : 'Add it';
    const message = `${quote(String(path.at(-1)))} is missing`;
    return [{ path, subject: path.slice(0, -1), code: 'missing-key', message, cure }];
  }
  if (issue.code === 'invalid_key') return problem(`this key is not allowed: ${issue.issues[0]?.message}`);
  if (!/^(?:Invalid|Too (?:big|small))/.test(issue.message)) return problem(issue.message);
  const choices = choicesOf(issue).map(String);
  if (choices.length) {
    const written = typeof found === 'object' ? '' : String(found);
    const quoted = choices.includes(written) ? 'Add or remove the quotes around it' : undefined;
    return problem(`${show(found)} is not allowed here`, quoted ?? suggest(written, choices));
  }
  if (issue.code === 'invalid_type') {
    const cure = issue.expected === 'string' && typeof found !== 'object' ? 'Put it in quotes' : undefined;
    return problem(`expected ${KINDS[issue.expected] ?? issue.expected}, but found ${show(found)}`, cure);
  }
  if (issue.code === 'too_big' || issue.code === 'too_small') return problem(describeBound(issue, found));
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) {
    return problem(`${show(found)} is not allowed here (${issue.message})`);
  }
  // Of the forms a value may take, report on the one that the user came closest to.
  const forms = issue.errors.filter((issues) => kindsWanted(issues).length === 0);
  if (forms.length === 0) {
    const kinds = [...new Set(issue.errors.flatMap(kindsWanted))];
    const words = issue.errors.flat().flatMap(choicesOf).map(String);
    const cure = words.length && typeof found === 'string' ? suggest(found, words) : undefined;
    return problem(`expected ${kinds.join(' or ')}, but found ${show(found)}`, cure);
  }
  const described = forms.map((issues) => issues.flatMap((inner) => describeIssue(inner, path, checked)));
  const distance = (problems: SchemaProblem[], form: number) =>
    problems.reduce(
      (total, { code, path: at }) =>
        total + (code !== 'bad-value' && at.length === path.length + 1 ? 1 : 0.01),
      0,
    ) +
    2 * forms[form]!.filter((inner) => inner.code === 'invalid_value' && inner.path.length === 1).length;
  const distances = described.map(distance);
  return described[distances.indexOf(Math.min(...distances))]!;
}

/** What a form of a union wanted, where the value is of another kind altogether. */
function kindsWanted(issues: Issue[]): string[] {
  const [issue] = issues;
  if (!issue || issue.path.length > 0) return [];
  if (issue.code === 'invalid_type')
    return issue.expected === 'int' ? [] : [KINDS[issue.expected] ?? issue.expected];
  if (issue.code === 'invalid_value') return issue.values.map(show);
  const inner = issue.code === 'invalid_union' ? issue.errors.map(kindsWanted) : [];
  return inner.every((kinds) => kinds.length > 0) ? inner.flat() : [];
}

function choicesOf(issue: Issue): unknown[] {
  return issue.code === 'invalid_value' ? issue.values : ((issue as { options?: unknown[] }).options ?? []);
}

function describeBound(issue: core.$ZodIssueTooBig | core.$ZodIssueTooSmall, found: unknown): string {
  const [bound, words] =
    issue.code === 'too_big'
      ? [issue.maximum, ['less than', 'at most']]
      : [issue.minimum, ['more than', 'at least']];
  const limit = `${words[issue.inclusive === false ? 0 : 1]} ${bound}`;
  if (typeof found !== 'string' && !Array.isArray(found)) return `must be ${limit}, but is ${show(found)}`;
  if (found.length === 0) return 'must not be empty';
  return `must have ${limit} ${typeof found === 'string' ? 'characters' : 'entries'}, but has ${found.length}`;
}

function show(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return 'a list';
  return isRecord(value) ? 'keys and values' : String(value ?? 'nothing');
}

type Schema = core.$ZodType;
type Definition = Partial<
  Record<'innerType' | 'in' | 'out' | 'left' | 'right' | 'element' | 'valueType', Schema>
> & {
  shape?: Record<PropertyKey, Schema>;
  options?: Schema[];
  items?: Schema[];
  getter?: () => Schema;
};

/** The definitions that a value at this path may have to meet, through wrappers and unions. */
function schemasAt(schema: Schema | undefined, path: Path): Definition[] {
  const def = schema?._zod?.def as Definition | undefined;
  if (!def) return [];
  const inner = [def.innerType, def.in, def.out, def.left, def.right, def.getter?.(), ...(def.options ?? [])];
  if (inner.some(Boolean)) return inner.flatMap((one) => schemasAt(one, path));
  const [key, ...rest] = path;
  if (key === undefined) return [def];
  return schemasAt(def.shape?.[key] ?? def.items?.[key as number] ?? def.element ?? def.valueType, rest);
}

/** The value to put at a path; undefined removes its key. */
type Change = [path: Path, value: unknown];

/**
 * A copy of the value with what can mean only one thing spelled as the schema wants it: `"36"` for a number,
 * `yes` for true, a choice in other letter case, a key left empty. Undefined if there is nothing of the kind.
 */
export function coerceValues(value: unknown, schema: core.$ZodType, issues: Issue[]): unknown {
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
