import { Random } from '../../core/random.ts';
import { BootLayer } from './lay.ts';
import { QuickLayer } from './quick-lay.ts';
import { type BeltRules, reachOf } from './rules.ts';
import { mend, stir } from './swaps.ts';

const EAGER_ATTEMPTS = 4;
const MEND_STEPS_A_CARD = 4;
const PROOF_STEPS_A_CARD = 30;
const PROOF_STEPS = 1_500_000;
/** Beyond this reach a step costs more, so the search takes fewer. */
const USUAL_REACH = 64;

/** Builds the boots of one belt. It keeps nothing between calls, so runs can share it. */
export class BootMaker {
  readonly rules: BeltRules;
  private readonly layer: BootLayer;
  private readonly quickLayer: QuickLayer | undefined;

  constructor(rules: BeltRules) {
    this.rules = rules;
    this.layer = new BootLayer(rules);
    this.quickLayer = QuickLayer.suits(rules) ? new QuickLayer(rules) : undefined;
  }

  /** Fills `boot` so that it can follow both `previous` and itself. */
  next(boot: Int32Array, previous: Int32Array, random: Random): void {
    if (this.quickLayer?.lay(boot, previous, random)) return;
    if (this.layer.lay(boot, previous, random)) return;
    for (let attempt = this.rules.multicoloured > 0 ? EAGER_ATTEMPTS : 0; attempt > 0; attempt--) {
      if (this.layer.lay(boot, previous, random, true)) return;
    }
    if (mend(this.rules, boot, previous, random, MEND_STEPS_A_CARD * boot.length)) return;
    stir(this.rules, boot, previous, random);
  }

  /** Searches, for a bounded number of steps, for any boot that can follow itself. */
  prove(): Int32Array | undefined {
    if (this.rules.symmetric) return this.rules.deck;
    const random = Random.fromSeed('proof');
    const boot = new Int32Array(this.rules.deck.length);
    const budget = Math.floor(
      PROOF_STEPS * Math.min(1, USUAL_REACH / reachOf(this.rules.windows, this.rules.every)),
    );
    // Many short attempts suit tight coverage; a few long ones suit tangles of two-colour cards.
    for (let attempt = 1, spent = 0; spent < budget; attempt++) {
      const steps = Math.min(budget, PROOF_STEPS_A_CARD * boot.length * (attempt & -attempt));
      if (
        this.layer.lay(boot, undefined, random, attempt % 2 === 0) ||
        mend(this.rules, boot, boot, random, steps)
      )
        return boot;
      spent += steps;
    }
    return undefined;
  }

  /**
   * The boot that a run starts in, and where. Laying favours some cards early in a boot, so a run starts at
   * a random place in a boot that follows one that was run off: every card is then as likely as any other.
   */
  start(proof: readonly number[], random: Random): { boot: Int32Array; offset: number } {
    if (this.rules.symmetric) return { boot: random.shuffle(this.rules.deck.slice()), offset: 0 };
    const turn = random.below(proof.length);
    const boot = new Int32Array(proof.length);
    for (let at = 0; at < boot.length; at++) boot[at] = proof[(at + turn) % proof.length]!;
    const runOff = new Int32Array(proof.length);
    this.next(runOff, boot, random);
    this.next(boot, runOff, random);
    return { boot, offset: random.below(boot.length) };
  }
}
