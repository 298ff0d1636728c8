import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stat = statSync(path);
  const inside = stat.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stat.mtimeMs, ...inside);
}

/** Whether a file or folder is missing, or older than anything that it is made from. */
export function isStale(made, ...sources) {
  return changedAt(made) < Math.max(...sources.map(changedAt));
}
