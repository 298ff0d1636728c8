import { sum } from '../../core/stats.ts';
import { explainClamping, USUAL_X_CHECKS } from '../../dice/baseball/chances.ts';
import {
  describePlayer,
  formatRate,
  type PlayerCard,
  recordLine,
  redirectLines,
  type StatLine,
} from '../../dice/baseball/player.ts';
import { slashLine } from '../../dice/baseball/simulate.ts';
import { type CardRow, chanceOf, ROLLS } from '../../dice/card.ts';
import { printable } from '../output.ts';
import { tableLines } from '../table.ts';

const CELL = 23;
const RANGE = 5;
const SIDES = { vL: 'against left-handers', vR: 'against right-handers', all: '' };

export const slash = (line: StatLine) => Object.values(slashLine(line)).map(formatRate).join('/');
export const signed = (value: number) =>
  Math.abs(value) < 5e-4 ? '' : `${value > 0 ? '+' : ''}${value.toFixed(3)}`;

export function titleOf({ name, side }: Pick<PlayerCard, 'name' | 'side'>): string {
  return side === 'vL' || side === 'vR' ? `${name} (${side})` : name;
}

/** A card that was just built, drawn for the terminal with its raw and fitted chances under it. */
export function cardLines(card: PlayerCard, useBold: boolean): string[] {
  const { name, kind, side = 'all', contract, stats, clamped, estimated } = card;
  const embolden = (text: string, bold: boolean) => (bold && useBold ? `\x1b[1m${text}\x1b[22m` : text);
  const rule = (left: string, join: string, right: string, label = (_at: number) => '') =>
    left + card.columns.map((_, at) => label(at).padEnd(CELL + 2, '─')).join(join) + right;
  const cellLine = ({ roll, results }: CardRow, at: number) => {
    const result = results[at];
    if (!result) return ' '.repeat(CELL);
    const { from, to, text, bold } = result;
    const range = results.length === 1 ? '' : from === to ? `${from}` : `${from}-${to}`;
    return `${String(at === 0 ? roll : '').padStart(2)} ${embolden(text.padEnd(CELL - 3 - RANGE), bold)}${range.padStart(RANGE)}`;
  };
  const body = ROLLS.flatMap((_, row) => {
    const cells = card.columns.map(({ rows }) => rows[row]!);
    const tallest = cells.find(({ results }) => results.length > 1) ?? cells[0]!;
    return tallest.results.map((_, at) => `│ ${cells.map((cell) => cellLine(cell, at)).join(' │ ')} │`);
  });
  const xChecks = sum(
    Object.entries(card.fitted).map(([id, chances]) => (id.startsWith('xcheck_') ? chances : 0)),
  );
  const facts = [kind, SIDES[side], describePlayer(card), `${contract} contract`].filter(Boolean).join(' · ');
  return [
    embolden(printable(name), true),
    printable(facts),
    ...[recordLine(card)].filter(Boolean),
    rule('┌', '┬', '┐', (at) => `${'─'.repeat(CELL / 2)} ${card.columns[at]!.column} `),
    ...body,
    rule('└', '┴', '┘'),
    ...redirectLines(card),
    '',
    ...chanceLines(card),
    ...(stats ? ['', `Real line: ${slash(stats)} in ${Math.round(stats.pa)} plate appearances.`] : []),
    ...(estimated ? [`Not recorded, so estimated: ${estimated.join(', ')}.`] : []),
    ...(stats && kind === 'pitcher' && xChecks < USUAL_X_CHECKS
      ? [`To make room for the rest of the line, the card has ${xChecks} X-checks and not ${USUAL_X_CHECKS}.`]
      : []),
    ...(clamped ? explainClamping(clamped) : []),
  ];
}

/** Raw beside fitted, in two halves so that a card and its figures fit on a screen. */
function chanceLines({ raw, fitted }: PlayerCard): string[] {
  const rows = [...new Set([...Object.keys(fitted), ...Object.keys(raw)])].map((outcome) => {
    const [wished, held] = [chanceOf(raw, outcome), chanceOf(fitted, outcome)];
    return [outcome, wished.toFixed(3), held.toFixed(2), signed(held - wished)];
  });
  const half = Math.ceil(rows.length / 2);
  const header = ['outcome', 'raw', 'fitted', 'error'];
  return tableLines(
    [...header, ...header],
    rows.slice(0, half).map((row, at) => [...row, ...(rows[half + at] ?? [])]),
  );
}
