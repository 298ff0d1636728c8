import type { core } from 'zod';
import { suggest } from '../core/suggest.ts';
import { isRecord } from './json.ts';
import { checkLimit } from './limits.ts';
import { quote } from './text.ts';

type Path = readonly PropertyKey[];
type Issue = core.$ZodIssue;

export interface Fault {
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
export function reservedKeys(value: unknown, file: string | undefined, path: PropertyKey[] = []): Fault[] {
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

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((at, key) => (at as Record<PropertyKey, unknown> | null)?.[key], value);
}

/** Puts what a schema found in the user's terms. A message written in the schema is kept. */
export function describeIssue(issue: Issue, base: Path, checked: Checked): Fault[] {
  const path = [...base, ...issue.path];
  const found = valueAt(checked.value, path);
  const fault = (message: string, cure?: string): Fault[] => [{ path, code: 'bad-value', message, cure }];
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
  if (issue.code === 'invalid_key') return fault(`this key is not allowed: ${issue.issues[0]?.message}`);
  if (!/^(?:Invalid|Too (?:big|small))/.test(issue.message)) return fault(issue.message);
  const choices = choicesOf(issue).map(String);
  if (choices.length) {
    const written = typeof found === 'object' ? '' : String(found);
    const quoted = choices.includes(written) ? 'Add or remove the quotes around it' : undefined;
    return fault(`${show(found)} is not allowed here`, quoted ?? suggest(written, choices));
  }
  if (issue.code === 'invalid_type') {
    const cure = issue.expected === 'string' && typeof found !== 'object' ? 'Put it in quotes' : undefined;
    return fault(`expected ${KINDS[issue.expected] ?? issue.expected}, but found ${show(found)}`, cure);
  }
  if (issue.code === 'too_big' || issue.code === 'too_small') return fault(describeBound(issue, found));
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) {
    return fault(`${show(found)} is not allowed here (${issue.message})`);
  }
  // Of the forms a value may take, report on the one that the user came closest to.
  const forms = issue.errors.filter((issues) => kindsWanted(issues).length === 0);
  if (forms.length === 0) {
    const kinds = [...new Set(issue.errors.flatMap(kindsWanted))];
    const words = issue.errors.flat().flatMap(choicesOf).map(String);
    const cure = words.length && typeof found === 'string' ? suggest(found, words) : undefined;
    return fault(`expected ${kinds.join(' or ')}, but found ${show(found)}`, cure);
  }
  const described = forms.map((issues) => issues.flatMap((inner) => describeIssue(inner, path, checked)));
  const distance = (faults: Fault[], form: number) =>
    faults.reduce(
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

export function choicesOf(issue: Issue): unknown[] {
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
export function schemasAt(schema: Schema | undefined, path: Path): Definition[] {
  const def = schema?._zod?.def as Definition | undefined;
  if (!def) return [];
  const inner = [def.innerType, def.in, def.out, def.left, def.right, def.getter?.(), ...(def.options ?? [])];
  if (inner.some(Boolean)) return inner.flatMap((one) => schemasAt(one, path));
  const [key, ...rest] = path;
  if (key === undefined) return [def];
  return schemasAt(def.shape?.[key] ?? def.items?.[key as number] ?? def.element ?? def.valueType, rest);
}
