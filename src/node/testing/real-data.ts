import { existsSync } from 'node:fs';
import { packagePath } from '../paths.ts';

/** Other people's files, which tests and benchmarks read from beside the checkout. They are never committed. */
export function realData(...parts: string[]): string {
  return packagePath('../shared/data', ...parts);
}

export const hasRealData = existsSync(realData());

if (!hasRealData) console.warn('Skipping what needs real files: there is no ../shared/data folder.');
