/** How a list's aspects, rarities and types are shown. Each has letters or a shape as well as a colour. */
import type { Card } from '../../packs/card.ts';
import { NEUTRAL, paletteFor, safeColour, textColourOn } from '../../render/colours.ts';

export interface AspectLook {
  name: string;
  letters: string;
  style: { '--paint': string; '--lettering': string };
}

export interface Looks {
  aspect(name: string): AspectLook;
  /** A neutral card has one too. */
  aspectsOf(card: Card): AspectLook[];
  /** A CSS background in the card's colours. */
  backgroundOf(card: Card): string;
}

/** The first letter, and where another aspect shares it, the first that sets this one apart. */
function lettersOf(name: string, all: readonly string[]): string {
  const [first = '?', ...rest] = [...name];
  const rivals = all.filter((other) => other !== name && other[0]?.toLowerCase() === first.toLowerCase());
  const telling = rest.find((letter, at) => rivals.every((rival) => [...rival][at + 1] !== letter));
  return first.toUpperCase() + (rivals.length > 0 ? (telling ?? rest[0] ?? '') : '');
}

const MAX_RIVALS = 100;

export function looksOf(cards: readonly Card[], paints: Iterable<[string, string]>): Looks {
  const names = [...new Set(cards.flatMap(({ aspects }) => aspects))];
  const [given, usual] = [new Map(paints), paletteFor(names)];
  const paint = (name: string) => safeColour(given.get(name) ?? usual(name));
  const look = (name: string, letters: string, colour: string): AspectLook => {
    // Small lettering needs more contrast than the printed colours give it.
    const lettering = textColourOn(colour);
    const shade = lettering === '#ffffff' ? `color-mix(in srgb, ${colour} 86%, black)` : colour;
    return { name, letters, style: { '--paint': shade, '--lettering': lettering } };
  };
  const rivals = names.slice(0, MAX_RIVALS);
  const known = new Map(
    names.map((name) => [name.toLowerCase(), look(name, lettersOf(name, rivals), paint(name))]),
  );
  const neutral = look('Neutral', '–', NEUTRAL);
  const aspect = (name: string) => known.get(name.toLowerCase()) ?? { ...neutral, name };
  const aspectsOf = (card: Card) => (card.aspects.length > 0 ? card.aspects.map(aspect) : [neutral]);
  return {
    aspect,
    aspectsOf,
    backgroundOf(card) {
      const [main, second = main] = aspectsOf(card).map(({ style }) => style['--paint']);
      return `linear-gradient(120deg, ${main} 72%, ${second} 0)`;
    },
  };
}

const RARITIES = [
  { names: /^common$/i, colour: '#5b5560', symbol: 'circle' },
  { names: /^uncommon$/i, colour: '#256b8c', symbol: 'square' },
  { names: /^rare$/i, colour: '#96600a', symbol: 'diamond' },
  { names: /^(?:legendary|mythic)/i, colour: '#b8322a', symbol: 'star' },
  { names: /(?:)/, colour: '#6b3fa0', symbol: 'triangle' },
] as const;

export function rarityLook(rarity = 'Common') {
  const rank = RARITIES.findIndex(({ names }) => names.test(rarity));
  return { ...RARITIES[rank]!, rank };
}

const TYPE_ICONS: [RegExp, string][] = [
  [/leader|planeswalker|hero/i, 'crown'],
  [/base/i, 'castle'],
  [/unit|creature|attack/i, 'crossed-swords'],
  [/event|instant|sorcery|spell|trick/i, 'lightning-storm'],
  [/upgrade|artifact|equipment|item/i, 'anvil'],
  [/enchantment|hex|rite/i, 'magic-swirl'],
  [/guard/i, 'shield'],
  [/land/i, 'mountains'],
  [/batter/i, 'baseball-bat'],
  [/pitcher/i, 'baseball-glove'],
];

/** A list's `icon` column may name a picture, as it does in print. */
export function iconOf({ type = '', extra }: Card): string {
  if (/^[a-z\d-]+$/.test(extra.icon ?? '')) return extra.icon!;
  return TYPE_ICONS.find(([words]) => words.test(type))?.[1] ?? 'windmill';
}
