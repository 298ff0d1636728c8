/** The front and back of a playtest card: any card of a list, drawn from its columns. */
import type { Canvas } from '../canvas.ts';
import { INK, MUTED, NEUTRAL, textColourOn, tint, WHITE } from '../colours.ts';
import { type Box, grow } from '../drawing.ts';
import type { CardImage, PlaytestPrintCard } from '../print-card.ts';

const FRAME = 2.4;
const PADDING = 1.6;
const TYPE_BAR = 4.8;
const FOOTER = 2.8;
const STATS = 6.6;
const PIP = 5;
const MAX_PIPS = 5;
const MAX_COLOURS = 8;
const MIN_PICTURE = 9;
const RULING = 5.2;
const TEXT = { size: 3.6, top: true };
const FLAVOUR = { size: 2.8, top: true, colour: MUTED };

export function drawPlaytestCard(canvas: Canvas, card: PlaytestPrintCard): Canvas {
  const colours = card.colours.length > 0 ? card.colours.slice(0, MAX_COLOURS) : [NEUTRAL];
  const colour = colours[0]!;
  const inner = drawFrame(canvas, colours);
  const top = drawTitle(canvas, card, inner);
  const foot = inner.y + inner.height - FOOTER;
  const bottom = foot - (card.stats?.length ? STATS : 0) - 0.6;
  canvas.leftAndRight(card.footer, { ...inner, y: foot + 0.4, height: FOOTER }, { size: 2.2, colour: MUTED });
  drawStats(canvas, card.stats ?? [], { ...inner, y: foot - STATS, height: STATS }, colour);

  // The picture gives way to the text, and goes altogether when the text needs the whole card.
  const room = { width: inner.width, height: bottom - top - TYPE_BAR - 1.4 };
  const flavour = canvas.heightOf(card.flavour ?? '', { ...room, height: room.height / 4 }, FLAVOUR);
  const textRoom = room.height - (flavour && flavour + 1.2);
  const text = canvas.heightOf(card.text ?? '', { ...room, height: textRoom }, TEXT);
  const spare = Math.min(textRoom - text, room.height * 0.6);
  const picture = { ...inner, y: top, height: spare < MIN_PICTURE ? 0 : spare };
  if (picture.height > 0) drawPicture(canvas, card, { ...picture, height: spare - 0.8 }, colours);

  const bar = { ...inner, y: top + picture.height, height: TYPE_BAR };
  const lettering = { size: 2.9, colour: textColourOn(colour) };
  canvas.box(bar, colour, 1);
  canvas.leftAndRight(
    card.typeLine,
    { ...bar, x: bar.x + 1.4, width: bar.width - 2.8 },
    { ...lettering, bold: true },
    lettering,
  );
  const y = bar.y + TYPE_BAR + 1.4;
  canvas.text(card.text ?? '', { ...inner, y, height: textRoom }, TEXT);
  canvas.text(
    card.flavour ?? '',
    { ...inner, y: y + (text && text + 1.2), height: room.height / 4 },
    FLAVOUR,
  );
  // A card with nothing to say is ruled for the playtester's pen.
  for (let rule = y + RULING; !text && !flavour && rule < bottom; rule += RULING) {
    canvas.box({ ...inner, y: rule, height: 0.12 }, tint(NEUTRAL, 0.35));
  }
  return canvas;
}

/** A face that is one picture, on black for the bleed. `mark` says which pack the card belongs to. */
export function drawImageFace(canvas: Canvas, image: CardImage, mark: string): Canvas {
  canvas.box(canvas.whole, '#000000');
  canvas.image(image);
  if (!mark) return canvas;
  const style = { size: 1.8, align: 'centre' } as const;
  const width = canvas.measure(mark, style) + 2;
  const label = { x: canvas.width - width - 4, y: canvas.height - 3.2, width, height: 2.4 };
  canvas.box(label, WHITE, 1.2);
  canvas.text(mark, label, style);
  return canvas;
}

