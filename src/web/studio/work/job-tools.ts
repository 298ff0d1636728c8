/** What jobs have in common: their input files, progress reports, and a cache of the last result. */
import { freshSeed } from '../../../core/random.ts';
import { checkLimit } from '../../../tables/limits.ts';

export interface Progress {
  done: number;
  total: number;
  /** What is being counted, such as `cards built`. */
  unit: string;
}

export type ReportProgress = (progress: Progress) => void;

/** A file on its way to a worker. `key` stands for its contents wherever results are cached. */
export interface SourceFile {
  file: File;
  key: string;
}

export const sourceOf = (file: File): SourceFile => ({ file, key: freshSeed(8) });

export async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  checkLimit('bytes', file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

/** A chosen file turns unreadable once it is saved again on disk, so the studio works on a copy. */
export async function copyOf(file: File): Promise<SourceFile> {
  return sourceOf(new File([await bytesOf(file)], file.name));
}

/** For a worker: repeats nothing while it is asked for the same thing. */
export function memoizeLast<Input, Output>(work: (input: Input) => Output): (input: Input) => Output {
  let last: { key: string; output: Output } | undefined;
  return (input) => {
    const key = JSON.stringify(input);
    if (last?.key !== key) last = { key, output: work(input) };
    return last.output;
  };
}
