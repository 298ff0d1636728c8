import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { suggest } from '../../core/suggest.ts';
import type { Card } from '../card.ts';
import type { Plan } from '../plan/types.ts';
import { BootMaker } from './boots.ts';
import { beltRules } from './rules.ts';

/** Consecutive whole boots of one belt, built as they are for dealing. */
export function previewBelt(
  plan: Plan,
  name: string,
  { seed, boots }: { seed: string; boots: number },
): Card[][] {
  const belts = plan.sources.filter((source) => source.kind === 'belt');
  const belt = belts.find((source) => source.name === name);
  if (!belt) {
    const cure = suggest(
      name,
      belts.map((source) => source.name),
    );
    throw new CardmillError({ code: 'unknown-source', message: `there is no belt "${name}"`, cure });
  }
  const random = Random.fromSeed(seed, name);
  const maker = new BootMaker(beltRules(belt, plan.cards));
  const made = [maker.start(belt.proof, random).boot];
  while (made.length < boots) {
    const boot = new Int32Array(belt.proof.length);
    maker.next(boot, made.at(-1)!, random);
    made.push(boot);
  }
  return made.map((boot) => Array.from(boot, (entry) => plan.cards[belt.entries[entry]!.card]!));
}
