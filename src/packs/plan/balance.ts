/**
 * Colour balance on sheets and cubes: which cards stand for each colour, and which colours a slot can promise.
 * It keeps every card's rate, unless the recipe says that the colours come first.
 */
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { type Card, hasAspect } from '../card.ts';
import type { SheetRecipe } from '../recipe/schema.ts';
import { allDraws, asDrawn, mergeTwins, type SlotDraw } from './draws.ts';
import type { Planning } from './planning.ts';
import type { Plan, SheetSource } from './types.ts';

/** For each entry, with twins merged: the balanced colours that it is sure to have. */
function coloursOf(source: SheetSource, cards: readonly Card[]): string[][] {
  const sets = source.uniqueBy
    ? mergeTwins(source, cards).entries.map(({ twins }) => twins.map((at) => source.entries[at]!))
    : source.entries.map((entry) => [entry]);
  return sets.map((twins) =>
    source.balance.filter((aspect) => twins.every(({ card }) => hasAspect(cards[card]!, aspect))),
  );
}

export interface Balance {
  /** The colours that a slot of this size can always hold while every card keeps its rate. */
  promised: string[];
  /** The entries, with twins merged, that stand for each promised colour, then all the others. */
  groups: number[][];
  /** The other colours, with the weight that could stand for them. */
  short: { aspect: string; weight: number }[];
}

/** A colour can be promised when its cards come once a slot on average anyway. */
export function balanceFor(source: SheetSource, cards: readonly Card[], count: number): Balance {
  const { entries } = asDrawn(source, cards);
  const total = sum(entries.map((entry) => entry.copies));
  const colours = coloursOf(source, cards);
  const free = new Set(entries.keys());
  const balance: Balance = { promised: [], groups: [], short: [] };

  const singles = source.balance.map((aspect) => {
    const members = [...free].filter(
      (entry) => colours[entry]!.length === 1 && colours[entry]![0] === aspect,
    );
    return { aspect, members, weight: sum(members.map((entry) => entries[entry]!.copies)) };
  });
  for (const colour of singles.sort((one, other) => one.weight - other.weight)) {
    // Cards of several colours are called on only where single-colour cards are too few.
    for (const entry of free) {
      if (colour.weight * count >= total) break;
      if (colours[entry]!.length < 2 || !colours[entry]!.includes(colour.aspect)) continue;
      colour.members.push(entry);
      colour.weight += entries[entry]!.copies;
    }
    if (colour.weight * count < total) {
      balance.short.push({ aspect: colour.aspect, weight: colour.weight });
      continue;
    }
    balance.promised.push(colour.aspect);
    balance.groups.push(colour.members);
    for (const entry of colour.members) free.delete(entry);
  }
  balance.groups.push([...free]);
  return balance;
}

/**
 * For forced balance: the entries that stand for each colour, then all the others. Cards of several colours stand for
 * one only if no card has that colour alone.
 */
export function colourGroups(source: SheetSource, cards: readonly Card[]): number[][] {
  const colours = coloursOf(source, cards);
  const single = new Set(colours.flatMap((own) => (own.length === 1 ? own : [])));
  const groups = groupBy(colours.keys(), (entry) => {
    const own = colours[entry]!;
    return own.length === 1 ? own[0] : own.find((aspect) => !single.has(aspect));
  });
  return [...source.balance, undefined].map((aspect) => groups.get(aspect) ?? []);
}

type Obstacle = [cause: string, cure: string];

/** Records the colours that each slot promises, and refuses or warns of the others. */
export function checkBalance(planning: Planning, plan: Plan): void {
  const draws = allDraws(plan);
  const promised = new Map<SlotDraw, string[]>();
  for (const [source, own] of groupBy(draws, (draw) => draw.source)) {
    if ((source.kind !== 'sheet' && source.kind !== 'cube') || source.balance.length === 0) continue;
    const { forceBalance } = planning.recipe.sources[source.name] as SheetRecipe;
    const colours = forceBalance
      ? balanceByForce(planning, plan, source, own)
      : balanceAtRates(planning, source, own);
    for (const [at, draw] of own.entries()) promised.set(draw, colours[at]!);
  }
  // A slot that one of several sources fills is sure of what all of them promise.
  for (const [slot, own] of groupBy(draws, (draw) => draw.slot)) {
    const [first = [], ...others] = own.map((draw) => promised.get(draw) ?? []);
    slot.balance = first.filter((aspect) => others.every((colours) => colours.includes(aspect)));
  }
}

