import { sameName } from '../card.ts';
import type { DealtCard } from '../pack.ts';
import { variantOf } from '../plan/draws.ts';
import type { CardSource, Plan, PlannedSlot, PlannedUpgrade } from '../plan/types.ts';

const UNUSED = new Array<DealtCard>(0);

/** One way that a position gets its card: as its slot says, or through an upgrade. */
export class Route {
  readonly source: number;
  readonly chance: number;
  readonly slot: PlannedSlot;
  private readonly plan: Plan;
  private readonly upgrade: PlannedUpgrade | undefined;
  /** By source, then entry. Packs share these objects, which is most of why dealing is fast. */
  private readonly made: DealtCard[][];

  constructor(plan: Plan, slot: PlannedSlot, upgrade?: PlannedUpgrade) {
    this.source = upgrade?.source ?? slot.source;
    this.chance = upgrade?.chance ?? 1;
    this.slot = slot;
    this.plan = plan;
    this.upgrade = upgrade;
    this.made = plan.sources.map(() => UNUSED);
  }

  card(source: number, entry: number): DealtCard {
    return this.made[source]![entry] ?? this.make(source, entry);
  }

  /** Writes the cards for `count` picks into a pack, from position `at` on. */
  cards(source: number, picks: Int32Array, count: number, pack: DealtCard[], at: number): void {
    const made = this.made[source]!;
    for (let index = 0; index < count; index++)
      pack[at + index] = made[picks[index]!] ?? this.card(source, picks[index]!);
  }

  private make(index: number, entry: number): DealtCard {
    const source = this.plan.sources[index] as CardSource;
    const card = this.plan.cards[source.entries[entry]!.card]!;
    const variant = variantOf(this.slot, source.entries[entry]!, this.upgrade);
    const printing = card.printings.find((row) => sameName(row.variant ?? '', variant)) ?? card.printings[0];
    const dealt = { id: card.id, name: card.name, slot: this.slot.name, source: source.name, variant };
    Object.defineProperty(dealt, 'card', { value: card });
    Object.defineProperty(dealt, 'printing', { value: printing ?? { extra: card.extra } });
    if (this.made[index] === UNUSED) this.made[index] = new Array<DealtCard>(source.entries.length);
    this.made[index]![entry] = Object.freeze(dealt) as DealtCard;
    return dealt as DealtCard;
  }
}
