/** Checks the choices behind the cards: those of mixes, of layouts and of upgrades, in their order and their rates. */
import { sum } from '../../core/stats.ts';
import type { MixSource, Plan } from '../plan/types.ts';
import {
  type CardReading,
  hasRules,
  type PackReader,
  type ReadPack,
  roundOf,
  type Watcher,
} from './positions.ts';
import { Fairness, type Follower } from './sequences.ts';
import { type Check, newCheck, type Occurrence, recordBreach } from './tally.ts';

/** Follows the choices of each mix that promises more than chance. */
export function watchMixes(plan: Plan, reader: PackReader, checks: Check[]): Watcher {
  const mixes = plan.sources.map((mix) => {
    if (mix.kind !== 'mix' || !hasRules(mix)) return undefined;
    const nameOf = (option: number) => plan.sources[mix.options[option]!.source]!.name;
    const whole =
      mix.per === 'slot'
        ? newCheck(checks, 'rotation', mix.name, 'one source fills the whole slot')
        : undefined;
    return { follower: followChoices(mix, plan.box, nameOf, checks), whole, nameOf, slot: -1, option: -1 };
  });
  const watched = reader.layouts.map(({ slots, positions }) =>
    slots.filter(({ slot, start }) =>
      positions.slice(start, start + slot.count).some((each) => each.hasMixRules),
    ),
  );
  let slotsSeen = 0;
  const restart = () => {
    for (const mix of mixes) mix?.follower?.forget();
  };
  const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
    if (!ordered) return restart();
    for (const { slot, start } of watched[layouts[0]!]!) {
      slotsSeen++;
      for (let at = start; at < start + slot.count; at++) {
        for (const { mix: index, option } of readings[at]!.choices) {
          const mix = mixes[index]!;
          if (option < 0) mix.follower?.forget();
          else if (!mix.whole || mix.slot !== slotsSeen) {
            mix.slot = slotsSeen;
            mix.option = option;
            mix.follower?.take(option, seen);
            if (mix.whole) mix.whole.checked++;
          } else if (option !== mix.option) {
            recordBreach(
              mix.whole,
              seen,
              `${slot.name} has cards of both ${mix.nameOf(mix.option)} and ${mix.nameOf(option)}`,
            );
          }
        }
      }
    }
  };
  return { see, restart };
}

function followChoices(
  mix: MixSource,
  box: number,
  nameOf: (option: number) => string,
  checks: Check[],
): Follower | undefined {
  const weights = mix.options.map(({ weight }) => weight);
  if (mix.by === 'belt') return new Fairness(mix.name, weights, nameOf, checks);
  if (mix.by === 'turn') return followTurns(mix.name, weights, nameOf, checks);
  return mix.by === 'box' ? followBoxes(mix.name, weights, box, nameOf, checks) : undefined;
}

/** In a rotation, every stretch as long as the weights' sum holds each option as often as its weight. */
function followTurns(
  name: string,
  weights: number[],
  nameOf: (option: number) => string,
  checks: Check[],
): Follower {
  const check = newCheck(checks, 'rotation', name, 'its sources take turns');
  const period = sum(weights);
  const counts = weights.map(() => 0);
  const recent: number[] = [];
  let turns = 0;
  return {
    take(option, pack) {
      if (turns >= period) counts[recent[turns % period]!]!--;
      recent[turns++ % period] = option;
      check.checked++;
      if (++counts[option]! > weights[option]!)
        recordBreach(check, pack, `${nameOf(option)} came out of turn`);
    },
    forget() {
      counts.fill(0);
      turns = 0;
    },
  };
}

/** A box has as many choices as the weights add up to, so no count can be short unless another is over. */
function followBoxes(
  name: string,
  weights: number[],
  box: number,
  nameOf: (option: number) => string,
  checks: Check[],
): Follower {
  const check = newCheck(checks, 'rotation', name, `exact counts in each box of ${box}`);
  const counts = weights.map(() => 0);
  let current = -1;
  return {
    take(option, pack) {
      const number = Math.ceil(pack.pack / box);
      if (number !== current) counts.fill(0);
      current = number;
      check.checked++;
      if (++counts[option]! > weights[option]!) {
        recordBreach(check, pack, `box ${number} has more than ${weights[option]} of ${nameOf(option)}`);
      }
    },
    forget: () => counts.fill(0),
  };
}

/** Follows each upgrade that is on a belt. It is tried at a position only if no upgrade before it came up. */
export function watchUpgradeBelts(reader: PackReader, checks: Check[]): Watcher[] {
  const followers = new Map<string, Follower>();
  const watched = reader.layouts.map(({ positions }) =>
    positions.flatMap(({ upgrades }, at) =>
      upgrades.flatMap(({ name, boot }, rank) => {
        if (!boot) return [];
        if (!followers.has(name)) followers.set(name, followBoots(`upgrade ${name}`, boot, checks));
        return [{ at, rank, follower: followers.get(name)! }];
      }),
    ),
  );
  const restart = () => {
    for (const follower of followers.values()) follower.forget();
  };
  const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
    if (!ordered) return restart();
    for (const { at, rank, follower } of watched[layouts[0]!]!) {
      const reading = readings[at]!;
      if (reading.rank >= rank) follower.take(Number(reading.rank === rank), seen);
      else if (reading.rank >= 0) continue;
      else if (reading.matches.every(({ route }) => route.rank > rank)) follower.take(0, seen);
      else follower.forget();
    }
  };
  return followers.size > 0 ? [{ see, restart }] : [];
}

