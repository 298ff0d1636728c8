/** Changes to a fighter's HP, Block and statuses. Nothing here sets off a trigger. */

import { type Battle, fighterOf, finish, foeOf } from './battle/state.ts';
import { HARMFUL, type StatusId } from './effects.ts';
import type { Harm, Side } from './view.ts';

/** No Block or status passes this, so a doubling combo stays within safe numbers. */
const MAX_STACKS = 999;

export function changeStatus({ state, events }: Battle, target: Side, status: StatusId, by: number): void {
  const { statuses } = fighterOf(state, target);
  const before = statuses[status] ?? 0;
  const total = Math.max(0, Math.min(MAX_STACKS, before + by));
  if (total === before) return;
  statuses[status] = total;
  events?.push({ type: 'status', target, status, amount: total - before, total });
}

/** Spends a stack of Veil or Ward, if there is one. */
export function negates(battle: Battle, target: Side, by: 'veil' | 'ward'): boolean {
  if (!fighterOf(battle.state, target).statuses[by]) return false;
  battle.events?.push({ type: 'negated', target, by });
  changeStatus(battle, target, by, -1);
  return true;
}

export function cleanse(battle: Battle, target: Side): void {
  for (const status of HARMFUL) changeStatus(battle, target, status, -MAX_STACKS);
}

export function changeBlock({ state, events }: Battle, target: Side, by: number): void {
  const fighter = fighterOf(state, target);
  const total = Math.min(MAX_STACKS, fighter.block + by);
  if (total === fighter.block) return;
  events?.push({ type: 'block', target, amount: total - fighter.block, total });
  fighter.block = total;
}

export function heal(battle: Battle, target: Side, amount: number): void {
  const fighter = fighterOf(battle.state, target);
  const gained = Math.min(amount, fighter.maxHp - fighter.hp);
  if (gained <= 0) return;
  fighter.hp += gained;
  battle.events?.push({ type: 'heal', target, amount: gained, hp: fighter.hp });
  changeStatus(battle, target, 'bleed', -1);
}

/** Takes HP, after Block where that counts, and ends the battle at 0. Returns the damage that got through. */
export function harm(battle: Battle, target: Side, amount: number, cause: Harm, blockable = false): number {
  if (battle.state.outcome) return 0;
  const fighter = fighterOf(battle.state, target);
  const blocked = blockable ? Math.min(fighter.block, amount) : 0;
  const through = amount - blocked;
  fighter.block -= blocked;
  fighter.hp = Math.max(0, fighter.hp - through);
  battle.events?.push({ type: 'damage', target, amount: through, blocked, hp: fighter.hp, cause });
  if (fighter.hp === 0) finish(battle, foeOf(target), cause);
  return through;
}

/** What one hit comes to before Block: Might is added, Chill and Exposed scale it, and Hide comes off. */
export function hitSize({ state }: Battle, attacker: Side, base: number, pierces: boolean): number {
  const own = fighterOf(state, attacker).statuses;
  const theirs = fighterOf(state, foeOf(attacker)).statuses;
  let size = base + (own.might ?? 0);
  if (own.chill) size = Math.ceil((size * 2) / 3);
  if (theirs.exposed) size = Math.floor((size * 3) / 2);
  return pierces ? size : Math.max(1, size - (theirs.hide ?? 0));
}
