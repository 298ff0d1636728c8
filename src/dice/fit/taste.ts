import { ROLLS } from '../card.ts';
import type { CardContract } from '../contract.ts';
import { answersTo, type Outcome, type Vocabulary } from '../vocabulary.ts';
import type { Taste } from './dealer.ts';
import { ROWS } from './layout.ts';

/** For a twentieth outside its rows. A whole chance then outweighs several odd pairs, and those a split. */
const MISPLACED = 0.25;
const LAST_LISTED_ROW = 0.15;
const EACH_ROW_AWAY = 0.02;
const LAST_PLAY = 0.6;
const ODD_PAIR = 0.8;

/** Turns a contract's wishes and a vocabulary's natural pairs into costs. */
export function tasteOf(
  outcomes: readonly Outcome[],
  contract: CardContract,
  pairs: Vocabulary['pairs'],
): Taste {
  const place = new Float64Array(outcomes.length * ROWS);
  const pair = new Float64Array(outcomes.length * outcomes.length);
  for (const [index, outcome] of outcomes.entries()) {
    const order = contract.plays.findIndex((play) => answersTo(outcome, play.category));
    const rows = contract.plays[order]?.rows ?? [];
    if (rows.length > 0) {
      const urgency = MISPLACED * (1 - ((1 - LAST_PLAY) * order) / contract.plays.length);
      for (const [row, roll] of ROLLS.entries()) place[index * ROWS + row] = urgency * dislike(roll, rows);
    }
    const friends = (pairs ?? []).flatMap(([one, other]) => [
      ...(answersTo(outcome, one) ? [other] : []),
      ...(answersTo(outcome, other) ? [one] : []),
    ]);
    for (const [otherIndex, other] of outcomes.entries()) {
      const natural = other.category === outcome.category || friends.some((name) => answersTo(other, name));
      pair[index * outcomes.length + otherIndex] = natural ? 0 : ODD_PAIR;
    }
  }
  return { place, pair };
}

function dislike(roll: number, rows: readonly number[]): number {
  const rank = rows.indexOf(roll);
  if (rank >= 0) return (LAST_LISTED_ROW * rank) / Math.max(1, rows.length - 1);
  return 1 + EACH_ROW_AWAY * Math.min(...rows.map((liked) => Math.abs(liked - roll)));
}
