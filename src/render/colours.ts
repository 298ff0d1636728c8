import { Random } from '../core/random.ts';

export const INK = '#1b1a1f';
export const MUTED = '#55525c';
export const WHITE = '#ffffff';
export const NEUTRAL = '#6b6f76';

/** Deep enough for white lettering; the first are the easiest to tell apart. */
const PALETTE = [
  ...['#14336b', '#9c1c26', '#17573a', '#4b2a7b', '#a8480f', '#0d5c70'],
  ...['#6b1d3f', '#2f3a45', '#1d55a0', '#5b3a1e', '#4c5e17', '#b0261c'],
  ...['#0f6b5c', '#7d2a7a', '#232a5c', '#8a6410', '#2a6b22', '#a61e55'],
  ...['#86202f', '#0b6a9e', '#6e1f1a', '#3d3fa3', '#b8520a', '#274b47'],
];

/** The colours that card lists name, by what they call them. */
const NAMED: [hex: string, ...names: string[]][] = [
  ['#2c6fb7', 'blue', 'u', 'vigilance'],
  ['#2f8a4a', 'green', 'g', 'command'],
  ['#c2362b', 'red', 'r', 'aggression'],
  ['#e0a81c', 'yellow', 'gold', 'cunning'],
  ['#2b2730', 'black', 'b', 'villainy'],
  ['#cfc39b', 'white', 'w', 'heroism'],
  ['#7445a3', 'purple'],
  ['#dd7420', 'orange'],
  ['#7a5230', 'brown'],
  ['#d9679d', 'pink'],
  [NEUTRAL, 'grey', 'gray', 'neutral', 'colourless', 'colorless'],
];

/** A colour that is always the same for the same name. */
export function colourFor(name: string): string {
  return PALETTE[Random.fromSeed(name).below(PALETTE.length)]!;
}

const colourNamed = (aspect: string) => NAMED.find((names) => names.includes(aspect.toLowerCase()))?.[0];

/** Paints aspects: one that names a colour is that colour, and the others of this list all differ, while they can. */
export function paletteFor(aspects: Iterable<string>): (aspect: string) => string {
  const unnamed = [...new Set(aspects)].filter((aspect) => !colourNamed(aspect)).sort();
  const given = new Map(unnamed.map((aspect, at) => [aspect, PALETTE[at % PALETTE.length]!]));
  return (aspect) => colourNamed(aspect) ?? given.get(aspect) ?? colourFor(aspect);
}

/** Anything but `#rrggbb` is grey: a PDF would paint it black without a word, and an SVG might run it. */
export function safeColour(colour: string): string {
  return /^#[\da-f]{6}$/i.test(colour) ? colour : NEUTRAL;
}

const channels = (colour: string) =>
  [1, 3, 5].map((at) => Number.parseInt(safeColour(colour).slice(at, at + 2), 16));

/** `share` of the colour, and the rest white. */
export function tint(colour: string, share: number): string {
  const mixed = channels(colour).map((value) => Math.round(255 - (255 - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** Ink or white, whichever reads better on this colour. */
export function textColourOn(colour: string): string {
  const [red, green, blue] = channels(colour) as [number, number, number];
  return 0.3 * red + 0.59 * green + 0.11 * blue > 145 ? INK : WHITE;
}
