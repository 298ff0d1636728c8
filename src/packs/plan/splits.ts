/** Shares cards out between belts, by the recipe's rules or by an assignment. */
import { sum } from '../../core/stats.ts';
import { NEUTRAL, sameName } from '../card.ts';
import type { Split } from '../recipe/schema.ts';
import { type Assignment, applyAssignment } from './assignment.ts';
import { selectCards } from './entries.ts';
import { fullName } from './finder.ts';
import { byName, type Planning } from './planning.ts';

/** The cards of each belt that a split fills. */
export function shareOut(planning: Planning, assignment: Assignment | undefined): Map<string, number[]> {
  const splits = byName(planning.recipe.splits).map(([name, split]) => {
    for (const belt of Object.keys(split.belts)) {
      const path = ['splits', name, 'belts', belt];
      const source = planning.named('source', belt, planning.recipe.sources, path);
      if (source.kind === 'mix' || source.cards !== undefined) {
        const message = `"${belt}" gets its cards from a split, so it can't also have cards of its own or be a mix`;
        throw planning.error(path, { code: 'bad-split', message, cure: 'Remove one of the two' });
      }
    }
    return { name, split, cards: selectCards(planning, split.cards, ['splits', name, 'cards']) };
  });
  if (assignment) {
    const groups = splits.map(({ split, cards }) => ({ belts: Object.keys(split.belts), cards }));
    return applyAssignment(planning, assignment, groups);
  }
  return new Map(splits.flatMap(({ name, split, cards }) => splitByColour(planning, name, split, cards)));
}

function splitByColour(
  planning: Planning,
  name: string,
  split: Split,
  cards: number[],
): [string, number[]][] {
  const belts = byName(split.belts).map(([belt, rules]) => ({ belt, ...rules, cards: new Set<number>() }));
  const movable: { card: number; home: (typeof belts)[number] }[] = [];
  for (const index of cards) {
    const card = planning.cards[index]!;
    const colour = card.aspects.find((aspect) => split.colours.some((known) => sameName(known, aspect)));
    const goesBy = colour ?? card.aspects[0] ?? NEUTRAL;
    const home = belts.find(({ aspects }) => aspects.some((aspect) => sameName(aspect, goesBy)));
    if (!home) {
      const message = `no belt of "${name}" takes ${card.id} ${fullName(card)}, which is ${goesBy}`;
      const cure = `Correct the card's aspects, or add ${goesBy} to a belt`;
      throw planning.error(['splits', name, 'belts'], { code: 'bad-split', message, cure });
    }
    home.cards.add(index);
    if (!colour) movable.push({ card: index, home });
  }

  // Neutral cards move first, as they are least out of place on another belt.
  movable.sort(
    (one, other) => planning.cards[one.card]!.aspects.length - planning.cards[other.card]!.aspects.length,
  );
  const shares = sum(belts.map(({ share }) => share));
  const excess = (belt: (typeof belts)[number]) => belt.cards.size - (cards.length * belt.share) / shares;
  for (const { card, home } of movable) {
    const shortest = belts.reduce((least, belt) => (excess(belt) < excess(least) ? belt : least));
    if (excess(home) - excess(shortest) <= 1 + 1e-9) continue;
    home.cards.delete(card);
    shortest.cards.add(card);
  }

  if (belts.some((belt) => Math.abs(excess(belt)) >= 1)) {
    const sizes = belts.map((belt) => `${belt.belt} has ${belt.cards.size}`).join(', ');
    planning.warn(['splits', name], {
      code: 'uneven-split',
      message: `too few cards without a colour can move to reach ${belts.map(({ share }) => share).join(':')}: ${sizes}`,
      cure: 'Cards on the smaller belt will come more often; move some in an assignment to even that out',
    });
  }
  return belts.map(({ belt, cards: held }) => [belt, [...held].sort((one, other) => one - other)]);
}
