/** The few shapes that everything is drawn with, so that SVG and PDF can't disagree. Y runs down. */
import type { Font } from 'fontkit';

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

export type Shape =
  | ({ shape: 'box'; colour: string; radius: number } & Box)
  | { shape: 'path'; colour: string; path: string; x: number; y: number; scale: number }
  | ({ shape: 'image'; bytes: Uint8Array } & Box)
  | TextShape
  | Placed;

/** Text in one font. */
export interface Run {
  font: Font;
  text: string;
  /** In ems. */
  width: number;
}

export interface TextShape {
  shape: 'text';
  colour: string;
  /** The left end of the baseline. */
  x: number;
  y: number;
  size: number;
  /** 1, or less where the letters are narrowed to fit. */
  squeeze: number;
  text: string;
  runs: readonly Run[];
}

/** Shapes with an origin of their own: moved, then turned clockwise, then scaled, then clipped. */
export interface Placed {
  shape: 'placed';
  x: number;
  y: number;
  turn: number;
  scale: number;
  clip?: Box | undefined;
  shapes: readonly Shape[];
}

export function grow({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}
