import { locateJson, type Place, parseJson } from './json.ts';

export interface Document {
  value: unknown;
  file?: string | undefined;
  /** A program made it, so no other spelling of a value is accepted. */
  exact?: boolean;
  /** The line of the value at this path, or of the nearest value around it. */
  lineOf(path: readonly PropertyKey[]): number | undefined;
}

export function lineAt(root: Place, path: readonly PropertyKey[]): number {
  let nearest = root;
  for (const key of path) {
    const member = nearest.members?.get(String(key));
    if (!member) break;
    nearest = member;
  }
  return nearest.line;
}

/** JSON that starts on some line of a file. Lines are worked out only when a message needs one. */
export function documentOfJson(
  text: string,
  source: { file?: string | undefined; line?: number },
  value: unknown = parseJson(text, source),
): Document {
  let root: Place | undefined;
  const lineOf = (path: readonly PropertyKey[]) => {
    root ??= locateJson(text, source, Infinity).place;
    return lineAt(root, path);
  };
  return { value, file: source.file, lineOf };
}