/** For each draw, the colours that it can promise while every card keeps its rate, and what stops the others. */
function outlook(source: SheetSource, cards: readonly Card[], draws: SlotDraw[]) {
  const inCube = source.kind === 'cube' ? obstacleInCube(source, draws) : undefined;
  return draws.map((draw) => {
    const obstacle = inCube ?? obstacleInSlot(draw);
    if (obstacle) return { colours: [], obstacle, disables: inCube !== undefined };
    const { promised, short } = balanceFor(source, cards, draw.most);
    return {
      colours: source.balance.filter((aspect) => promised.includes(aspect)),
      obstacle: short[0] && shortage(source, draw.most, short[0]),
      disables: false,
    };
  });
}

function balanceAtRates(planning: Planning, source: SheetSource, draws: SlotDraw[]): string[][] {
  const { bestEffort } = planning.recipe.sources[source.name] as SheetRecipe;
  return outlook(source, planning.cards, draws).map(({ colours, obstacle, disables }, at) => {
    if (disables) source.balance = [];
    if (obstacle) {
      const message = `"${source.name}" can't promise every colour in slot "${draws[at]!.slot.name}": ${obstacle[0]}`;
      const issue = { code: 'cannot-balance', message, cure: obstacle[1] };
      const outcome = 'Each card keeps its rate, and some packs will lack a colour';
      planning.refuseUnless(bestEffort, ['sources', source.name, 'balance'], issue, outcome);
    }
    return colours;
  });
}

function balanceByForce(planning: Planning, plan: Plan, source: SheetSource, draws: SlotDraw[]): string[][] {
  const path = ['sources', source.name, 'balance'];
  const hasRoom = ({ most }: SlotDraw) => most >= source.balance.length;
  const groups = colourGroups(source, plan.cards);
  const sizes = new Map(source.balance.map((aspect, at) => [aspect, groups[at]!.length]));
  const absent = source.balance.filter((aspect) => sizes.get(aspect) === 0);
  if (absent.length > 0 && draws.some(hasRoom)) {
    const message = `"${source.name}" has no card to stand for ${absent.join(', ')}, so packs are not balanced for ${absent.length > 1 ? 'those colours' : 'that colour'}`;
    planning.warn(path, {
      code: 'cannot-balance',
      message,
      cure: 'Check that the list gives its cards their colours',
    });
  }
  source.balance = draws.some(hasRoom) ? source.balance.filter((aspect) => !absent.includes(aspect)) : [];
  if (source.balance.length === 0) return draws.map(() => []);

  const outlooks = outlook(source, plan.cards, draws);
  const obstacle = outlooks.find((each, at) => each.obstacle && hasRoom(draws[at]!))?.obstacle;
  if (!obstacle) return outlooks.map(({ colours }) => colours);

  source.forcesBalance = true;
  const runsOut = source.kind === 'cube' && !source.refill;
  planning.warn(path, {
    code: 'forced-balance',
    message: `"${source.name}" can't both balance its colours and keep every card's rate: ${obstacle[0]}`,
    cure: `The colours come first${runsOut ? ', while it has cards of them left' : ''}, and its odds are simulated`,
  });
  const largestPack = Math.max(...plan.layouts.map(({ slots }) => sum(slots.map((slot) => slot.count))));
  return draws.map((draw) => {
    if (runsOut || !draw.fillsSlot || !hasRoom(draw)) return [];
    const avoided = draw.slot.avoids ? largestPack - draw.most : 0;
    return source.balance.filter((aspect) => sizes.get(aspect)! > avoided);
  });
}

function obstacleInSlot({ slot, fillsSlot }: SlotDraw): Obstacle | undefined {
  if (!fillsSlot) return ['other sources take some of its places', 'Give it a slot of its own'];
  return slot.avoids
    ? ['it must also avoid cards that came earlier in the pack', 'Put that slot first']
    : undefined;
}

/** Any draw from a cube changes what is left for the others, so all of them have to be alike. */
function obstacleInCube({ entries }: SheetSource, draws: SlotDraw[]): Obstacle | undefined {
  const size = draws[0]!.most;
  for (const draw of draws) {
    const obstacle = obstacleInSlot(draw);
    if (obstacle) return obstacle;
    if (draw.most !== size) return ['slots of different sizes draw from it', 'Use one slot, or two cubes'];
  }
  const isSmall = sum(entries.map((entry) => entry.copies)) < size;
  return isSmall ? ['it holds fewer cards than a slot', 'Add cards'] : undefined;
}

function shortage(source: SheetSource, most: number, { aspect, weight }: Balance['short'][number]): Obstacle {
  if (most < source.balance.length) {
    const cause = `${source.balance.length} colours don't fit into ${counted(most, 'card')}`;
    return [cause, 'Raise the count or balance fewer colours'];
  }
  const total = sum(source.entries.map((entry) => entry.copies));
  return [
    `${aspect} has ${weight} of its weight of ${total}, and one in every ${most} cards takes ${Math.ceil(total / most)}`,
    `Add ${aspect} cards, raise the count or leave it out of the balance`,
  ];
}
