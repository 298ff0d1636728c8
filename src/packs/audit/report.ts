import { sum } from '../../core/stats.ts';
import { packOdds } from '../odds/odds.ts';
import type { Odds } from '../odds/types.ts';
import type { Plan } from '../plan/types.ts';
import { type Frequencies, isClear, testFrequencies } from './frequencies.ts';
import type { Check, Tally } from './tally.ts';

export interface AuditReport {
  version: 1;
  recipe: string;
  /** No promise was broken and no frequency failed. See `unchecked` for what that leaves open. */
  passed: boolean;
  packs: number;
  runs: number;
  checks: Check[];
  frequencies: Frequencies;
  /** What these packs could not show, and why. */
  unchecked: string[];
}

export function auditReport(plan: Plan, tally: Tally, odds: Odds = packOdds(plan)): AuditReport {
  const { packs, runs, checks } = tally;
  const frequencies = testFrequencies(plan, oddsOfRounds(plan, tally.rounds) ?? odds, tally);
  const passed = frequencies.failures.length === 0 && checks.every(({ breaches }) => breaches === 0);
  return {
    version: 1,
    recipe: plan.name,
    passed,
    packs,
    runs,
    checks,
    frequencies,
    unchecked: listUnchecked(tally, frequencies),
  };
}

/** The odds count every round alike, which a run that stops part of the way through them does not. */
function oddsOfRounds(plan: Plan, packsByRound: number[]): Odds | undefined {
  if (packsByRound.every((packs) => packs === packsByRound[0])) return undefined;
  const packs = sum(packsByRound);
  const weights = plan.layouts.map((_, layout) =>
    Math.round(
      2 ** 40 *
        sum(plan.rounds.map((round, at) => ((packsByRound[at]! / packs) * round[layout]!) / sum(round))),
    ),
  );
  return packOdds({ ...plan, rounds: [weights] });
}

function listUnchecked(tally: Tally, { detectable }: Frequencies): string[] {
  const idle = tally.checks.filter(({ checked }) => checked === 0);
  const kinds = [...new Set(idle.map(({ kind }) => kind))];
  const unclear = tally.occurrences
    .filter((occurrence) => !isClear(occurrence))
    .map(({ subject }) => subject);
  const ofKind = (kind: string) => [
    ...new Set(idle.filter((check) => check.kind === kind).map(({ subject }) => subject)),
  ];
  const notes = [
    !tally.ordered && kinds.length > 0 && `${kinds.join(', ')}: the cards are not in the order dealt`,
    ...(tally.ordered ? kinds : []).map(
      (kind) => `${kind} of ${ofKind(kind).join(', ')}: too few of its cards were seen in a row`,
    ),
    tally.gaps > 0 && `what lies across ${tally.gaps} gaps in the pack numbers`,
    tally.unknownSources > 0 &&
      `belts around ${tally.unknownSources} cards that more than one source could have dealt`,
    tally.unknownVariants > 0 && `the rates of variants: ${tally.unknownVariants} cards have none given`,
    unclear.length > 0 && `the rates of ${unclear.join(', ')}: the packs don't show when they came up`,
    detectable === null && "a typical card's rate: there are too few packs",
  ];
  return notes.filter((note) => note !== false);
}
