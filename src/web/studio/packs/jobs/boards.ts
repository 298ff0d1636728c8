/** The belts that cards can be moved between. They are known even when their rules can't be met. */
import { sum } from '../../../../core/stats.ts';
import { hasAspect } from '../../../../packs/aspects.ts';
import type { Assignment } from '../../../../packs/plan/assignment.ts';
import { entriesOf } from '../../../../packs/plan/entries.ts';
import type { Planning } from '../../../../packs/plan/planning.ts';
import { shareOut } from '../../../../packs/plan/splits.ts';
import type { Move } from '../setup.ts';

export interface Board {
  belt: string;
  /** The belts that share these cards with it. */
  others: string[];
  /** `home` is the belt that the recipe would put the card on. */
  cards: { id: string; home: string }[];
  /** Of a boot, counting copies. */
  length: number;
  cover: { aspect: string; every: number; held: number; needed: number }[];
}

export function boardsOf(planning: Planning, moves: readonly Move[]): Board[] {
  const homes = shareOut(planning, undefined);
  const wanted = new Map(moves.map(({ card, belt }) => [card, belt]));
  return Object.values(planning.recipe.splits).flatMap((split) => {
    const belts = Object.keys(split.belts);
    const placed = belts
      .flatMap((home) => homes.get(home)!.map((index) => ({ index, id: planning.cards[index]!.id, home })))
      .sort((one, other) => one.index - other.index);
    const beltOf = ({ id, home }: (typeof placed)[number]) =>
      belts.find((belt) => belt === wanted.get(id)) ?? home;
    return belts.map((belt) => {
      const held = placed.filter((card) => beltOf(card) === belt);
      return {
        belt,
        others: belts.filter((other) => other !== belt),
        cards: held.map(({ id, home }) => ({ id, home })),
        ...coverageOf(
          planning,
          belt,
          held.map(({ index }) => index),
        ),
      };
    });
  });
}

function coverageOf(planning: Planning, belt: string, cards: number[]): Pick<Board, 'length' | 'cover'> {
  const source = planning.recipe.sources[belt]!;
  if (source.kind !== 'belt') return { length: cards.length, cover: [] };
  const entries = entriesOf(planning, belt, source, cards);
  const length = sum(entries.map(({ copies }) => copies));
  const cover = Object.entries(source.cover ?? {}).map(([aspect, every]) => ({
    aspect,
    every,
    held: sum(entries.map(({ card, copies }) => (hasAspect(planning.cards[card]!, aspect) ? copies : 0))),
    needed: Math.ceil(length / every),
  }));
  return { length, cover };
}

/** Undefined while every card is where the recipe puts it. */
export function assignmentOfBoards(boards: readonly Board[]): Assignment | undefined {
  if (boards.every(({ belt, cards }) => cards.every(({ home }) => home === belt))) return undefined;
  return {
    version: 1,
    belts: Object.fromEntries(boards.map(({ belt, cards }) => [belt, cards.map(({ id }) => id)])),
  };
}

/** The moves that give an assignment. It throws what the command line would say of a faulty one. */
export function movesOf(planning: Planning, assignment: Assignment, recipe: string): Move[] {
  const homes = shareOut(planning, undefined);
  return [...shareOut(planning, assignment)].flatMap(([belt, cards]) => {
    const atHome = new Set(homes.get(belt));
    return cards
      .filter((card) => !atHome.has(card))
      .map((card) => ({ recipe, card: planning.cards[card]!.id, belt }));
  });
}
