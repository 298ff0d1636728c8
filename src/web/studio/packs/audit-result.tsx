/** An audit's report on screen. */

import { sum } from '../../../core/stats.ts';
import { counted } from '../../../core/words.ts';
import type { AuditReport } from '../../../packs/audit/audit.ts';
import type { Frequencies, FrequencyTest } from '../../../packs/audit/frequencies.ts';
import type { Check, CheckKind } from '../../../packs/audit/tally.ts';
import { figure } from '../../../packs/odds/report.ts';
import { Meter, Panel, Verdict } from '../../ui/layout.tsx';
import { percent, whole } from '../../ui/numbers.ts';
import { Chart, downsample } from '../common/chart.tsx';
import { type Column, DataTable } from '../common/data-table.tsx';

export interface Comparison {
  dealt: AuditReport;
  /** The same recipe, plainly shuffled. Absent for packs from a file. */
  plain?: AuditReport;
  /** Packs from a file failed, but pass once their order is ignored. */
  passesUnordered?: boolean;
}

const HEADLINES: [CheckKind, string][] = [
  ['colours', 'Packs short of a colour'],
  ['repeats', 'Packs with a duplicate'],
  ['spacing', 'Cards that recur too soon'],
];

/** Of all the checks of a kind; undefined where there were none. */
function breachShare(checks: readonly Check[], kind: CheckKind): number | undefined {
  const total = (field: 'checked' | 'breaches') =>
    sum(checks.filter((check) => check.kind === kind).map((check) => check[field]));
  return total('checked') > 0 ? total('breaches') / total('checked') : undefined;
}

function Outcome({ check }: { check: Check | undefined }) {
  if (!check?.checked) return <span class="muted">not checked</span>;
  const { breaches, checked } = check;
  return (
    <Verdict good={breaches === 0}>
      {breaches === 0 ? 'kept' : `broken ${counted(breaches, 'time')} (${percent(breaches / checked)})`}
    </Verdict>
  );
}

export function AuditResult({ dealt, plain, from }: Comparison & { from: string | undefined }) {
  const { passed, packs, runs, checks, frequencies, unchecked } = dealt;
  const broken = checks.filter(({ breaches }) => breaches > 0);
  const rows = checks
    .map((check, at) => ({ check, shuffled: plain?.checks[at] }))
    .sort(
      (one, other) =>
        other.check.breaches - one.check.breaches ||
        (other.shuffled?.breaches ?? 0) - (one.shuffled?.breaches ?? 0),
    );
  const columns: Column<(typeof rows)[number]>[] = [
    { title: 'Of', cell: ({ check }) => check.subject, sortBy: ({ check }) => check.subject },
    { title: 'Promise', cell: ({ check }) => check.promise },
    { title: from ? 'These packs' : 'This recipe', cell: ({ check }) => <Outcome check={check} /> },
  ];
  if (plain) columns.push({ title: 'Plain shuffle', cell: ({ shuffled }) => <Outcome check={shuffled} /> });
  columns.push({ title: 'Checked', number: true, cell: ({ check }) => whole(check.checked) });
  const headlines = HEADLINES.flatMap(([kind, title]) => {
    const shares = [breachShare(checks, kind), plain && breachShare(plain.checks, kind)];
    return shares.includes(undefined) ? [] : { title, shares: shares as number[] };
  });

  return (
    <>
      <div class="row audit-verdict" role="status">
        <h2>
          <Verdict good={passed}>{passed ? 'Passed' : 'Failed'}</Verdict>
        </h2>
        <p class="grow prose">
          {counted(packs, 'pack')}{' '}
          {from ? `from ${from}` : `that the lab dealt, in ${counted(runs, 'fresh run')}`}:{' '}
          {whole(broken.length)} of {counted(checks.length, 'promise')} broken, and{' '}
          {whole(frequencies.failures.length)} of {counted(frequencies.tested, 'rate')} off the odds.
        </p>
      </div>
      {headlines.length > 0 && (
        <div class="columns" style={{ '--column': '280px' }}>
          {headlines.map(({ title, shares }) => (
            <Panel key={title} title={title}>
              <dl class="versus">
                {shares.map((share, at) => (
                  <div key={at}>
                    <dt>{at === 0 ? 'This recipe' : 'Plain shuffle'}</dt>
                    <dd>
                      <Meter share={share} paint="var(--red)" />
                      <b>{percent(share)}</b>
                    </dd>
                  </div>
                ))}
              </dl>
            </Panel>
          ))}
        </div>
      )}
      <Panel
        title="Promises"
        aside={
          plain && (
            <p class="muted small">
              The plain shuffle deals the same cards and slots, with no spacing, coverage or balance.
            </p>
          )
        }
      >
        <DataTable label="Promises checked" rows={rows} columns={columns} pageSize={10} />
        <ul class="stack small prose">
          {broken.flatMap(({ subject, examples }) =>
            examples.slice(0, 2).map(({ run, pack, line, message }, at) => (
              <li key={`${subject} ${at}`}>
                <b>
                  Run {run}, pack {pack}
                  {line && ` (line ${line})`}:
                </b>{' '}
                {subject}: {message}.
              </li>
            )),
          )}
          {unchecked.map((note) => (
            <li key={note} class="muted">
              Not checked: {note}.
            </li>
          ))}
        </ul>
      </Panel>
      <Rates frequencies={frequencies} />
    </>
  );
}

