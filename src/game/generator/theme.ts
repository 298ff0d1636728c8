import type { Condition, KeywordId } from '../effects.ts';
import type { ColourRange } from '../model.ts';
import type { Template } from './template.ts';

export interface DepthRange extends ColourRange {
  /** The budget of its shallowest and deepest cards, in percent. */
  power: [number, number];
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
