import type { Condition, Effect, KeywordId, Moment } from '../effects.ts';
import type { ColourRange } from '../model.ts';

export interface DepthRange extends ColourRange {
  /** The budget of its shallowest and deepest cards, in percent. */
  power: [number, number];
}

/** An effect at its least amount; with `when`, the trigger of a rite. */
export interface Template {
  effect: Effect;
  when?: Moment | undefined;
}

export interface Motif {
  noun: string;
  icon: string;
}

/** What a colour's generated cards are made from. A template is listed as often as its weight. */
export interface Theme {
  leads: Template[];
  specials: Template[];
  riders: Template[];
  drawbacks: Template[];
  conditions: Condition[];
  keywords: KeywordId[];
  adjectives: string[];
  realms: string[];
  /** By the main effect that they suit, or `rite`. */
  nouns: Map<string, Motif[]>;
}
