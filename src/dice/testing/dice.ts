// Checks cards by throwing every combination of dice, with none of the builder's arithmetic.
import { expect } from 'vitest';

/** Calls back once for each of the 2,160 throws of column, two dice and d20, with the one result that it reads. */
function eachThrow(card, visit) {
  for (const { rows } of card.columns) {
    for (let red = 1; red <= 6; red++) {
      for (let white = 1; white <= 6; white++) {
        const { results } = rows.find(({ roll }) => roll === red + white);
        for (let d20 = 1; d20 <= 20; d20++) {
          const read = results.filter(({ from, to }) => from <= d20 && d20 <= to);
          if (read.length !== 1)
            throw new Error(`A d20 of ${d20} on ${red + white} reads ${read.length} results.`);
          visit(read[0].outcome, red + white);
        }
      }
    }
  }
}

export function enumerate(card, rolls = undefined) {
  const counts = new Map();
  eachThrow(card, (outcome, roll) => {
    if (!rolls || rolls.includes(roll)) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  });
  return Object.fromEntries([...counts].map(([outcome, count]) => [outcome, count / 20]));
}

export function expectValid(card, maxSplits = 6) {
  expect(card.columns).toHaveLength(3);
  expect(card.fitted).toEqual(enumerate(card));
  for (const { rows } of card.columns) {
    expect(rows.map(({ roll }) => roll).join()).toBe('2,3,4,5,6,7,8,9,10,11,12');
    const splits = rows
      .filter(({ results }) => results.length > 1)
      .map(({ results }) => results.map(({ outcome }) => outcome));
    expect(splits.length).toBeLessThanOrEqual(maxSplits);
    expect(
      splits.filter((pair) => pair.length > 2 || pair[0] === pair[1] || /bp_|xcheck/.test(pair.join())),
    ).toEqual([]);
  }
}

export const errorsOf = ({ raw, fitted }) =>
  Object.keys(raw).map((id) => Math.abs(raw[id] - (fitted[id] ?? 0)));
export const worstError = (card) => Math.max(...errorsOf(card));

/** The worst error of largest-remainder rounding to twentieths. */
export function bestPossible(raw) {
  const parts = Object.values(raw).map((chance) => chance * 20);
  const short = 2160 - parts.reduce((total, part) => total + Math.floor(part), 0);
  const remainders = parts.map((part) => part - Math.floor(part)).sort((a, b) => b - a);
  return Math.max(...remainders.map((remainder, at) => (at < short ? 1 - remainder : remainder))) / 20;
}

export const total = (values) => values.reduce((sum, value) => sum + value, 0);
export const sumOf = (chances, pattern) =>
  total(Object.keys(chances).flatMap((id) => (pattern.test(id) ? chances[id] : [])));
export const ON_BASE = /homerun|triple|double|single|walk|hbp/;

/** What one reading of a baseball card gives, with the usual power and fielders. */
function playsOf(card) {
  const chances = enumerate(card);
  const share = (pattern) => sumOf(chances, pattern) / 108;
  return {
    singles: share(/^single/) + share(/bp_single/) / 2 + share(/xcheck/) * 0.15,
    doubles: share(/double/),
    triples: share(/triple/),
    homeruns: share(/^homerun/) + share(/bp_homerun/) / 2,
    walks: share(/walk/),
    hbp: share(/hbp/),
    strikeouts: share(/strikeout/),
  };
}

/** A card's rates against an opponent who has this `line` for each reading, and these `keep` numbers. */
export function lineAgainst(card, { line, keep }) {
  const rates = Object.entries(playsOf(card)).map(([play, own]) => [
    play,
    (own * (keep[play] ?? 20) + line[play] * (card.keep?.[play] ?? 20)) / 40,
  ]);
  return Object.fromEntries(rates);
}

/** The cards as one opponent, each weighted by its plate appearances. */
export function averageOf(cards) {
  const plays = cards.map(playsOf);
  const mean = (pick) =>
    total(cards.map((card, at) => card.stats.pa * pick(card, at))) /
    total(cards.map(({ stats }) => stats.pa));
  const byPlay = (pick) =>
    Object.fromEntries(Object.keys(plays[0]).map((play) => [play, mean((card, at) => pick(play, card, at))]));
  return {
    line: byPlay((play, _, at) => plays[at][play]),
    keep: byPlay((play, card) => card.keep?.[play] ?? 20),
  };
}

export function problemsOf(action) {
  try {
    action();
  } catch (error) {
    return error.problems;
  }
  throw new Error('It was not refused.');
}
