import type { Odds } from '../odds/types.ts';
import type { Plan } from '../plan/types.ts';
import { cellsOf, newCounts, watchCounts } from './cells.ts';
import { explainMisfit, readPack } from './contents.ts';
import { watchMixes } from './mixes.ts';
import { roundOf, watchOccurrences } from './occurrences.ts';
import { watchColours, watchDroughts, watchRepeats } from './pack-rules.ts';
import { Places } from './places.ts';
import { watchPrintRuns } from './print-runs.ts';
import { watchStreams } from './streams.ts';
import { newCheck, recordBreach, type SeenPack, type Tally } from './tally.ts';

export interface Checker {
  add(pack: SeenPack): void;
  finish(): Tally;
}

/**
 * Checks packs against every promise of a plan. It reads only the plan's data and the packs, and shares no code
 * with what dealt them. The packs of a run must come together. Without `ordered`, neither the cards of a pack
 * nor the packs of a run are taken to be in the order dealt.
 */
export function createChecker(plan: Plan, odds: Odds, ordered = true): Checker {
  const places = new Places(plan);
  const cells = cellsOf(plan);
  const tally: Tally = {
    packs: 0,
    runs: 0,
    runLengthSquares: 0,
    rounds: plan.rounds.map(() => 0),
    unknownVariants: 0,
    unknownSources: 0,
    gaps: 0,
    ordered,
    checks: [],
    occurrences: [],
    counts: newCounts(cells),
  };
  const { checks } = tally;
  const contents = newCheck(checks, 'contents', 'pack', 'the right cards in the right slots');
  const droughts = new Map(odds.cards.map(({ id, drought }) => [id, drought]));
  const watchers = [
    ...watchRepeats(plan, places, checks),
    ...watchColours(plan, places, checks),
    ...watchDroughts(
      plan,
      plan.cards.map(({ id }) => droughts.get(id) ?? null),
      checks,
    ),
    watchStreams(plan, tally),
    watchMixes(plan, places, checks),
    ...watchPrintRuns(plan, places, checks),
    ...watchOccurrences(plan, places, tally.occurrences),
    watchCounts(cells, tally),
  ];
  const restart = (newRun: boolean) => {
    for (const watcher of watchers) watcher.restart?.(newRun);
  };
  const allowedByRound = plan.rounds.map((weights) =>
    weights.flatMap((weight, layout) => (weight > 0 ? [layout] : [])),
  );

  let last: SeenPack | undefined;
  const add = (seen: SeenPack) => {
    if (seen.run !== last?.run || seen.pack <= last.pack) restart(true);
    else if (!ordered || seen.pack !== last.pack + 1) {
      if (ordered) tally.gaps++;
      restart(false);
    }
    last = seen;
    const round = roundOf(plan, seen.pack);
    const allowed = allowedByRound[round]!;
    const pack = readPack(places, seen, allowed, ordered);
    tally.packs++;
    tally.rounds[round]!++;
    contents.checked++;
    if (pack.layouts.length === 0)
      recordBreach(contents, seen, explainMisfit(plan, places, pack, allowed, ordered));
    for (const watcher of watchers) watcher.see(pack);
  };
  const finish = () => {
    restart(true);
    return tally;
  };
  return { add, finish };
}

export function tallyPacks(plan: Plan, odds: Odds, packs: Iterable<SeenPack>): Tally {
  const checker = createChecker(plan, odds);
  for (const pack of packs) checker.add(pack);
  return checker.finish();
}
