import { Presets, SingleBar } from 'cli-progress';

export interface Progress {
  advance(by: number): void;
  stop(): void;
}

/** A progress bar on standard error; it shows only on a terminal. */
export function startProgress(label: string, total: number): Progress {
  const format = `${label} {bar} {percentage}% ({value}/{total})`;
  const bar = new SingleBar(
    { format, stream: process.stderr, clearOnComplete: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return { advance: (by) => bar.increment(by), stop: () => bar.stop() };
}