/**
 * Tries are 1 for a hit and 0 for a miss. Where the boots begin is unknown, so every offset is a candidate until a
 * boot that ends there has the wrong number of hits.
 */
function followBoots(
  subject: string,
  { hits, length }: { hits: number; length: number },
  checks: Check[],
): Follower {
  const check = newCheck(checks, 'rotation', subject, `${hits} in each boot of ${length}`);
  const recent = new Uint8Array(length);
  const isCandidate = new Uint8Array(length);
  let [tries, inWindow, candidates] = [0, 0, length];
  const forget = () => {
    [tries, inWindow, candidates] = [0, 0, length];
  };
  const take: Follower['take'] = (hit, pack) => {
    const offset = tries++ % length;
    if (tries <= length) isCandidate[offset] = 1;
    else inWindow -= recent[offset]!;
    recent[offset] = hit;
    inWindow += hit;
    check.checked++;
    if (tries >= length && inWindow !== hits) {
      candidates -= isCandidate[offset]!;
      isCandidate[offset] = 0;
    }
    // A stretch no longer than a boot lies in at most two.
    if (candidates > 0 && inWindow <= 2 * hits) return;
    recordBreach(
      check,
      pack,
      `its last ${tries} tries can't be cut into boots of ${length} with ${hits} in each`,
    );
    forget();
  };
  return { take, forget };
}

/** Checks that no layout comes more often than its weight among the packs that share one of a round's bags. */
export function watchBags(plan: Plan, inOrder: boolean, checks: Check[]): Watcher[] {
  if (plan.layoutsBy !== 'bag' || plan.layouts.length === 1) return [];
  const check = newCheck(checks, 'rotation', 'layouts', 'each comes as often as its weight in every bag');
  const { seats, rounds } = plan;
  const bags = rounds.map((weights) => ({
    weights,
    size: sum(weights),
    number: -1,
    counts: weights.map(() => 0),
  }));
  const see = ({ seen, layouts }: ReadPack) => {
    if (!inOrder || layouts.length !== 1) return;
    const layout = layouts[0]!;
    const bag = bags[roundOf(plan, seen.pack)]!;
    const before = Math.max(1, seen.pack) - 1;
    const beforeInRound = Math.floor(before / (seats * rounds.length)) * seats + (before % seats);
    const number = Math.floor(beforeInRound / bag.size);
    if (number !== bag.number) bag.counts.fill(0);
    bag.number = number;
    check.checked++;
    if (++bag.counts[layout]! > bag.weights[layout]!)
      recordBreach(
        check,
        seen,
        `a bag of ${bag.size} gave more than ${bag.weights[layout]} of ${plan.layouts[layout]!.name}`,
      );
  };
  const restart = (newRun: boolean) => {
    if (newRun) for (const bag of bags) bag.number = -1;
  };
  return [{ see, restart }];
}

/** Counts layouts, upgrades and far cards, against rates taken straight from the plan. */
export function watchOccurrences(plan: Plan, reader: PackReader, occurrences: Occurrence[]): Watcher[] {
  const named = (subject: string, ceiling = false): Occurrence => {
    const known = occurrences.find((one) => one.subject === subject);
    if (!known) occurrences.push({ subject, observed: 0, expected: 0, trials: 0, unclear: 0, ceiling });
    return known ?? occurrences.at(-1)!;
  };
  return [watchLayouts(plan, named), watchUpgrades(reader, named), ...watchTails(plan, named)];
}

type Namer = (subject: string, ceiling?: boolean) => Occurrence;

/** `came` is undefined where the pack doesn't show whether the thing came up. */
function record(occurrence: Occurrence, chance: number, came: boolean | undefined): void {
  occurrence.trials++;
  occurrence.expected += chance;
  if (came === undefined) occurrence.unclear++;
  else occurrence.observed += Number(came);
}

/** Whether a card came through its position's upgrade of this rank; undefined if it may or may not have. */
function cameUp(reading: CardReading, rank: number): boolean | undefined {
  if (reading.rank >= 0) return reading.rank === rank;
  return reading.matches.some(({ route }) => route.rank === rank) ? undefined : false;
}

function watchLayouts(plan: Plan, named: Namer): Watcher {
  const counted = plan.layouts.length > 1 ? plan.layouts.map(({ name }) => named(`layout ${name}`)) : [];
  const chances = plan.rounds.map((weights) => weights.map((weight) => weight / sum(weights)));
  return {
    see({ seen, layouts }) {
      const inRound = chances[roundOf(plan, seen.pack)]!;
      for (let layout = 0; layout < counted.length && layouts.length > 0; layout++) {
        record(
          counted[layout]!,
          inRound[layout]!,
          layouts.length > 1 && layouts.includes(layout) ? undefined : layouts[0] === layout,
        );
      }
    },
  };
}

function watchUpgrades(reader: PackReader, named: Namer): Watcher {
  const watched = reader.layouts.map((layout) =>
    layout.positions.flatMap(({ upgrades }, at) => {
      let left = 1;
      return upgrades.map((upgrade, rank) => {
        const chance = left * upgrade.chance;
        left -= chance;
        return { at, rank, chance, occurrence: named(`upgrade ${upgrade.name}`) };
      });
    }),
  );
  return {
    see({ readings, layouts, ordered }) {
      if (!ordered) return;
      for (const { at, rank, chance, occurrence } of watched[layouts[0]!]!) {
        record(occurrence, chance, cameUp(readings[at]!, rank));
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
      record(occurrence, tail, hasFar);
    };
    return [{ see }];
  });
}
