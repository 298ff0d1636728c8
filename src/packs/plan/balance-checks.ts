import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { balanceFor } from '../sheet/balance.ts';
import { type Draw, drawsOf } from './draws.ts';
import type { Planning } from './planning.ts';
import type { Plan, PlannedSlot, SheetSource } from './types.ts';

type SheetDraw = Draw & { source: SheetSource };
type Obstacle = [cause: string, cure: string];

/** Records the colours that a slot can promise, and refuses or warns of the others. */
export function checkBalance(planning: Planning, plan: Plan, slot: PlannedSlot, draw: SheetDraw): void {
  const { source } = draw;
  let obstacle = source.kind === 'cube' ? obstacleInCube(plan, draw) : obstacleInSlot(slot, draw);
  if (obstacle && source.kind === 'cube') source.balance = [];
  if (!obstacle) {
    const { promised, short } = balanceFor(source, planning.cards, draw.most);
    if (slot.source === draw.index)
      slot.balance = source.balance.filter((aspect) => promised.includes(aspect));
    if (short.length === 0) return;
    obstacle = shortage(draw, short[0]!);
  }

  const path = ['sources', source.name, 'balance'];
  const message = `"${source.name}" can't promise every colour in slot "${slot.name}": ${obstacle[0]}`;
  const { bestEffort } = planning.recipe.sources[source.name] as { bestEffort?: boolean };
  if (!bestEffort) throw planning.error(path, { code: 'cannot-balance', message, cure: obstacle[1] });
  const cure = 'Each card keeps its rate, and some packs will lack a colour';
  planning.warn(path, { code: 'cannot-balance', message, cure });
}

function obstacleInSlot(slot: PlannedSlot, draw: Draw): Obstacle | undefined {
  if (!draw.fillsSlot) return ['other sources take some of its places', 'Give it a slot of its own'];
  return slot.avoids
    ? ['it must also avoid cards that came earlier in the pack', 'Put that slot first']
    : undefined;
}

/** Any draw from a cube changes what is left for the others, so all of them have to be alike. */
function obstacleInCube(plan: Plan, { source, most }: SheetDraw): Obstacle | undefined {
  for (const slot of plan.layouts.flatMap((layout) => layout.slots)) {
    const draw = drawsOf(plan, slot).find((each) => each.source === source);
    const obstacle = draw && obstacleInSlot(slot, draw);
    if (obstacle) return obstacle;
    if (draw && draw.most !== most)
      return ['slots of different sizes draw from it', 'Use one slot, or two cubes'];
  }
  return undefined;
}

function shortage(
  { source, most }: SheetDraw,
  { aspect, weight }: { aspect: string; weight: number },
): Obstacle {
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
