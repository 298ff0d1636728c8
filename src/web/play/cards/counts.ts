import type { CardCounts, CardNumber } from '../../../game/model.ts';

export function withCopies(counts: CardCounts, card: CardNumber, copies: number): CardCounts {
  const changed = { ...counts, [card]: copies };
  if (copies <= 0) delete changed[card];
  return changed;
}

export function sameCounts(a: CardCounts, b: CardCounts): boolean {
  return Object.keys({ ...a, ...b }).every((card) => (a[card] ?? 0) === (b[card] ?? 0));
}
