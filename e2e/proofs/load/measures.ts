import type { Crowd } from '../support/crowd.ts';
import type { Site } from '../support/site.ts';

export const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

export function quantile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)];
}

/** What the bots and the server's process went through during `work`. */
export async function measure(site: Site, crowd: Crowd, work: () => Promise<unknown>) {
  const before = await site.metrics();
  const started = performance.now();
  crowd.waitsMs = [];
  await work();
  const waits = [...crowd.waitsMs];
  const seconds = (performance.now() - started) / 1000;
  const after = await site.metrics();
  const cpuSeconds = after.process_cpu_seconds_total - before.process_cpu_seconds_total;
  return {
    commandsASecond: Math.round(waits.length / seconds),
    p50Ms: Number(quantile(waits, 0.5)?.toFixed(1)),
    p99Ms: Number(quantile(waits, 0.99)?.toFixed(1)),
    cpuMicrosecondsEach: Math.round((cpuSeconds * 1e6) / waits.length),
    residentMb: megabytes(after.process_resident_memory_bytes),
  };
}

/** With nothing wrong, a bot should meet no error and lose no socket. */
export function disturbances(crowd: Crowd): string[] {
  const tries = crowd.count('errors') + crowd.count('unanswered');
  return tries > 0 ? [`${tries} commands of ordinary players failed or went unanswered.`] : [];
}
