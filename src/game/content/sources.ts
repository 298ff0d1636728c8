/**
 * What every part of the loader works with: a content folder's files as checked entries that know their file and
 * line, the faults found so far, and the checks of icons, pictures and written effects.
 */

import type * as z from 'zod';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { suggest } from '../../core/suggest.ts';
import { compareText } from '../../core/words.ts';
import { checkDocument, type Document, readDocument } from '../../tables/document.ts';
import { isRecord } from '../../tables/json.ts';
import { quote } from '../../tables/text.ts';
import type { Art, Colour } from '../model.ts';
import {
  idFrom,
  LISTS,
  type ListName,
  RUN_LISTS,
  RUN_SETTINGS,
  SETTINGS,
  version,
  type Written,
} from './schema.ts';
import { parseScript, type Script, type ScriptContext } from './script.ts';

export interface Entry<Value> {
  value: Value;
  document: Document;
}

type Key = string | number;

const SECTIONS = {
  game: ['$schema', 'version', ...Object.keys(SETTINGS), ...Object.keys(LISTS), 'run'],
  run: ['version', ...Object.keys(RUN_SETTINGS), ...Object.keys(RUN_LISTS)],
};

/** Sixteen hexadecimal digits that change whenever the value does. */
export function hashOf(value: unknown): string {
  const random = Random.fromSeed(JSON.stringify(value));
  return [random.uint32(), random.uint32()].map((word) => word.toString(16).padStart(8, '0')).join('');
}

function byPlace(one: Problem, other: Problem): number {
  return compareText(one.file ?? '', other.file ?? '') || (one.line ?? 0) - (other.line ?? 0);
}

export function part(document: Document, ...path: Key[]): Document {
  const value = path.reduce((outer, key) => (outer as Record<Key, unknown>)?.[key], document.value);
  return { value, file: document.file, lineOf: (inner) => document.lineOf([...path, ...inner]) };
}

export class Sources {
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** The ids of entries with faults of their own; a reference to one is not a further fault. */
  private readonly faulty = new Set<string>();
  private readonly documents: Document[] = [];
  private unreadable = false;

  private readonly folder: string | undefined;
  private readonly scope: keyof typeof SECTIONS;

  /** The scope `run` reads only what stands under `run:`, and the scope `game` all the rest. */
  constructor(
    files: Record<string, string | Uint8Array>,
    folder: string | undefined,
    scope: keyof typeof SECTIONS,
  ) {
    this.folder = folder;
    this.scope = scope;
    for (const path of Object.keys(files).sort()) {
      const file = folder ? `${folder}/${path}` : path;
      const whole = this.attempt(undefined, () => readDocument(files[path]!, { file }));
      const document = whole && scope === 'run' ? part(whole, 'run') : whole;
      if (!document) this.unreadable = true;
      else if (isRecord(document.value)) this.add(document, document.value);
      else if (document.value !== null && document.value !== undefined) {
        const cure = `Start with one such as "${scope === 'run' ? 'rares' : 'cards'}:"`;
        this.fault(document, 'bad-content', 'this is not a set of sections', cure);
      }
    }
  }

  private add(document: Document, sections: Record<string, unknown>): void {
    const known = SECTIONS[this.scope];
    for (const key of Object.keys(sections)) {
      const section = part(document, key);
      if (key === 'version') this.attempt(section, () => checkDocument(section, version));
      if (known.includes(key)) continue;
      this.fault(section, 'unknown-key', `there is no section ${quote(key)}`, suggest(key, known));
    }
    // Runs are left out of the game's hash, so that adding or changing them leaves its version as it was.
    const { run, ...others } = sections;
    if (run === undefined || Object.keys(others).some((key) => key !== '$schema'))
      this.documents.push({ ...document, value: others });
  }

  get isEmpty(): boolean {
    return this.documents.length === 0 && this.problems.length === 0;
  }

  hash(): string {
    return hashOf(this.documents.map(({ value }) => value));
  }

  need(sections: readonly string[]): void {
    for (const section of sections.filter((name) => !this.has(name))) {
      const message = `no file has a "${section}" section${this.scope === 'run' ? ' under "run:"' : ''}`;
      const cure = 'Add it; `cardmill game init` writes a game to compare with';
      this.problems.push({ code: 'missing', file: this.folder, message, cure });
    }
  }

