/** The most packs in a row that can lack a card, where the way that a source is built sets a bound. */
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { routesAt } from '../plan/draws.ts';
import type { CardSource, MixSource, Plan } from '../plan/types.ts';

const MAX_DROUGHT = 2 ** 40;

/** For each card, by index; null where nothing bounds it. */
export function droughtsOf(plan: Plan): (number | null)[] {
  const droughts: (number | null)[] = plan.cards.map(() => null);
  const assured = assuredDraws(plan);
  for (const [index, source] of plan.sources.entries()) {
    if (source.kind === 'mix' || assured(index, MAX_DROUGHT) === 0) continue;
    const packsFor = new Map<number, number>();
    for (const [entry, { card }] of source.entries.entries()) {
      const cards = mostCardsBetween(source, entry);
      if (cards === undefined) break;
      if (!packsFor.has(cards))
        packsFor.set(
          cards,
          mostPacksWithin((packs) => assured(index, packs), cards),
        );
      droughts[card] = Math.min(droughts[card] ?? Number.POSITIVE_INFINITY, packsFor.get(cards)!);
    }
  }
  return droughts;
}

function mostCardsBetween(source: CardSource, entry: number): number | undefined {
  if (source.kind === 'fixed') return 0;
  if (source.kind === 'run')
    return source.start === 'once' && !source.stripes ? source.entries.length - 1 : undefined;
  if (source.kind !== 'belt') return undefined;
  // Its copies come as early as spacing allows in one boot, and as late as it allows in the next.
  const spread = (source.entries[entry]!.copies - 1) * (source.windows[entry]! + 1);
  return 2 * (source.proof.length - 1 - spread);
}

function mostPacksWithin(drawn: (packs: number) => number, cards: number): number {
  let [low, high] = [0, MAX_DROUGHT];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (drawn(middle) <= cards) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The fewest times that a source is drawn from in any so many consecutive packs. */
function assuredDraws(plan: Plan): (source: number, packs: number) => number {
  const perLayout = plan.layouts.map(({ slots }) => {
    const draws = plan.sources.map(() => 0);
    for (const slot of slots) {
      const sure = slot.upgrades.filter((_, at) =>
        routesAt(slot, at).every((route) => route.source === slot.source),
      );
      const source = plan.sources[slot.source]!;
      draws[slot.source]! +=
        source.kind === 'mix' && source.per === 'slot' ? Math.min(1, sure.length) : sure.length;
    }
    return draws;
  });
  const direct = plan.sources.map((_, source) => Math.min(...perLayout.map((draws) => draws[source]!)));

  const spaced = spacedPositions(plan);

  return (wanted, packs) => {
    const draws = direct.map((each) => each * packs);
    for (const { slot, upgrades } of spaced) {
      const assure = (index: number, times: number) => {
        const source = plan.sources[index]!;
        if (slot.count === 1 || source.kind !== 'mix' || source.per === 'card') draws[index]! += times;
      };
      let tries = packs;
      for (const { boot, source = slot.source } of upgrades) {
        const { hits, length } = boot!;
        assure(source, fewestChoices('belt', hits, length, tries));
        tries = fewestChoices('belt', length - hits, length, tries);
      }
      assure(slot.source, tries);
    }
    for (let index = plan.sources.length - 1; index > wanted; index--) {
      const mix = plan.sources[index]!;
      if (mix.kind !== 'mix') continue;
      const total = sum(mix.options.map((option) => option.weight));
      for (const { source, weight } of mix.options) {
        const option = plan.sources[source]!;
        // Several cards of one slot may share a single choice there, so they assure it of nothing.
        if (option.kind !== 'mix' || option.per === 'card')
          draws[source]! += fewestChoices(mix.by, weight, total, draws[index]!);
      }
    }
    return draws[wanted]!;
  };
}

/** The positions of every pack that another source can take over, but only through upgrades with belts of their own. */
function spacedPositions({ layouts }: Plan) {
  const slots = layouts.length === 1 ? layouts[0]!.slots : [];
  const positions = slots.flatMap((slot) => slot.upgrades.map((upgrades) => ({ slot, upgrades })));
  const uses = groupBy(
    positions.flatMap(({ upgrades }) => upgrades),
    (upgrade) => upgrade.name,
  );
  return positions.filter(
    ({ slot, upgrades }) =>
      upgrades.some(({ source = slot.source }) => source !== slot.source) &&
      upgrades.every(({ name, boot }) => boot && uses.get(name)!.length === 1),
  );
}

/** The fewest times that an option with `weight` of a `boot` is chosen in so many consecutive draws. */
function fewestChoices(by: MixSource['by'], weight: number, boot: number, draws: number): number {
  const others = boot - weight;
  if (others === 0) return draws;
  if (by === 'chance') return 0;
  // At worst a shuffled boot ends with all the others, and every later one begins with them.
  const rest = by === 'turn' ? draws : Math.max(0, draws - others);
  return Math.floor(rest / boot) * weight + Math.max(0, (rest % boot) - others);
}
