import { sum } from '../../core/stats.ts';
import type { Plan } from '../plan/types.ts';
import type { ReadPack } from './contents.ts';
import type { Places } from './places.ts';
import type { Occurrence } from './tally.ts';
import type { Watcher } from './watcher.ts';

export function roundOf(plan: Plan, pack: number): number {
  return (Math.max(1, pack) - 1) % plan.rounds.length;
}

/** Counts layouts, upgrades and far cards, against rates taken straight from the plan. */
export function watchOccurrences(plan: Plan, places: Places, occurrences: Occurrence[]): Watcher[] {
  const named = (subject: string, ceiling = false): Occurrence => {
    const known = occurrences.find((one) => one.subject === subject);
    if (!known) occurrences.push({ subject, observed: 0, expected: 0, trials: 0, unclear: 0, ceiling });
    return known ?? occurrences.at(-1)!;
  };
  return [watchLayouts(plan, named), watchUpgrades(places, named), ...watchTails(plan, named)];
}

type Namer = (subject: string, ceiling?: boolean) => Occurrence;

/** `ways` are the ways the pack can be read, of which `hits` have the thing come up. */
function record(occurrence: Occurrence, chance: number, hits: number, ways: number): void {
  occurrence.trials++;
  occurrence.expected += chance;
  if (hits === ways) occurrence.observed++;
  else if (hits > 0) occurrence.unclear++;
}

function watchLayouts(plan: Plan, named: Namer): Watcher {
  const counted = plan.layouts.length > 1 ? plan.layouts.map(({ name }) => named(`layout ${name}`)) : [];
  const chances = plan.rounds.map((weights) => weights.map((weight) => weight / sum(weights)));
  return {
    see({ seen, layouts }) {
      for (let layout = 0; layout < counted.length && layouts.length > 0; layout++) {
        record(
          counted[layout]!,
          chances[roundOf(plan, seen.pack)]![layout]!,
          Number(layouts.includes(layout)),
          layouts.length,
        );
      }
    },
  };
}

function watchUpgrades(places: Places, named: Namer): Watcher {
  const watched = places.shapes.map((shape) =>
    shape.places.flatMap(({ upgrades }, at) => {
      let left = 1;
      return upgrades.map((upgrade) => {
        const chance = left * upgrade.chance;
        left -= chance;
        return { at, upgrade, chance, occurrence: named(`upgrade ${upgrade.name}`) };
      });
    }),
  );
  return {
    see({ readings, layouts, ordered }) {
      if (!ordered) return;
      for (const { at, upgrade, chance, occurrence } of watched[layouts[0]!]!) {
        const { matches } = readings[at]!;
        let hits = 0;
        for (const { route } of matches) if (route.upgrade === upgrade) hits++;
        record(occurrence, chance, hits, matches.length);
      }
    },
  };
}

function watchTails(plan: Plan, named: Namer): Watcher[] {
  return plan.sources.flatMap((source, index) => {
    if (source.kind !== 'distance' || source.tail === null) return [];
    const { name, start, radius, tail } = source;
    const occurrence = named(`packs with a card of ${name} more than ${radius} from ${start}`, true);
    const isFar = plan.cards.map(
      ({ number }) => Math.abs(Number.parseInt(number ?? '', 10) - start) > radius,
    );
    const see = ({ readings }: ReadPack) => {
      const hasFar = readings.some((reading) => reading.source === index && isFar[reading.card]);
      record(occurrence, tail, Number(hasFar), 1);
    };
    return [{ see }];
  });
}