  throwIfFaulty(): void {
    if (this.problems.length > 0) throw new CardmillError(this.problems.sort(byPlace));
    this.warnings.sort(byPlace);
  }

  fault(at: Document, code: string, message: string, cure: string): undefined {
    this.problems.push({ code, file: at.file, line: at.lineOf([]), message, cure });
  }

  warn(at: Document, code: string, message: string, cure: string): void {
    this.warnings.push({ code, file: at.file, line: at.lineOf([]), message, cure });
  }

  /** Runs a step, and keeps its faults, placed at `at` unless they have a place. */
  attempt<T>(at: Document | undefined, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof CardmillError)) throw error;
      for (const problem of error.problems) {
        this.problems.push({
          ...problem,
          file: problem.file ?? at?.file,
          line: problem.line ?? at?.lineOf([]),
        });
      }
      return undefined;
    }
  }

  sections(name: string): Document[] {
    return this.documents.map((document) => part(document, name)).filter(({ value }) => value != null);
  }

  has(name: string): boolean {
    const isFilled = ({ value }: Document) => !Array.isArray(value) || value.some((entry) => entry !== null);
    return this.unreadable || this.sections(name).some(isFilled);
  }

  setting<Name extends keyof typeof SETTINGS>(name: Name) {
    return this.single(name, SETTINGS[name]) as Entry<z.output<(typeof SETTINGS)[Name]>> | undefined;
  }

  /** A section that may stand in one file only. */
  single<Schema extends z.ZodType>(name: string, schema: Schema): Entry<z.output<Schema>> | undefined {
    const [first, ...others] = this.sections(name);
    for (const other of others) {
      this.fault(other, 'duplicate', `"${name}" is also set in ${first!.file}`, 'Keep one of them');
    }
    const document = first ?? { value: undefined, lineOf: () => undefined };

    if (!first && !schema.safeParse(undefined).success) return undefined;
    const value = this.attempt(document, () => checkDocument(document, schema));
    return value === undefined ? undefined : { value: value as z.output<Schema>, document };
  }

  list<Name extends ListName>(name: Name): Entry<Written<Name>>[] {
    return this.entries(name, LISTS[name]) as Entry<Written<Name>>[];
  }

  /** The sound entries of a section that is a list, from all files. */
  entries<Schema extends z.ZodType>(name: string, schema: Schema): Entry<z.output<Schema>>[] {
    return this.sections(name).flatMap((section) => {
      if (!Array.isArray(section.value)) {
        this.unreadable = true;
        return (
          this.fault(section, 'bad-content', `"${name}" must be a list`, 'Start each entry with "- "') ?? []
        );
      }
      return section.value.flatMap((written, index) => {
        const document = part(section, index);
        if (written === null) return [];
        const value = this.attempt(document, () => checkDocument(document, schema));
        if (value !== undefined) return { value: value as z.output<Schema>, document };
        const called = written.id ?? written.number ?? written.name;
        if (typeof called !== 'object') this.markFaulty(name, String(called));
        return [];
      });
    });
  }

  markFaulty(list: string, id: string): void {
    this.faulty.add(list).add(`${list} ${idFrom(id).replace(/^0+/, '')}`);
  }

  /** Whether the lack of an entry may be due to a fault that is already reported. */
  excused(list: string, id?: string): boolean {
    return (
      this.unreadable || this.faulty.has(id === undefined ? list : `${list} ${idFrom(id).replace(/^0+/, '')}`)
    );
  }

  /** Builds a list's entries under their ids, each of which may be used once. */
  byId<Value extends { id?: string | undefined; name: string }, Built>(
    list: string,
    entries: Entry<Value>[],
    build: (entry: Entry<Value>, id: string) => Built | undefined,
  ): Map<string, Built> {
    const built = new Map<string, Built>();
    const places = new Map<string, Document>();
    for (const entry of entries) {
      const id = entry.value.id ?? idFrom(entry.value.name);
      const earlier = places.get(id);
      if (earlier) {
        const message = `"${id}" is already one of the ${list}, at ${earlier.file}:${earlier.lineOf([])}`;
        this.fault(entry.document, 'duplicate', message, 'Give one of them another id');
      } else {
        places.set(id, entry.document);
        const item = build(entry, id);
        if (item === undefined) this.markFaulty(list, id);
        else built.set(id, item);
      }
    }
    return built;
  }

  find<T>(items: ReadonlyMap<string, T>, list: string, id: string, at: Document): T | undefined {
    const item = items.get(id);
    if (item !== undefined || this.excused(list, id)) return item;
    const written = [at.value].flat().find((name) => typeof name === 'string' && idFrom(name) === id) ?? id;
    const message = `${quote(String(written))} is not one of the ${list}`;
    return this.fault(at, 'unknown-name', message, suggest(id, items.keys()));
  }
}

