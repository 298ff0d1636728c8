import { counted } from '../../core/words.ts';
import { auditFile, auditOnAllCores } from '../../node/audit.ts';

import { loadPlan, type PlanFiles } from '../../node/pack-plan.ts';
import type { AuditReport } from '../../packs/audit/audit.ts';
import type { Frequencies, FrequencyTest } from '../../packs/audit/frequencies.ts';
import type { Check } from '../../packs/audit/tally.ts';
import type { Plan } from '../../packs/plan/types.ts';
import { printable, seedOrChoose, warn, writeLines } from '../output.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';

type Options = PlanFiles & {
  count: number;
  runLength?: number;
  seed?: string;
  from?: string;
  unordered?: boolean;
  format: 'table' | 'json';
};

const MAX_FAILURES_SHOWN = 15;

export async function runAudit(list: string, options: Options): Promise<void> {
  const plan = await loadPlan(list, options);
  warn(plan.warnings);
  const { from: file, unordered } = options;
  const report = file ? await auditFile(plan, file, unordered) : await dealAndAudit(plan, options);
  if (!report.passed) process.exitCode = 1;
  await writeLines(options.format === 'json' ? [JSON.stringify(report)] : reportLines(report).map(printable));
}

async function dealAndAudit(plan: Plan, { count, runLength, seed }: Options): Promise<AuditReport> {
  const options = { packs: count, runLength, seed: seedOrChoose(seed) };
  const progress = startProgress('Auditing', count);
  return auditOnAllCores(plan, options, progress.advance).finally(progress.stop);
}

function figure(value: number, digits = 0): string {
  return value.toLocaleString('en', { maximumFractionDigits: digits });
}

function reportLines({ recipe, packs, runs, checks, frequencies, unchecked, passed }: AuditReport): string[] {
  const broken = checks.filter(({ breaches }) => breaches > 0);
  const result = ({ checked, breaches }: Check) =>
    breaches ? `BROKEN ${counted(breaches, 'time')}` : checked ? 'kept' : 'not checked';
  const rows = checks.map((check) => [check.subject, check.promise, figure(check.checked), result(check)]);
  const verdict = `${counted(broken.length, 'promise')} broken, ${counted(frequencies.failures.length, 'frequency', 'frequencies')} off`;
  const sections = [
    [`${counted(packs, 'pack')} in ${counted(runs, 'run')}, against ${recipe}`],
    tableLines(['Of', 'Promise', 'Checked', 'Result'], rows),
    broken.flatMap(({ subject, kind, examples }) =>
      examples.map(
        ({ run, pack, line, message }) =>
          `Run ${run}, pack ${pack}${line ? ` (line ${line})` : ''}: ${kind} of ${subject}: ${message}.`,
      ),
    ),
    frequencyLines(frequencies),
    unchecked.map((note) => `Not checked: ${note}.`),
    [passed ? 'Passed.' : `Failed: ${verdict}.`],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, at) => (at ? ['', ...lines] : lines));
}

function frequencyLines({
  tested,
  falseAlarm,
  threshold,
  failures,
  worst,
  detectable,
}: Frequencies): string[] {
  const chance = (pValue: number) =>
    pValue < 1e-300 ? '< 1e-300' : pValue < 0.001 ? pValue.toExponential(1) : pValue.toFixed(3);
  const row = ({ subject, observed, expected, pValue }: FrequencyTest) => [
    subject,
    figure(observed),
    figure(expected, 1),
    chance(pValue),
  ];
  const shown = failures.length > 0 ? failures.slice(0, MAX_FAILURES_SHOWN) : worst ? [worst] : [];
  return [
    `${counted(tested, 'frequency', 'frequencies')} tested against the odds. Each fails at a chance below ${chance(threshold)}, so true packs fail 1 audit in ${figure(1 / falseAlarm)} at most.`,
    ...(detectable === null
      ? []
      : [`An error of ${figure(100 * detectable, 1)}% in a typical card's rate would show.`]),
    '',
    ...tableLines(
      [failures.length > 0 ? 'Off the odds' : 'Furthest from the odds', 'Seen', 'Expected', 'Chance'],
      shown.map(row),
    ),
    ...(failures.length > shown.length ? [`And ${figure(failures.length - shown.length)} more.`] : []),
  ];
}
