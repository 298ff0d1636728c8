/** Booster draft. Each seat has its own queue of packs, and the next round opens when every pack is empty. */
import { matcher } from '../packs/recipe/filter.ts';
import { type Procedure, WAITING } from './procedure.ts';
import { type DraftCard, type DraftRound, type DraftSetup, formatOf } from './setup.ts';
import { traitsOf } from './traits.ts';

interface BoosterRound extends Omit<DraftRound, 'source'> {
  name?: string;
  /** One for each seat. */
  packs: DraftCard[][];
}

interface OpenPack {
  cards: DraftCard[];
  /** How many have been made from it. */
  picks: number;
}

export interface BoosterTable {
  rounds: BoosterRound[];
  /** An index into `rounds`. */
  round: number;
  /** For each seat, the packs that wait for it, the one in its hand first. */
  queues: OpenPack[][];
}

/** Takes out the cards that are set aside, and makes a round of those that are drafted first. */
export function startBooster(setup: DraftSetup, packs: readonly DraftCard[][]): BoosterTable {
  const { seats, rules } = setup;
  const { byId } = traitsOf(formatOf(setup));
  const [isFirst, isSetAside] = [rules.first?.cards, rules.setAside].map((filter) => {
    const fits = filter && matcher(filter);
    return ({ id }: DraftCard) => fits?.(byId.get(id)!.card) ?? false;
  });
  const rounds = setup.rounds.map(({ pass, take, burn }, at): BoosterRound => {
    const own = packs.slice(at * seats, (at + 1) * seats);
    return {
      pass,
      take,
      burn,
      packs: own.map((pack) => pack.filter((card) => !isFirst!(card) && !isSetAside!(card))),
    };
  });
  if (rules.first) {
    const firsts = Array.from({ length: seats }, (_, seat) =>
      packs.flatMap((pack, at) => (at % seats === seat ? pack.filter(isFirst!) : [])),
    );
    rounds.unshift({ name: rules.first.name, pass: rules.first.pass, take: [1], burn: [0], packs: firsts });
  }
  const played = rounds.filter((round) => round.packs.some(({ length }) => length > 0));
  return { rounds: played, round: 0, queues: open(played[0]?.packs ?? Array(seats).fill([])) };
}

const open = (packs: DraftCard[][]) => packs.map((cards) => (cards.length > 0 ? [{ cards, picks: 0 }] : []));

const isEmpty = (queues: OpenPack[][]) => queues.every(({ length }) => length === 0);

/** The entry for a pick, from a list whose last entry repeats. */
export const entryFor = (list: readonly number[], pick: number): number =>
  list[Math.min(pick, list.length) - 1]!;

export const booster: Procedure<BoosterTable> = {
  isOver: ({ queues }) => isEmpty(queues),

  view({ rounds, round, queues }, seat) {
    const current = rounds[round];
    const held = seat === null ? undefined : queues[seat]![0];
    const table = {
      round: round + 1,
      rounds: rounds.length,
      roundName: current?.name,
      pass: current?.pass,
      queues: queues.map(({ length }) => length),
    };
    if (!held) return Object.assign(table, WAITING);
    const pick = held.picks + 1;
    const take = Math.min(entryFor(current!.take, pick), held.cards.length);
    const burn = Math.min(entryFor(current!.burn, pick), held.cards.length - take);
    return Object.assign(table, { pack: held.cards, pick, take, burn });
  },

  apply({ rounds, round, queues: before }, seat, { cards, burn = [] }) {
    const { cards: saw, picks } = before[seat]![0]!;
    const took = saw.filter(({ key }) => cards.includes(key));
    const burned = saw.filter(({ key }) => burn.includes(key));
    const rest = saw.filter((card) => !took.includes(card) && !burned.includes(card));
    const record = { round: round + 1, pick: picks + 1, saw, took, ...(burned.length > 0 && { burned }) };

    const queues = before.with(seat, before[seat]!.slice(1));
    const next = (seat + (rounds[round]!.pass === 'left' ? 1 : queues.length - 1)) % queues.length;
    if (rest.length > 0) queues[next] = [...queues[next]!, { cards: rest, picks: picks + 1 }];
    const following = isEmpty(queues) && rounds[round + 1];
    if (!following) return { table: { rounds, round, queues }, record };
    return { table: { rounds, round: round + 1, queues: open(following.packs) }, record };
  },
};
