/**
 * A belt is an endless queue of cards. It refills with a boot: one arrangement of all its cards that keeps its rules,
 * also across the seam with the boot before. `BootFactory` makes boots, and `proveBelt` shows at planning that it can.
 */
import { CardmillError, type Problem } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { suggest } from '../../core/suggest.ts';
import { counted } from '../../core/words.ts';
import type { Card } from '../card.ts';
import type { BeltSource, Plan } from '../plan/types.ts';
import {
  type BeltRules,
  beltRules,
  checkSpan,
  isValidBoot,
  repairBySwaps,
  shuffleBySwaps,
} from './belt-rules.ts';
import { BootBuilder, FastBootBuilder } from './boot-builders.ts';
import type { Dealer } from './dealers.ts';

/** An endless queue of cards, which refills with a new boot when no more than one draw is left. */
export class Belt implements Dealer {
  private readonly source: BeltSource;
  private readonly boots: BootFactory;
  private readonly random: Random;
  /** The newest boot, whole, dealt or not; empty until the first draw. */
  private boot: Int32Array = new Int32Array(0);
  private spare: Int32Array;
  private readonly queue: Int32Array;
  private head = 0;
  private end = 0;

  constructor(source: BeltSource, boots: BootFactory, random: Random) {
    this.source = source;
    this.boots = boots;
    this.random = random;
    this.spare = new Int32Array(source.proof.length);
    this.queue = new Int32Array(source.proof.length + source.draw);
  }

  deal(count: number, picks: Int32Array): void {
    if (this.end === 0) this.start();
    const { queue, head } = this;
    for (let index = 0; index < count; index++) picks[index] = queue[head + index]!;
    this.head = head + count;
    if (this.end - this.head <= this.source.draw) this.refill();
  }

  save(): number[][] {
    return [Array.from(this.boot), Array.from(this.queue.subarray(this.head, this.end))];
  }

  restore([boot = [], queue = []]: number[][]): boolean {
    this.boot = Int32Array.from(boot);
    if (queue.length <= this.source.draw || queue.length > this.queue.length) return false;
    this.queue.set(queue);
    this.end = queue.length;
    return isValidBoot(this.boots.rules, this.boot) && queue.every((entry) => entry in this.source.entries);
  }

  private start(): void {
    const { boot, offset } = this.boots.start(this.source.proof, this.random);
    this.boot = boot;
    this.queue.set(boot);
    this.head = offset;
    this.end = boot.length;
    this.refill();
  }

  private refill(): void {
    while (this.end - this.head <= this.source.draw) {
      const { queue, spare: boot } = this;
      this.boots.next(boot, this.boot, this.random);
      this.spare = this.boot;
      this.boot = boot;
      let end = 0;
      for (let at = this.head; at < this.end; at++) queue[end++] = queue[at]!;
      queue.set(boot, end);
      this.head = 0;
      this.end = end + boot.length;
    }
  }
}

const EAGER_ATTEMPTS = 4;
const REPAIR_STEPS_PER_CARD = 4;
const PROOF_STEPS_PER_CARD = 30;
const PROOF_STEPS = 1_500_000;
/** Beyond this span a step costs more, so the search takes fewer. */
const USUAL_SPAN = 64;

/** Builds the boots of one belt. It keeps nothing between calls, so runs can share it. */
export class BootFactory {
  readonly rules: BeltRules;
  private readonly builder: BootBuilder;
  private readonly fastBuilder: FastBootBuilder | undefined;

  constructor(rules: BeltRules) {
    this.rules = rules;
    this.builder = new BootBuilder(rules);
    this.fastBuilder = FastBootBuilder.suits(rules) ? new FastBootBuilder(rules) : undefined;
  }

  /** Fills `boot` so that it can follow both `previous` and itself. */
  next(boot: Int32Array, previous: Int32Array, random: Random): void {
    if (this.fastBuilder?.build(boot, previous, random)) return;
    if (this.builder.build(boot, previous, random)) return;
    for (let attempt = this.rules.multicoloured > 0 ? EAGER_ATTEMPTS : 0; attempt > 0; attempt--) {
      if (this.builder.build(boot, previous, random, true)) return;
    }
    if (repairBySwaps(this.rules, boot, previous, random, REPAIR_STEPS_PER_CARD * boot.length)) return;
    shuffleBySwaps(this.rules, boot, previous, random);
  }