export interface KnownArt {
  /** With this, each icon must be one of these names. */
  icons?: ReadonlySet<string> | undefined;
  /** With this, each picture must be one of these paths. */
  images?: ReadonlySet<string> | undefined;
}

/** No SVG: opened by its own address, one could run a script as the game's site. */
export const IMAGE_FILE = /\.(?:png|jpe?g|webp|avif|gif)$/i;

/** Checks the icons and pictures that content names, and remembers the pictures. */
export class ArtChecker {
  readonly used = new Set<string>();
  private readonly sources: Sources;
  private readonly known: KnownArt;

  constructor(sources: Sources, known: KnownArt) {
    this.sources = sources;
    this.known = known;
  }

  icon(name: string, at: Document): string {
    const { icons } = this.known;
    if (icons && !icons.has(name)) {
      const guess = suggest(name, icons);
      const cure = guess.startsWith('Did') ? guess : 'Pick a name from game-icons.net';
      this.sources.fault(at, 'unknown-icon', `there is no icon ${quote(name)}`, cure);
    }
    return name;
  }

  image({ value, document }: Entry<{ image?: string | undefined }>): { image?: string } {
    if (value.image === undefined) return {};
    const path = value.image.replaceAll('\\', '/').replace(/^\.\//, '');
    const fault = (message: string, cure: string) =>
      this.sources.fault(part(document, 'image'), 'bad-image', message, cure);
    const { images } = this.known;
    if (!IMAGE_FILE.test(path)) fault(`${quote(path)} is not a picture`, 'Use PNG, JPEG, WebP, AVIF or GIF');
    else if (/^\/|:|(^|\/)\.\.\//.test(path))
      fault(`${quote(path)} is outside the game's folder`, 'Copy it in');
    else if (images && !images.has(path))
      fault(`the folder has no picture ${quote(path)}`, suggest(path, images));
    this.used.add(path);
    return { image: path };
  }

  of(entry: Entry<{ icon?: string | undefined; image?: string | undefined }>, fallback: string): Art {
    return {
      icon: this.icon(entry.value.icon ?? fallback, part(entry.document, 'icon')),
      ...this.image(entry),
    };
  }
}

/** What each part of the loader needs. */
export interface Loader {
  sources: Sources;
  art: ArtChecker;
  colours: Colour[];
  /** Whether it is reading a run set. */
  run?: boolean;
}

const MISPLACED: Record<keyof Script, [message: string, cure: string]> = {
  keywords: ['only cards have keywords', 'Remove it'],
  effects: ['these effects need a trigger', 'Start with one, like "when round -> block 3"'],
  triggers: ['a trigger has no place here', 'Remove the "when"'],
};

/** Reads written effects that may have only the parts allowed. */
export function readScript(
  { sources, colours, run }: Loader,
  at: Document,
  owner: ScriptContext['owner'],
  allowed: (keyof Script)[],
  text = String(at.value ?? ''),
): Script | undefined {
  const script = sources.attempt(at, () =>
    parseScript(text, { owner, run, colours: colours.map(({ id }) => id) }),
  );
  const parts = Object.keys(MISPLACED) as (keyof Script)[];
  const misplaced = parts.find((name) => script?.[name].length && !allowed.includes(name));
  return misplaced ? sources.fault(at, 'bad-effect', ...MISPLACED[misplaced]) : script;
}
