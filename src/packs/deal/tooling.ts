/** What all runs of one plan share. Nothing here carries over from one draw to the next. */
import type { Random } from '../../core/random.ts';
import { Belt } from '../belt/belt.ts';
import { BootMaker } from '../belt/boots.ts';
import { beltRules } from '../belt/rules.ts';
import type { Card } from '../card.ts';
import type { CardSource, Plan } from '../plan/types.ts';
import { Cube } from '../sheet/cube.ts';
import { Sheet } from '../sheet/sheet.ts';
import { FixedUrn } from '../sheet/urns.ts';
import type { Dealer } from './dealer.ts';
import { PrintRun } from './print-run.ts';
import { Route } from './routes.ts';

type DealerMaker = (random: Random) => Dealer;

export interface SlotTooling {
  count: number;
  route: Route;
  upgrades: Route[][];
  /** The positions that have any. */
  upgradable: number[];
  /** Which of the pack's cards its sheets must not repeat: those of every slot, or of slots named like it. */
  avoids: 'pack' | 'slot' | undefined;
}

export interface Tooling {
  layouts: { name: string; size: number; slots: SlotTooling[] }[];
  rounds: FixedUrn[];
  largestSlot: number;
  createDealer(source: number, random: Random): Dealer;
}

const toolings = new WeakMap<Plan, Tooling>();

export function toolingOf(plan: Plan): Tooling {
  if (!toolings.has(plan)) toolings.set(plan, createTooling(plan));
  return toolings.get(plan)!;
}

function createTooling(plan: Plan): Tooling {
  const makers: DealerMaker[] = [];
  const layouts = plan.layouts.map(({ name, slots }) => ({
    name,
    size: slots.reduce((size, slot) => size + slot.count, 0),
    slots: slots.map((slot): SlotTooling => {
      const upgrades = slot.upgrades.map((tried) => tried.map((upgrade) => new Route(plan, slot, upgrade)));
      return {
        count: slot.count,
        route: new Route(plan, slot),
        upgrades,
        upgradable: [...upgrades.keys()].filter((position) => upgrades[position]!.length > 0),
        avoids: slot.avoids ? (plan.uniqueSlots.length > 0 ? 'slot' : 'pack') : undefined,
      };
    }),
  }));
  return {
    layouts,
    rounds: plan.rounds.map((weights) => new FixedUrn(weights)),
    largestSlot: Math.max(...layouts.map((layout) => Math.max(...layout.slots.map((slot) => slot.count)))),
    createDealer(source, random) {
      makers[source] ??= dealerMaker(plan.sources[source] as CardSource, plan.cards);
      return makers[source](random);
    },
  };
}

function dealerMaker(source: CardSource, cards: readonly Card[]): DealerMaker {
  switch (source.kind) {
    case 'belt': {
      const maker = new BootMaker(beltRules(source, cards));
      return (random) => new Belt(source, maker, random);
    }
    case 'sheet':
    case 'distance': {
      const sheet = new Sheet({ unique: false, balance: [], refill: false, ...source, kind: 'sheet' }, cards);
      return (random) => sheet.dealer(random);
    }
    case 'cube':
      return (random) => new Cube(source, cards, random);
    case 'run':
      return (random) => new PrintRun(source, random);
    case 'fixed': {
      const all = [...source.entries.keys()];
      return () => ({ deal: (_, picks) => picks.set(all) });
    }
  }
}
