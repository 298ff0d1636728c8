/** The Record tab: what operators have done, a sentence for each act. */
import { counted } from '../../../core/words.ts';
import type { AvailabilityChange, OperatorAct } from '../../../protocol/operator.ts';
import { Empty, Panel } from '../../ui/layout.tsx';
import { dateAndTime, sentence } from '../../ui/words.ts';
import { DataTable } from '../common/data-table.tsx';
import { Status } from '../common/status.tsx';
import { usePaged } from './api.tsx';

const MAX_RANGES_SHOWN = 8;

type Details = OperatorAct['details'];

const listed = (parts: unknown[]) => parts.filter(Boolean).join(', ');

function describeRange({ from, to, available }: AvailabilityChange): string {
  const cards = from === to ? `card ${from}` : `cards ${from} to ${to}`;
  if (available === null) return `gave ${cards} back to the game's files`;
  return available ? `made ${cards} available` : `withdrew ${cards}`;
}

function describeRanges(changes: AvailabilityChange[]): string {
  const more = changes.length - MAX_RANGES_SHOWN;
  const shown = changes.slice(0, MAX_RANGES_SHOWN).map(describeRange);
  return listed([...shown, more > 0 && `and changed ${counted(more, 'more range')}`]);
}

const SENTENCES: Record<string, (details: Details) => string> = {
  'availability.set': ({ changes }) => describeRanges(changes as AvailabilityChange[]),
  'availability.reset': () => "gave every card's availability back to the game's files",
  'pack-type.set': ({ type, name, near, price }) =>
    `set the pack type ${type}: ${listed([
      name && `named “${name}”`,
      near && `starting number ${near}`,
      price === null ? 'not sold' : price && `price ${price}`,
    ])}`,
  'pack-type.reset': ({ type }) =>
    type ? `reset or removed the pack type ${type}` : 'reset every pack type',
  grant: ({ account, type, count, cards, currency }) =>
    `gave account ${account} ${listed([
      type && `${counted(Number(count), 'pack')} of ${type}`,
      cards && counted(Number(cards), 'card'),
      currency && `${currency} in currency`,
    ])}`,
  'incident.retry': ({ reference, cards, failed, note }) =>
    `retried incident ${reference}, ` +
    (failed ? `which failed again: ${failed}` : `and the pack held ${listed(cards as string[])}`) +
    (note ? `, with the note “${note}”` : ''),
  'incident.grant': ({ reference, account, type }) =>
    `gave account ${account} a pack of ${type} in amends for incident ${reference}`,
  'incident.resolve': ({ reference, note }) =>
    `resolved incident ${reference}${note ? `, with the note “${note}”` : ''}`,
  restore: ({ accounts }) => `restored a backup of ${counted(Number(accounts), 'account')}`,
  copy: ({ accounts }) => `copied ${counted(Number(accounts), 'account')} here from another database`,
  'token.replace': () => "replaced the operator's token",
  'account.new-key': ({ account }) => `made a new recovery key for account ${account}`,
  'dice.rebuild': ({ set, cards }) => `rebuilt ${counted(Number(cards), 'card')} of the set “${set}”`,
  'dice.delete-set': ({ set, cards }) => `deleted the set “${set}” and its ${counted(Number(cards), 'card')}`,
};

/** For an act that has no sentence of its own: `accounts 12, set spring`. */
function plainly(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainly).join('; ');
  if (typeof value !== 'object' || value === null) return String(value ?? 'none');
  return listed(Object.entries(value).map(([name, field]) => `${name} ${plainly(field)}`));
}

function describe({ act, details }: OperatorAct): string {
  const text = SENTENCES[act]?.(details) ?? plainly(details);
  return text && sentence(text);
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