function Rates({ frequencies }: { frequencies: Frequencies }) {
  const { cards, failures, worst, detectable, falseAlarm } = frequencies;
  const columns: Column<FrequencyTest>[] = [
    {
      title: failures.length > 0 ? 'Off the odds' : 'Furthest from the odds',
      cell: ({ subject }) => subject,
    },
    { title: 'Seen', number: true, cell: ({ observed }) => whole(observed) },
    { title: 'Expected', number: true, cell: ({ expected }) => figure(expected) },
    { title: 'Chance of that', number: true, cell: ({ pValue }) => figure(pValue) },
  ];
  return (
    <Panel
      title="Seen against the odds"
      aside={<p class="muted small">Each dot is a card. On the line, it came exactly as often as stated.</p>}
    >
      <Chart
        label="Each card's count as a share of what the odds state, commonest first."
        height={260}
        of={[frequencies]}
        options={({ dot, pointer, ruleY, tip }) => {
          const seen = cards
            .filter(({ expected }) => expected >= 1)
            .sort((one, other) => other.expected - one.expected);
          const points = downsample(
            seen.map((card, at) => ({ ...card, rank: at + 1, off: card.observed / card.expected - 1 })),
          );
          const reach = Math.max(0.05, ...points.map(({ off }) => Math.abs(off))) * 1.1;
          const place = { x: 'rank', y: 'off' };
          return {
            marginLeft: 52,
            marginTop: 28,
            marginBottom: 42,
            x: { label: 'Cards, from the commonest to the rarest', inset: 8 },
            y: {
              domain: [-Math.min(1.05, reach), reach],
              label: 'More or fewer than expected',
              tickFormat: '+%',
              grid: true,
            },
            marks: [
              ruleY([0]),
              dot(points, { ...place, r: 3.5, fill: 'var(--blue)', fillOpacity: 0.55 }),
              tip(
                points,
                pointer({
                  ...place,
                  title: ({ subject, observed, expected }) =>
                    `${subject}\n${whole(observed)} seen, ${figure(expected)} expected`,
                }),
              ),
            ],
          };
        }}
      />
      <DataTable
        label="Rates tested"
        rows={failures.length > 0 ? failures : worst ? [worst] : []}
        columns={columns}
        pageSize={10}
      />
      <p class="muted small">
        The tests allow for how many there are, so true packs fail 1 audit in {whole(1 / falseAlarm)} at most.
        {detectable !== null && ` An error of ${percent(detectable)} in a typical card's rate would show.`}
      </p>
    </Panel>
  );
}
