import type { Plan } from '../plan/types.ts';
import { type Follower, followCoverage, followFairness, followSpacing, followSupply } from './belts.ts';
import type { ReadPack } from './contents.ts';
import { label } from './places.ts';
import type { Tally } from './tally.ts';
import type { Watcher } from './watcher.ts';

/** Sorts the cards of packs back into the streams that belts and cubes dealt, and follows each. */
export function watchStreams(plan: Plan, tally: Tally): Watcher {
  const { checks } = tally;
  const supplies = plan.sources.map((source) =>
    source.kind === 'cube' && !source.refill ? followSupply(plan, source, checks) : undefined,
  );
  const streams = plan.sources.map((source): Follower[] => {
    if (source.kind !== 'belt') return [];
    const { name, entries } = source;
    const copies = entries.map((entry) => entry.copies);
    const fairness = followFairness(name, copies, (at) => label(plan.cards[entries[at]!.card]!), checks);
    return [...followSpacing(plan, source, checks), ...followCoverage(plan, source, checks), fairness];
  });
  const forget = (source: number) => {
    for (const follower of streams[source]!) follower.forget();
  };
  const restart = (newRun: boolean) => {
    for (const source of streams.keys()) forget(source);
    if (newRun) for (const supply of supplies) supply?.forget();
  };
  const see = ({ seen, readings, ordered }: ReadPack) => {
    if (!ordered) restart(false);
    for (const { source, entry, matches } of readings) {
      if (entry >= 0) {
        supplies[source]?.take(entry, seen);
        if (ordered) for (const follower of streams[source]!) follower.take(entry, seen);
      } else if (ordered) {
        for (const { route } of matches) forget(route.source);
        if (source < 0) tally.unknownSources++;
      }
    }
  };
  return { see, restart };
}
