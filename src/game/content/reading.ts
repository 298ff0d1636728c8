import type { Document } from '../../tables/document.ts';
import type { Colour } from '../model.ts';
import type { ArtChecker } from './art.ts';
import { parseScript, type Script, type ScriptContext } from './script.ts';
import type { Sources } from './sources.ts';

/** What each part of the loader needs. */
export interface Reading {
  sources: Sources;
  art: ArtChecker;
  colours: Colour[];
}

const MISPLACED: Record<keyof Script, [message: string, cure: string]> = {
  keywords: ['only cards have keywords', 'Remove it'],
  effects: ['these effects need a trigger', 'Start with one, like "when round -> block 3"'],
  triggers: ['a trigger has no place here', 'Remove the "when"'],
};

/** Reads written effects that may have only the parts allowed. */
export function readScript(
  { sources, colours }: Reading,
  at: Document,
  owner: ScriptContext['owner'],
  allowed: (keyof Script)[],
  text = String(at.value ?? ''),
): Script | undefined {
  const script = sources.attempt(at, () =>
    parseScript(text, { owner, colours: colours.map(({ id }) => id) }),
  );
  const parts = Object.keys(MISPLACED) as (keyof Script)[];
  const misplaced = parts.find((name) => script?.[name].length && !allowed.includes(name));
  return misplaced ? sources.fault(at, 'bad-effect', ...MISPLACED[misplaced]) : script;
}
