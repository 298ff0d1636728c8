import type { OperatorAct } from '../../../protocol/operator.ts';
import { DataTable } from '../common/data-table.tsx';
import { Empty, Panel } from '../common/layout.tsx';
import { Status } from '../common/status.tsx';
import { dateAndTime } from '../common/words.ts';
import { usePaged } from './api.tsx';

const LONGEST_DETAILS = 400;

function describe({ details }: OperatorAct): string {
  const text = Object.entries(details)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(' · ');
  return text.length > LONGEST_DETAILS ? `${text.slice(0, LONGEST_DETAILS)}…` : text;
}

export function RecordTab() {
  const { task, pager } = usePaged<{ acts: OperatorAct[]; next: string | null }>('/acts');
  if (task.value?.acts.length === 0) {
    return (
      <Empty
        icon="scroll-unfurled"
        title="Nothing on record"
        text="Every grant, change and remedy that an operator makes is listed here, whether it came from this desk, a script or the command line."
      />
    );
  }
  return (
    <Panel title="What operators have done">
      <Status task={task} doing="Asking the server" />
      <DataTable
        label="Operators' acts"
        rows={task.value?.acts ?? []}
        columns={[
          { title: 'When', cell: ({ at }) => dateAndTime(at) },
          { title: 'Act', cell: ({ act }) => act },
          { title: 'By', cell: ({ via }) => via },
          { title: 'Details', cell: (act) => <span class="act-details small">{describe(act)}</span> },
        ]}
      />
      {pager}
    </Panel>
  );
}
