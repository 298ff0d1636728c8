/** The ways a mix chooses among its options. */
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import type { MixSource } from '../plan/types.ts';
import { FixedUrn } from '../sheet/urns.ts';
import type { Chooser } from './dealer.ts';

export function createChooser(mix: MixSource, random: Random): Chooser {
  const weights = mix.options.map((option) => option.weight);
  if (mix.by === 'turn') return new Rotation(weights, random);
  if (mix.by !== 'chance') return new TokenBelt(weights, mix.by === 'belt', random);
  const urn = new FixedUrn(weights);
  return { choose: () => urn.pick(random) };
}

/** Each option for as many turns as its weight, round and round. */
class Rotation implements Chooser {
  private readonly weights: number[];
  private readonly length: number;
  private turn: number;

  constructor(weights: number[], random: Random) {
    this.weights = weights;
    this.length = sum(weights);
    this.turn = random.below(this.length);
  }

  choose(): number {
    const option = optionAt(this.weights, this.turn);
    if (++this.turn === this.length) this.turn = 0;
    return option;
  }

  save(): number[][] {
    return [[this.turn]];
  }

  restore([[turn = 0] = []]: number[][]): boolean {
    this.turn = turn;
    return turn < this.length;
  }
}

/** Shuffled boots of the weights. Drawing from what is left is such a shuffle, and needs only the counts. */
class TokenBelt implements Chooser {
  private readonly weights: number[];
  private readonly random: Random;
  private readonly bootLength: number;
  private left: number[];
  private total: number;

  constructor(weights: number[], startsAnywhere: boolean, random: Random) {
    this.weights = weights;
    this.random = random;
    this.left = [...weights];
    this.bootLength = sum(weights);
    this.total = this.bootLength;
    for (let skipped = startsAnywhere ? random.below(this.total) : 0; skipped > 0; skipped--) this.choose();
  }

  choose(): number {
    if (this.total === 0) {
      for (let option = 0; option < this.left.length; option++) this.left[option] = this.weights[option]!;
      this.total = this.bootLength;
    }
    const option = optionAt(this.left, this.random.below(this.total--));
    this.left[option]!--;
    return option;
  }

  save(): number[][] {
    return [[...this.left]];
  }

  restore([left = []]: number[][]): boolean {
    this.left = [...left];
    this.total = sum(left);
    return (
      left.length === this.weights.length && left.every((count, option) => count <= this.weights[option]!)
    );
  }
}

function optionAt(weights: readonly number[], ticket: number): number {
  let option = 0;
  for (let rest = ticket; rest >= weights[option]!; option++) rest -= weights[option]!;
  return option;
}
