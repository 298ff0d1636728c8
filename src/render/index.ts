/**
 * Cards as SVG, and sheets of them as PDF. It is pure, and runs in a browser or a Web Worker as it does in Node.
 *
 * ```ts
 * import { writeFile } from 'node:fs/promises';
 * import { cardSvg, diceCards, sheetsPdf } from 'cardmill/render';
 *
 * const cards = diceCards(builtCards); // or listCards(list.cards), or packCards(collator.take(6))
 * await writeFile('league.pdf', sheetsPdf(cards, { paper: 'letter', duplex: 'long-edge' }));
 * await writeFile('first.svg', await cardSvg(cards[0]));
 * ```
 *
 * A `PrintCard` is plain data: change one, or write your own.
 */
export { CardmillError, type Problem } from '../core/errors.ts';
export { diceCards, runnerChart } from './dice-cards.ts';
export { type LeagueKit, leagueKit } from './league-kit.ts';
export { sheetsPdf } from './pdf.ts';
export { type ListOptions, listCards, type PackOptions, packCards } from './playtest-cards.ts';
export type {
  CardImage,
  Chart,
  DicePrintCard,
  DiceSide,
  PlaytestPrintCard,
  PrintCard,
} from './print-card.ts';
export type { CardOptions, FontFiles, SheetOptions } from './sheet-options.ts';
export { cardSvg } from './svg.ts';
