/**
 * Which belt each card of a split is on. `splitCards` decides by the recipe's rules, or by an assignment: a file that
 * `makeAssignment` writes for people to edit, and `parseAssignment` reads back.
 */
import { Document as YamlDocument } from 'yaml';
import * as z from 'zod';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { slug } from '../../core/words.ts';
import { checkDocument, type Document, documentOf, readDocument } from '../../tables/document.ts';
import { type Card, NEUTRAL, sameName } from '../card.ts';
import { fullName } from '../finder.ts';
import type { Split } from '../recipe/schema.ts';
import { byName, type Path, type Planning } from './planning.ts';
import { selectCards } from './sources.ts';
import type { Plan } from './types.ts';

/** Which belt each shared-out card is on, as a file to edit. */

export interface Assignment {
  version: 1;
  /** The recipe that it was written for. A built-in one is used again unless another is given. */
  recipe?: string | undefined;
  /** For each belt, its cards as id or number, then name: `SOR_059 2-1B Surgical Droid`. */
  belts: Record<string, (string | number)[]>;
}

export const assignmentSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1, 'must be 1, the assignment format that this cardmill reads'),
  recipe: z.string().optional(),
  belts: z.record(z.string(), z.array(z.union([z.string(), z.int()]))),
});

const documents = new WeakMap<Assignment, Document>();

export function parseAssignment(
  input: string | Uint8Array,
  options: { file?: string | undefined } = {},
): Assignment {
  const document = readDocument(input, options);
  const assignment = checkDocument(document, assignmentSchema);
  documents.set(assignment, document);
  return assignment;
}

const labelOf = (card: Card) => `${card.id} ${fullName(card)}`;

/** The assignment that a plan uses; it has no belts where the recipe shares out no cards. */
export function assignmentOf(plan: Plan): Assignment {
  const belts = plan.shared.map(({ name, cards }) => [name, cards.map((card) => labelOf(plan.cards[card]!))]);
  return { version: 1, recipe: plan.name, belts: Object.fromEntries(belts) };
}

/** YAML for editing. With the plan, each line also shows its card's aspects. */
export function makeAssignment(assignment: Assignment, plan?: Plan): string {
  const document = new YamlDocument(assignment);
  document.commentBefore =
    ' Move a line to move a card to another belt. Every card stands once.\n' +
    ' Use it with: cardmill packs open LIST --assignment THIS-FILE';
  const aspects = new Map(plan?.cards.map((card) => [labelOf(card), card.aspects.join(', ') || 'neutral']));
  for (const [belt, labels] of Object.entries(assignment.belts)) {
    for (const [at, label] of labels.entries()) {
      const node = document.getIn(['belts', belt, at], true) as { comment?: string };
      if (aspects.has(String(label))) node.comment = ` ${aspects.get(String(label))}`;
    }
  }
  return document.toString({ lineWidth: 0 });
}

/** Where an assignment lists a belt, for an error that an edit there has caused. */
export function placeOfBelt(assignment: Assignment, belt: string): Pick<Problem, 'file' | 'line'> {
  const document = documents.get(assignment);
  return { file: document?.file, line: document?.lineOf(['belts', belt]) };
}

/** `groups` holds, for each split, its belts and the cards that must be on one of them. */
function applyAssignment(
  planning: Planning,
  assignment: Assignment,
  groups: { belts: string[]; cards: number[] }[],
): Map<string, number[]> {
  const { belts } = checkDocument(documentOf(assignment), assignmentSchema);
  const document = documents.get(assignment);
  const problems: Problem[] = [];
  const report = (path: Path, code: string, message: string, cure: string) =>
    problems.push({ code, message, cure, file: document?.file, line: document?.lineOf(path) });

  const result = new Map(
    groups.flatMap((group) => group.belts.map((belt): [string, number[]] => [belt, []])),
  );
  for (const belt of Object.keys(belts).filter((name) => !result.has(name))) {
    report(
      ['belts', belt],
      'unknown-belt',
      `the recipe shares out no cards to "${belt}"`,
      suggest(belt, result.keys()),
    );
  }
  if (problems.length > 0) throw new CardmillError(problems);

  for (const group of groups) {
    const wanted = new Set(group.cards);
    const placed = new Map<number, string>();
    for (const belt of group.belts) {
      for (const [at, label] of (Object.hasOwn(belts, belt) ? belts[belt]! : []).entries()) {
        const path = ['belts', belt, at];
        const card = findLabelled(planning, String(label));
        if (typeof card === 'string') {
          report(path, 'unknown-card', card, 'Write the id or number of a card in the list, then its name');
          continue;
        }
        const index = planning.index.indexOf(card);
        if (index === undefined) continue;
        if (!wanted.has(index)) {
          report(
            path,
            'misplaced-card',
            `${labelOf(card)} isn't among the cards for these belts`,
            'Remove it',
          );
        } else if (placed.has(index)) {
          report(
            path,
            'doubled-card',
            `${labelOf(card)} is already on ${placed.get(index)}`,
            'Keep only one line',
          );
        } else {
          placed.set(index, belt);
        }
      }
    }
    for (const card of group.cards) {
      if (placed.has(card)) result.get(placed.get(card)!)!.push(card);
      else
        report(
          ['belts'],
          'missing-card',
          `${labelOf(planning.cards[card]!)} is on no belt`,
          `Add it to ${group.belts.join(' or ')}`,
        );
    }
  }
  if (problems.length > 0) throw new CardmillError(problems);
  return result;
}

/** The card that a line names, or what is wrong with the line. An id may itself hold spaces. */
function findLabelled(planning: Planning, label: string): Card | string {
  const words = label.trim().split(/\s+/);
  let mismatch: Card | undefined;
  for (let length = 1; length <= words.length; length++) {
    const name = words.slice(length).join(' ');
    const found = planning.index.finder.find(words.slice(0, length).join(' '));
    const named = found.filter(
      (card) => !name || [card.name, fullName(card)].some((own) => slug(own) === slug(name)),
    );
    if (named.length === 1) return named[0]!;
    if (length === 1 && found.length === 1) mismatch = found[0];
  }
  return mismatch
    ? `"${label}" doesn't fit the list, which has ${labelOf(mismatch)}`
    : `the list has no one card "${label}"`;
}

/** The cards of each belt that a split fills. */
export function splitCards(planning: Planning, assignment: Assignment | undefined): Map<string, number[]> {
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
