export interface Rate {
  /** Expected copies a pack. */
  perPack: number;
  /** Packs opened for each copy, on average; null for what never comes. */
  oneIn: number | null;
  /** Expected copies a box. */
  perBox: number;
  /** Present only on a simulated figure: the 95% interval of `perPack`. */
  interval?: [low: number, high: number];
}

export interface VariantOdds extends Rate {
  variant: string;
}

export interface RarityOdds extends Rate {
  rarity: string;
  /** How many cards of this rarity can come. */
  cards: number;
  variants: VariantOdds[];
}

export interface CardOdds extends Rate {
  id: string;
  name: string;
  subtitle?: string;
  set?: string;
  number?: string;
  rarity?: string;
  variants: VariantOdds[];
  /** A run never goes more packs than this without the card; null where nothing bounds it. */
  drought: number | null;
}

export interface Odds {
  version: 1;
  recipe: string;
  box: number;
  cardsPerPack: number;
  /** Every available card of the list, with those that never come at 0. */
  cards: CardOdds[];
  rarities: RarityOdds[];
  variants: VariantOdds[];
  /** For each distance source: the chance that a pack holds a card beyond its radius. */
  tails: { source: string; start: number; radius: number; chance: number }[];
  /** How many packs the figures with an interval rest on; absent when all are calculated. */
  simulatedPacks?: number;
}

/** The packs needed to own each card that can come, in any variant. */
export interface Completion {
  cards: number;
  /** Null where a finite list runs out first. */
  median: number | null;
  ninetyPercent: number | null;
  /** `estimated` treats cards as independent; it serves where a run would be too long to deal. */
  method: 'simulated' | 'estimated';
  runs?: number;
  /** The 95% intervals of simulated figures. */
  intervals?: { median: [number, number]; ninetyPercent: [number, number] };
}