/** The same for every card, so that none can be told from behind. */
export function drawPlaytestBack(canvas: Canvas, title: string): Canvas {
  const [colour, { width, height }] = ['#2f3a55', canvas];
  // The edge is left white: it hides a printer's drift between the two sides.
  canvas.box(canvas.whole, WHITE);
  const panel = grow({ x: 0, y: 0, width, height }, -4);
  canvas.box(panel, colour, 3);
  canvas.box(grow(panel, -0.7), tint(colour, 0.1), 2.4);
  const diamond = { path: 'M1 0L2 1L1 2L0 1Z', size: 2 };
  const [across, down] = [panel.width, panel.height].map((length) => Math.floor((length - 4) / 5));
  for (let at = 0; at < across! * down!; at++) {
    const x = (width - across! * 5) / 2 + (at % across!) * 5;
    const y = (height - down! * 5) / 2 + Math.floor(at / across!) * 5;
    canvas.picture(diamond, { x, y, width: 5, height: 5 }, tint(colour, 0.25));
  }
  const label = { x: width / 2 - 21, y: height / 2 - 8, width: 42, height: 16 };
  canvas.box(grow(label, 0.8), WHITE, 2.8);
  canvas.box(label, colour, 2);
  canvas.text(title, grow(label, -2), { size: 6, bold: true, align: 'centre', colour: WHITE });
  return canvas;
}

function drawFrame(canvas: Canvas, colours: readonly string[]): Box {
  const { whole, width, height } = canvas;
  for (const [at, colour] of colours.entries()) {
    const x = at === 0 ? whole.x : (at * width) / colours.length;
    canvas.box({ ...whole, x, width: whole.x + whole.width - x }, colour);
  }
  const panel = grow({ x: 0, y: 0, width, height }, -FRAME);
  canvas.box(panel, WHITE, 2);
  return grow(panel, -PADDING);
}

/** Returns where the title ends. */
function drawTitle(canvas: Canvas, { name, subtitle, cost = [] }: PlaytestPrintCard, inner: Box): number {
  const pips = cost.length > MAX_PIPS ? [{ text: cost.map(({ text }) => text).join(''), colour: INK }] : cost;
  const side = pips.length > 3 ? PIP * 0.8 : PIP;
  let right = inner.x + inner.width;
  for (const { text, colour = INK } of pips.toReversed()) {
    const style = { size: side * 0.68, bold: true, align: 'centre', colour: textColourOn(colour) } as const;
    const width = Math.min(Math.max(side, canvas.measure(text, style) + 2), 26 / pips.length);
    const pip = { x: right - width, y: inner.y + (6 - side) / 2, width, height: side };
    canvas.box(pip, colour, side / 2);
    canvas.text(text, grow(pip, -0.5), style);
    right -= width + 0.4;
  }
  const line = {
    ...inner,
    y: inner.y - 0.3,
    width: right - inner.x - (pips.length > 0 ? 0.6 : 0),
    height: 6.6,
  };
  canvas.text(name, line, { size: 4.4, bold: true });
  if (subtitle)
    canvas.text(subtitle, { ...inner, y: inner.y + 5.9, height: 3.4 }, { size: 2.8, colour: MUTED });
  return inner.y + (subtitle ? 10 : 7);
}

/** A card with no art gets its initials, which are enough to know it by across a table. */
function drawPicture(
  canvas: Canvas,
  { art, name }: PlaytestPrintCard,
  box: Box,
  colours: readonly string[],
): void {
  canvas.box(box, tint(colours[0]!, 0.14), 1.2);
  if (art) {
    canvas.picture(art, grow(box, -1.6), colours[0]!);
    return;
  }
  const initials = (name.match(/(?<![\p{L}\p{N}'’])[\p{Lu}\p{N}]/gu) ?? [...name].slice(0, 1))
    .slice(0, 3)
    .join('');
  const size = Math.min(18, box.height * 0.6);
  canvas.text(initials, grow(box, -1), { size, bold: true, align: 'centre', colour: tint(colours[0]!, 0.5) });
}

function drawStats(
  canvas: Canvas,
  stats: NonNullable<PlaytestPrintCard['stats']>,
  row: Box,
  colour: string,
): void {
  const pitch = Math.min(12, (row.width + 0.8) / stats.length);
  for (const [at, { label, value }] of stats.entries()) {
    const box = { ...row, x: row.x + row.width + 0.8 - (stats.length - at) * pitch, width: pitch - 0.8 };
    const inside = { x: box.x + 0.4, width: box.width - 0.8 };
    canvas.box(box, tint(colour, 0.18), 1);
    canvas.text(
      value,
      { ...inside, y: box.y + 0.2, height: 4.2 },
      { size: 3.9, bold: true, align: 'centre' },
    );
    canvas.text(
      label,
      { ...inside, y: box.y + 4.1, height: 2.2 },
      { size: 1.9, align: 'centre', colour: MUTED },
    );
  }
}
