import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { Incident, Retried } from '../../../protocol/operator.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Form, Segments, SelectField, TextField } from '../../ui/fields.tsx';
import { Empty, Facts, Panel, Verdict } from '../../ui/layout.tsx';
import { dateAndTime } from '../../ui/words.ts';
import { DataTable } from '../common/data-table.tsx';
import { Status } from '../common/status.tsx';
import { useTask } from '../work/use-task.ts';
import { deskRequest, usePackTypes, usePaged } from './api.tsx';

const pathOf = (reference: string) => `/incidents/${encodeURIComponent(reference)}`;

/** Notes that are typed but not yet sent, by reference. They outlast their dialog. */
const unsentNotes = signal<Record<string, string>>({});

export interface IncidentsProps {
  /** Called with the number of open incidents on screen, whenever they have been fetched. */
  onListed(open: number): void;
}

export function IncidentsTab({ onListed }: IncidentsProps) {
  const [status, setStatus] = useState<'open' | 'resolved' | 'all'>('open');
  const [shown, setShown] = useState<Incident>();
  const [reference, setReference] = useState('');
  const finding = useTask<void>();
  const { task, pager } = usePaged<{ incidents: Incident[]; next: string | null }>('/incidents', { status });
  const incidents = task.value?.incidents;
  const refresh = task.retry;
  useEffect(() => {
    const isOpen = (incident?: Incident) => incident?.status === 'open';
    onListed(incidents?.filter(isOpen).length || Number(isOpen(shown)));
  }, [incidents, shown]);
  useEffect(() => () => onListed(0), []);
  const find = () =>
    finding.start(async () =>
      setShown((await deskRequest<{ incident: Incident }>('GET', pathOf(reference.trim()))).incident),
    );
  return (
    <>
      <div class="toolbar">
        <div class="row">
          <Segments
            label="Status"
            value={status}
            options={[
              ['open', 'Open'],
              ['resolved', 'Resolved'],
              ['all', 'All'],
            ]}
            onChange={setStatus}
          />
          <Button size="compact" onClick={refresh}>
            Refresh
          </Button>
        </div>
        <Form class="row" onSubmit={find}>
          <TextField
            label="Reference"
            bare
            class="inline"
            required
            placeholder="A player's reference"
            value={reference}
            onInput={setReference}
          />
          <Button type="submit" size="compact">
            Look up
          </Button>
        </Form>
      </div>
      <Status task={task} doing="Asking the server" />
      <Status task={finding} doing="Asking the server" />
      {incidents?.length === 0 && (
        <Empty
          icon="cardboard-box"
          title={status === 'all' ? 'No incidents' : `No ${status} incidents`}
          text="When a pack fails to open, its player keeps it and is given a reference. It shows here, to retry, to make amends for, or to resolve."
        />
      )}
      {!!incidents?.length && (
        <Panel title="Failed openings">
          <DataTable
            label="Incidents"
            rows={incidents}
            columns={[
              {
                title: 'Reference',
                cell: (incident) => (
                  <button type="button" class="link clip" onClick={() => setShown(incident)}>
                    {incident.reference}
                  </button>
                ),
              },
              {
                title: 'Status',
                cell: ({ status }) => <Verdict good={status === 'resolved'}>{status}</Verdict>,
              },
              { title: 'When', cell: ({ at }) => dateAndTime(at) },
              { title: 'Pack', cell: ({ pack }) => pack.name },
              { title: 'Enemy', cell: ({ enemy }) => enemy ?? '–' },
              { title: 'Error', cell: ({ error }) => <span class="clip error-line">{error.message}</span> },
            ]}
          />
          {pager}
        </Panel>
      )}
      {shown && (
        <IncidentDialog
          incident={shown}
          onClose={() => setShown(undefined)}
          onChange={(incident) => {
            setShown((open) => open && incident);
            refresh();
          }}
        />
      )}
    </>
  );
}

interface Props {
  incident: Incident;
  onChange(incident: Incident): void;
  onClose(): void;
}

function IncidentDialog({ incident, onChange, onClose }: Props) {
  const {
    reference,
    at,
    attempts,
    lastAt,
    account,
    addressHash,
    pack,
    enemy,
    error,
    status,
    resolvedAt,
    note,
    granted,
  } = incident;
  const [amends, setAmends] = useState('');
  const newNote = unsentNotes.value[reference] ?? '';
  const setNote = (text: string) => {
    unsentNotes.value = { ...unsentNotes.value, [reference]: text };
  };
  const withNote = newNote.trim() ? { note: newNote.trim() } : {};
  const types = usePackTypes().value?.packs ?? [];
  const task = useTask<{ good: boolean; text: string }>();
  const post =
    <Answer extends { incident: Incident }>(
      step: string,
      body: object,
      say: (answer: Answer) => string | false,
    ) =>
    () =>
      task.running ||
      task.write(async () => {
        const answer = await deskRequest<Answer>('POST', `${pathOf(reference)}/${step}`, body);
        onChange(answer.incident);
        return { good: !!say(answer), text: say(answer) || 'It failed again, with the error above.' };
      });
  return (
    <Dialog title={`Incident ${reference}`} wide onClose={onClose}>
      <Facts
        facts={[
          ['Status', resolvedAt ? `resolved, ${dateAndTime(resolvedAt)}` : status],
          [
            'Failed',
            `${dateAndTime(at)}${attempts > 1 ? `; ${counted(attempts, 'time')}, last ${dateAndTime(lastAt)}` : ''}`,
          ],
          ['Error', `${error.message} (${error.code})`],
          [
            'Pack',
            `${pack.name}${pack.near ? `, near ${pack.near}` : ''}, from a ${pack.source} (${pack.id})`,
          ],
          ['Enemy defeated', enemy],
          ['Account', account ?? 'deleted'],
          ['Hashed address', addressHash],
          ['Granted in amends', granted],
          ['Note', note],
        ]}
      />
      {error.stack && (
        <details>
          <summary>Stack trace</summary>
          <pre class="stack-trace">{error.stack}</pre>
        </details>
      )}
      <div class="remedies">
        {status === 'open' && account && (
          <>
            <p>
              Once the cause is mended, open the same pack for the player. That resolves the incident, with
              your note.
            </p>
            <Button
              kind="primary"
              onClick={post<Retried>(
                'retry',
                withNote,
                ({ cards }) => !!cards && `It opened, and the player has ${cards.join(', ')}.`,
              )}
            >
              Retry
            </Button>
          </>
        )}
        {!granted && account && (
          <>
            <SelectField
              label="A further pack, in amends"
              value={amends}
              options={[
                ['', 'One like the pack that failed'],
                ...types.map(({ type, name }) => [type, name] as const),
              ]}
              onChange={setAmends}
            />
            <Button onClick={post('grant', amends ? { pack: amends } : {}, () => 'The pack is granted.')}>
              Grant
            </Button>
          </>
        )}
        {status === 'open' && (
          <>
            <TextField label="Note" value={newNote} maxLength={1000} onInput={setNote} />
            <Button onClick={post('resolve', withNote, () => 'The incident is resolved.')}>Resolve</Button>
          </>
        )}
      </div>
      <Status task={task} doing="Asking the server" inline />
      <p role="status">
        {task.value && !task.running && <Verdict good={task.value.good}>{task.value.text}</Verdict>}
      </p>
    </Dialog>
  );
}
