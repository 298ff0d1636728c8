import { sum } from '../../core/stats.ts';
import type { MixSource, Plan } from '../plan/types.ts';
import { type Follower, followFairness } from './belts.ts';
import type { ReadPack } from './contents.ts';
import type { Places } from './places.ts';
import { type Check, newCheck, recordBreach } from './tally.ts';
import type { Watcher } from './watcher.ts';

/** Follows the choices of each mix that promises more than chance. */
export function watchMixes(plan: Plan, places: Places, checks: Check[]): Watcher {
  const mixes = plan.sources.map((mix) => {
    if (mix.kind !== 'mix') return undefined;
    const nameOf = (option: number) => plan.sources[mix.options[option]!.source]!.name;
    const whole =
      mix.per === 'slot'
        ? newCheck(checks, 'rotation', mix.name, 'one source fills the whole slot')
        : undefined;
    return { follower: followChoices(mix, plan.box, nameOf, checks), whole, nameOf, slot: -1, option: -1 };
  });
  let slotsSeen = 0;
  const restart = () => {
    for (const mix of mixes) mix?.follower?.forget();
  };
  const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
    if (!ordered) return restart();
    for (const { slot, start } of places.shapes[layouts[0]!]!.slots) {
      slotsSeen++;
      for (let at = start; at < start + slot.count; at++) {
        for (const [index, option] of readings[at]!.choices) {
          const mix = mixes[index]!;
          if (option < 0) mix.follower?.forget();
          else if (!mix.whole || mix.slot !== slotsSeen) {
            [mix.slot, mix.option] = [slotsSeen, option];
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
  if (mix.by === 'belt') return followFairness(mix.name, weights, nameOf, checks);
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
