/** Checks that each source can fill the slots that draw from it. */

import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { matcher } from '../recipe/filter.ts';
import { checkBalance } from './balance-checks.ts';
import { type Draw, drawsOf, mostDrawn, reachedFrom, routesAt } from './draws.ts';
import type { Planning } from './planning.ts';
import type { MixSource, Plan, PlannedSlot, RunSource, SheetSource } from './types.ts';

export function checkSlots(planning: Planning, plan: Plan): void {
  for (const slot of plan.layouts.flatMap((layout) => layout.slots)) {
    for (const draw of drawsOf(plan, slot)) {
      const { source, most } = draw;
      if (source.kind === 'run') checkRun(planning, source, draw);
      if (source.kind === 'fixed' && !(draw.fillsSlot && most === source.entries.length)) {
        const message = `"${source.name}" is ${counted(source.entries.length, 'fixed card')}, and slot "${slot.name}" takes ${draw.fillsSlot ? most : 'a varying number'}`;
        throw planning.error(['sources', source.name], {
          code: 'bad-count',
          message,
          cure: 'Give it a slot of its own size',
        });
      }
      if (source.kind !== 'sheet' && source.kind !== 'cube') continue;
      const held = source.unique ? source.entries.length : sum(source.entries.map((entry) => entry.copies));
      if (held < most && (source.unique || source.kind === 'cube')) {
        const message = `slot "${slot.name}" takes ${counted(most, source.unique ? 'different card' : 'card')} from "${source.name}", which has ${held}`;
        const cure = `Add cards${source.unique && !planning.list.recipe ? ', allow duplicates (unique: false)' : ''} or lower the count`;
        throw planning.error(['sources', source.name], { code: 'too-few-cards', message, cure });
      }
      if (source.balance.length > 0) checkBalance(planning, plan, slot, { ...draw, source });
    }
  }
  for (const [index, { pack }] of mostDrawn(plan).entries()) {
    const source = plan.sources[index]!;
    if (source.kind === 'mix' && source.by === 'box') checkBoxMix(planning, plan, source, index);
    if (source.kind === 'cube' && !source.refill) checkFirstPack(planning, source, pack);
  }
}

/** A cube that can fill each of its slots may still be too small for all of them. */
function checkFirstPack(planning: Planning, cube: SheetSource, taken: number): void {
  const held = sum(cube.entries.map((entry) => entry.copies));
  if (held >= taken) return;
  throw planning.error(['sources', cube.name], {
    code: 'too-few-cards',
    message: `one pack takes ${counted(taken, 'card')} from "${cube.name}", which has ${held}`,
    cure: 'Add cards, lower the counts or let it refill',
  });
}

function checkRun(planning: Planning, run: RunSource, draw: Draw): void {
  const refuse = (key: string, message: string, cure: string) =>
    planning.error(['sources', run.name, key], {
      code: 'bad-run',
      message: `print run "${run.name}" ${message}`,
      cure,
    });
  const { entries, stripes, step } = run;
  if (step > 1 && (stripes || run.start === 'once' || !draw.fillsSlot)) {
    throw refuse(
      'step',
      'has a step, which suits only a plain run that starts anew for a whole slot',
      'Remove the step',
    );
  }
  if (Math.min(step, entries.length) > draw.most) {
    throw refuse(
      'step',
      `starts every ${step} cards and deals ${draw.most}, so some would never come`,
      'Lower the step',
    );
  }
  if (stripes && entries.length % stripes.columns !== 0) {
    throw refuse(
      'stripes',
      `has ${entries.length} cards, which don't fill rows of ${stripes.columns}`,
      'Check for a missing card',
    );
  }
  const rows = entries.length / (stripes?.columns ?? entries.length);
  if (stripes && (stripes.heights.length === 0 || stripes.heights.some((height) => height.rows > rows))) {
    throw refuse('stripes', `has ${counted(rows, 'row')}`, `Give stripes of 1 to ${rows} rows a weight`);
  }

  const { complete } = planning.recipe.sources[run.name] as { complete?: object };
  if (!complete) return;
  const [fits, printed] = [matcher(complete), new Set(entries.map((entry) => entry.card))];
  const omitted = planning.cards.filter((card, index) => fits(card) && !printed.has(index));
  if (omitted.length > 0) {
    const names = omitted.slice(0, 10).map((card) => `${card.id} ${card.name}`);
    throw refuse(
      'complete',
      `omits ${counted(omitted.length, 'card')}: ${names.join(', ')}`,
      'Add them to it',
    );
  }
}

/** Counts a box are exact only if every box asks the mix exactly that often. */
function checkBoxMix(planning: Planning, plan: Plan, mix: MixSource, index: number): void {
  const askedOf = (slot: PlannedSlot) => {
    const routes = slot.upgrades.map((_, position) => routesAt(slot, position));
    if (!routes.flat().some((route) => reachedFrom(plan, route.source).has(index))) return 0;
    if (routes.flat().some((route) => route.source !== index)) return Number.NaN;
    return mix.per === 'slot' ? 1 : slot.count;
  };
  const asked = new Set(plan.layouts.map((layout) => sum(layout.slots.map(askedOf))));
  const perBox = asked.size === 1 ? [...asked][0]! * plan.box : Number.NaN;
  const total = sum(mix.options.map((option) => option.weight));
  if (perBox === total) return;
  throw planning.error(['sources', mix.name, 'of'], {
    code: 'bad-mix',
    message: `the counts of "${mix.name}" come to ${total}, and a box of ${plan.box} draws from it ${Number.isNaN(perBox) ? 'a varying number of' : perBox} times`,
    cure: 'Make the two equal, or mix by belt',
  });
}