  /** Searches, for a bounded number of steps, for any boot that can follow itself. */
  prove(): Int32Array | undefined {
    if (this.rules.symmetric) return this.rules.deck;
    const random = Random.fromSeed('proof');
    const boot = new Int32Array(this.rules.deck.length);
    const budget = Math.floor(
      PROOF_STEPS * Math.min(1, USUAL_SPAN / checkSpan(this.rules.windows, this.rules.every)),
    );
    // Many short attempts suit tight coverage; a few long ones suit tangles of two-colour cards.
    for (let attempt = 1, spent = 0; spent < budget; attempt++) {
      const steps = Math.min(budget, PROOF_STEPS_PER_CARD * boot.length * (attempt & -attempt));
      if (
        this.builder.build(boot, undefined, random, attempt % 2 === 0) ||
        repairBySwaps(this.rules, boot, boot, random, steps)
      )
        return boot;
      spent += steps;
    }
    return undefined;
  }

  /**
   * The boot that a run starts in, and where. Building favours some cards early in a boot, so a run discards one
   * boot and starts at a random place in the next: every card is then as likely as any other.
   */
  start(proof: readonly number[], random: Random): { boot: Int32Array; offset: number } {
    if (this.rules.symmetric) return { boot: random.shuffle(this.rules.deck.slice()), offset: 0 };
    const turn = random.below(proof.length);
    const boot = new Int32Array(proof.length);
    for (let at = 0; at < boot.length; at++) boot[at] = proof[(at + turn) % proof.length]!;
    const discarded = new Int32Array(proof.length);
    this.next(discarded, boot, random);
    this.next(boot, discarded, random);
    return { boot, offset: random.below(boot.length) };
  }
}

const MAX_COVERED_ASPECTS = 30;

/** Finds a boot that shows that the belt's rules can be met, or says why there is none. */
export function proveBelt(belt: BeltSource, cards: readonly Card[]): number[] | Problem {
  const refusal = (message: string, cure: string) => ({
    code: 'cannot-cover',
    message: `belt ${belt.name} ${message}`,
    cure,
  });
  if (belt.cover.length > MAX_COVERED_ASPECTS) {
    return refusal(`covers more than the limit of ${MAX_COVERED_ASPECTS} aspects`, 'Cover fewer');
  }
  const rules = beltRules(belt, cards);
  const length = rules.deck.length;

  const maxOnOneCard = rules.masks.reduce(
    (most, mask) => Math.max(most, mask.toString(2).replaceAll('0', '').length),
    1,
  );
  for (const { every } of belt.cover) {
    const demanded = belt.cover.filter((rule) => rule.every <= every).map((rule) => rule.aspect);
    if (demanded.length <= every * maxOnOneCard) continue;
    return refusal(
      `can't fit ${demanded.length} aspects (${demanded.join(', ')}) into every ${counted(every, 'card')}, ` +
        `as no card has more than ${maxOnOneCard} of them`,
      `Cover every ${demanded.length} cards or more, or cover fewer aspects`,
    );
  }
  for (const [at, { aspect, every }] of belt.cover.entries()) {
    const [needed, held] = [Math.ceil(length / every), rules.supply[at]!];
    if (held >= needed) continue;
    return refusal(
      `needs ${counted(needed, `${aspect} card`)} to cover every ${every} of its ${length}, and has ${held}`,
      cards.some((card) => card.aspects.length > 0)
        ? `Put more ${aspect} cards on it, take others off, or cover a longer run`
        : 'No card of the list has an aspect: head their column "aspects" or "colours"',
    );
  }

  const proof = new BootFactory(rules).prove();
  if (proof) return Array.from(proof);
  const counts = belt.cover.map(
    ({ aspect, every }, at) => `${rules.supply[at]} ${aspect} for every ${every}`,
  );
  return refusal(
    `has enough cards by count (${[`${length} in all`, ...counts].join(', ')}), ` +
      'but a bounded search found no order that meets its coverage and spacing together',
    'Cover a longer run, add cards of a single colour, or lower its spacing',
  );
}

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
  const factory = new BootFactory(beltRules(belt, plan.cards));
  const made = [factory.start(belt.proof, random).boot];
  while (made.length < boots) {
    const boot = new Int32Array(belt.proof.length);
    factory.next(boot, made.at(-1)!, random);
    made.push(boot);
  }
  return made.map((boot) => Array.from(boot, (entry) => plan.cards[belt.entries[entry]!.card]!));
}
