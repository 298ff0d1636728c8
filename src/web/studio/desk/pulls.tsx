import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { Pulls } from '../../../protocol/operator.ts';
import { Button } from '../../ui/button.tsx';
import { SelectField } from '../../ui/fields.tsx';
import { Empty, Panel, Verdict } from '../../ui/layout.tsx';
import { percent, whole } from '../../ui/numbers.ts';
import { Chart } from '../common/chart.tsx';
import { DataTable } from '../common/data-table.tsx';
import { Status } from '../common/status.tsx';
import { useDesk, usePackTypes } from './api.tsx';

/** A desk that is looked at every day should cry wolf about once in three years. */
const ALARM = 0.001;

const tenths = (value: number) =>
  value.toLocaleString('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export function PullsTab() {
  const [type, setType] = useState('');
  const types = usePackTypes().value?.packs ?? [];
  const task = useDesk<Pulls>(`/pulls${type && `?type=${encodeURIComponent(type)}`}`);
  const pulls = task.value;
  const earlier = pulls?.earlier
    ? `Not counted: ${counted(pulls.earlier, 'pack')} opened under earlier odds.`
    : '';
  return (
    <>
      <div class="row fields">
        <SelectField
          label="Pack type"
          value={type}
          options={[['', 'All distance packs'], ...types.map(({ type, name }) => [type, name] as const)]}
          onChange={setType}
        />
        <Button onClick={task.retry}>Refresh</Button>
      </div>
      <Status task={task} doing="Counting the pulls" />
      {pulls?.packs === 0 && (
        <Empty
          icon="card-pick"
          title="No packs opened yet"
          text={`As players open packs, what they pull is set here beside the odds that they were shown. ${earlier}`}
        />
      )}
      {!!pulls?.packs && (
        <Panel title={`${counted(pulls.packs, 'pack')} against the stated odds`}>
          <p role="status">
            {pulls.pValue === null ? (
              'There are too few cards to tell yet.'
            ) : (
              <>
                <Verdict good={pulls.pValue >= ALARM}>
                  {pulls.pValue >= ALARM ? 'The pulls fit the odds.' : 'The pulls are off the odds.'}
                </Verdict>{' '}
                {pulls.pValue >= 0.5
                  ? 'They stray no further than true odds often do.'
                  : `True odds stray this far ${percent(pulls.pValue)} of the time at most.`}
              </>
            )}{' '}
            {earlier}
          </p>
          <div class="columns">
            <div>
              <PullsPlot groups={pulls.groups} />
              <p class="muted small">
                Bars are what the odds expect. Dots are what came, with their 95% intervals.
              </p>
            </div>
            <DataTable
              label="Observed pulls"
              rows={pulls.groups}
              pageSize={50}
              columns={[
                { title: 'Cards', cell: ({ label }) => label },
                { title: 'Observed', number: true, cell: ({ observed }) => whole(observed) },
                {
                  title: '95% interval',
                  number: true,
                  cell: ({ low, high }) => `${tenths(low)}–${tenths(high)}`,
                },
                { title: 'Expected', number: true, cell: ({ expected }) => tenths(expected) },
              ]}
            />
          </div>
        </Panel>
      )}
    </>
  );
}

function PullsPlot({ groups }: Pick<Pulls, 'groups'>) {
  return (
    <Chart
      label="Observed and expected cards in each group. The table has the same figures."
      height={34 * groups.length + 50}
      of={[groups]}
      options={({ barX, dot, ruleY }) => ({
        marginLeft: 116,
        marginTop: 4,
        marginBottom: 40,
        x: { label: 'Cards', grid: true },
        y: { domain: groups.map(({ label }) => label), label: null, tickSize: 0 },
        marks: [
          barX(groups, { x: 'expected', y: 'label', fill: 'var(--gold)' }),
          ruleY(groups, { x1: 'low', x2: 'high', y: 'label', strokeWidth: 2 }),
          dot(groups, { x: 'observed', y: 'label', r: 5, fill: 'var(--ink)' }),
        ],
      })}
    />
  );
}
