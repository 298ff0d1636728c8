/** Plans the shapes of a pack: its layouts and their rounds, each layout's slots, and the upgrades of each position. */

import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { counted } from '../../core/words.ts';
import { chanceFraction, chanceValue, MAX_PACK_SIZE, type Slot } from '../recipe/schema.ts';
import { byName, checkSize, type Path, type Planning, wholeWeights } from './planning.ts';
import { MAX_COPIES, type SourcePlanner } from './sources.ts';
import type { Plan, PlannedLayout, PlannedSlot } from './types.ts';

export function planLayouts(planning: Planning, sources: SourcePlanner): Pick<Plan, 'layouts' | 'rounds'> {
  const { slots, layouts } = planning.recipe;
  if (!slots === !layouts) {
    const message = slots ? 'the recipe has both "slots" and "layouts"' : 'the recipe has no "slots"';
    throw planning.error(['slots'], { code: 'bad-layout', message, cure: 'Give either slots or layouts' });
  }
  const written = layouts ?? { pack: { weight: 1, slots: slots! } };
  const all = byName(written);
  const positions = all.flatMap(([, layout]) => layout.slots.map((slot) => slot.count ?? 1));
  checkSize(planning, 'positions', sum(positions), ['layouts']);
  checkSize(planning, 'roundWeights', all.length * (planning.recipe.rounds?.length ?? 1), ['rounds']);
  checkSize(planning, 'upgrades', Object.keys(planning.recipe.upgrades).length, ['upgrades']);
  const rounds = (planning.recipe.rounds ?? [undefined]).map((round, at) => {
    const path = round === undefined ? ['layouts'] : ['rounds', at];
    const chosen = new Map(typeof round === 'string' ? [[round, 1]] : Object.entries(round ?? {}));
    for (const name of chosen.keys()) planning.named('layout', name, written, path);
    const weights = all.map(([name, { weight }]) => (round === undefined ? weight : (chosen.get(name) ?? 0)));
    if (sum(weights) > 0) return wholeWeights(weights);
    throw planning.error(path, {
      code: 'bad-layout',
      message: 'no layout has a weight above zero',
      cure: 'Give one a weight',
    });
  });

  const names = new Set(all.flatMap(([, layout]) => layout.slots.map((slot) => slot.name ?? slot.from)));
  const checkSlotName = (name: string, path: Path) => {
    if (names.has(name)) return;
    throw planning.error(path, {
      code: 'unknown-slot',
      message: `there is no slot "${name}"`,
      cure: suggest(name, names),
    });
  };
  for (const [name, { slot }] of byName(planning.recipe.upgrades))
    checkSlotName(slot, ['upgrades', name, 'slot']);
  for (const name of Array.isArray(planning.recipe.unique) ? planning.recipe.unique : [])
    checkSlotName(name, ['unique']);

  const isUsed = (_: unknown, at: number) => rounds.some((weights) => weights[at]! > 0);
  const planned = all.filter(isUsed).map(([name, layout]): PlannedLayout => {
    const path = layouts ? ['layouts', name, 'slots'] : ['slots'];
    return { name, slots: planSlots(planning, sources, layout.slots, path) };
  });
  addUpgrades(planning, sources, planned);
  return { layouts: planned, rounds: rounds.map((weights) => weights.filter(isUsed)) };
}

function planSlots(planning: Planning, sources: SourcePlanner, slots: Slot[], path: Path): PlannedSlot[] {
  let size = 0;
  const refuseSize = () => {
    const message = `a pack must hold from 1 to ${MAX_PACK_SIZE} cards, and this one holds ${size > 0 ? 'more' : 'none'}`;
    return planning.error(path, { code: 'bad-layout', message, cure: "Change its slots' counts" });
  };
  const planned = slots.flatMap((slot, at): PlannedSlot[] => {
    if (slot.count === 0) return [];
    const source = sources.reach(slot.from, [...path, at, 'from']);
    if (source === undefined) {
      const message = `"${slot.from}" has no cards, so the pack would be short`;
      throw planning.error([...path, at], {
        code: 'empty-source',
        message,
        cure: 'Give it cards, or remove the slot',
      });
    }
    const held = sources.sources[source]!;
    const count = slot.count ?? (held.kind === 'fixed' ? held.entries.length : 1);
    size += count;
    if (size > MAX_PACK_SIZE) throw refuseSize();
    const upgrades = Array.from({ length: count }, () => []);
    return [
      {
        name: slot.name ?? slot.from,
        source,
        count,
        variant: slot.variant ?? 'Normal',
        upgrades,
        balance: [],
        avoids: false,
      },
    ];
  });
  if (size === 0) throw refuseSize();
  return planned;
}

function addUpgrades(planning: Planning, sources: SourcePlanner, layouts: PlannedLayout[]): void {
  const upgrades = byName(planning.recipe.upgrades).sort(
    ([, one], [, other]) => other.priority - one.priority,
  );
  for (const [name, { slot, position, from, variant, by, chance: written }] of upgrades) {
    const refuse = (message: string, cure: string) =>
      planning.error(['upgrades', name], {
        code: 'bad-upgrade',
        message: `upgrade "${name}" ${message}`,
        cure,
      });
    if (from === undefined && variant === undefined)
      throw refuse('changes nothing', 'Give it "from" or "variant"');
    const positions = layouts.map((layout) =>
      layout.slots.flatMap((each) => (each.name === slot ? each.upgrades : [])),
    );
    const most = Math.max(...positions.map((cards) => cards.length));
    if (most > 0 && position !== undefined && position > most) {
      throw refuse(`is for card ${position} of "${slot}", which has ${most}`, 'Lower its position');
    }

    const chance = chanceValue(written);
    if (chance === 0 || most === 0) continue;
    const source = from === undefined ? undefined : sources.reach(from, ['upgrades', name, 'from']);
    if (from !== undefined && source === undefined) continue;
    const boot = by === 'belt' && chance < 1 ? bootOf(written) : undefined;
    if (boot === null)
      throw refuse(
        `would need a boot of more than ${counted(MAX_COPIES, 'try', 'tries')}`,
        'Write its chance like 1/50',
      );
    const upgrade = {
      name,
      chance,
      ...(boot && { boot }),
      ...(source !== undefined && { source }),
      ...(variant && { variant }),
    };
    for (const cards of positions) {
      for (const tried of position === undefined ? cards : cards.slice(position - 1, position))
        tried.push(upgrade);
    }
  }
}

/** A fraction of whole numbers is the boot itself. Any other chance gets the shortest boot that gives it, or null. */
function bootOf(chance: number | string): { hits: number; length: number } | null {
  const [part, whole] = chanceFraction(chance);
  if (Number.isInteger(part) && Number.isInteger(whole) && !String(chance).includes('%'))
    return whole <= MAX_COPIES ? { hits: part, length: whole } : null;
  for (let length = 2; length <= MAX_COPIES; length++) {
    const hits = (part / whole) * length;
    if (Math.abs(hits - Math.round(hits)) < hits * 1e-14) return { hits: Math.round(hits), length };
  }
  return null;
}
