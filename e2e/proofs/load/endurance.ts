import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd } from '../support/crowd.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';
import { disturbances, measure, megabytes, quantile } from './measures.ts';

const PARTS = 5;
const SAMPLES_A_PART = 40;
const MAX_GROWTH = 1.1;

/** The first part is warming up. A leak shows as a last part above the second. */
export const isFlat = (byPart: number[]) => byPart.at(-1) <= MAX_GROWTH * byPart[1];

/** Players at one command a second each, with the rate limits on. Only a `timed` run judges pace and memory. */
export function proveEndurance(setting: Setting, { players, seconds, timed }): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    await site.serve({ rateLimit: true });
    const crowd = new Crowd(site, { everyMs: 1000 });
    await crowd.gather(players);

    const partMs = (seconds * 1000) / PARTS;
    const residentMb: number[] = [];
    const heapMb: number[] = [];
    const whole = await measure(site, crowd, async () => {
      for (let part = 0; part < PARTS; part++) {
        const samples = [];
        const ends = performance.now() + partMs;
        do {
          await sleep(Math.max(partMs / SAMPLES_A_PART, 500));
          samples.push(await site.metrics());
        } while (performance.now() < ends);
        const of = (name: string, share: number) =>
          megabytes(
            quantile(
              samples.map((all) => all[name]),
              share,
            ),
          );
        residentMb.push(of('process_resident_memory_bytes', 0.5));
        // The heap is a sawtooth, and its troughs are what is really held.
        heapMb.push(of('nodejs_heap_size_used_bytes', 0));
      }
    });

    const { commands, failures } = await crowd.settle();
    failures.push(...disturbances(crowd));
    if (timed && !isFlat(residentMb)) failures.push('Memory grew by more than a tenth.');
    if (timed && whole.commandsASecond < 0.97 * players) failures.push('The server fell behind.');
    return { figures: { players, seconds, whole, byFifth: { residentMb, heapMb }, commands }, failures };
  });
}
