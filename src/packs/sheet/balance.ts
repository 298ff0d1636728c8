import { sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import { hasAspect } from '../card.ts';
import type { SheetSource } from '../plan/types.ts';

export interface Balance {
  /** The colours that a slot of this size can always hold while every card keeps its rate. */
  promised: string[];
  /** The entries that stand for each promised colour, then all the others. */
  groups: number[][];
  /** The other colours, with the weight that could stand for them. */
  short: { aspect: string; weight: number }[];
}

/** A colour can be promised when its cards come once a slot on average anyway. */
export function balanceFor(source: SheetSource, cards: readonly Card[], count: number): Balance {
  const { entries } = source;
  const total = sum(entries.map((entry) => entry.copies));
  const colours = entries.map(({ card }) =>
    source.balance.filter((aspect) => hasAspect(cards[card]!, aspect)),
  );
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
