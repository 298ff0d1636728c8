import './desk.css';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { Overview } from '../../../protocol/operator.ts';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { copyText } from '../../ui/download.ts';
import { Panel } from '../../ui/layout.tsx';
import { TokenForm, token } from '../common/operator.tsx';
import { type PageTab, PageTabs } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { useTask } from '../work/use-task.ts';
import { deskRequest, useDesk } from './api.tsx';
import { AvailabilityTab } from './availability.tsx';
import { type IncidentsProps, IncidentsTab } from './incidents.tsx';
import { PackTypesTab } from './pack-types.tsx';
import { PullsTab } from './pulls.tsx';
import { RecordTab } from './record.tsx';

const TABS: PageTab<IncidentsProps>[] = [
  { id: 'incidents', label: 'Incidents', View: IncidentsTab },
  { id: 'availability', label: 'Availability', View: AvailabilityTab },
  { id: 'types', label: 'Pack types', View: PackTypesTab },
  { id: 'pulls', label: 'Pulls', View: PullsTab },
  { id: 'record', label: 'Record', View: RecordTab },
];

const REFRESH_MS = 30_000;

export function Desk() {
  if (token.value) return <OpenDesk />;
  return (
    <Panel title="The desk is locked" class="gate">
      <p>
        Whoever hosts this game can settle failed pack openings here, switch cards on and off, add pack types,
        and check pulls against the odds.
      </p>
      <TokenForm />
    </Panel>
  );
}

function OpenDesk() {
  const overview = useDesk<Overview>('');
  const replacing = useTask<void>();
  const [fresh, setFresh] = useState('');
  const [listedOpen, setListedOpen] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || overview.retry(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const onListed = (open: number) => {
    setListedOpen(open);
    overview.retry();
  };
  if (!overview.value) return <Status task={overview} doing="Asking the server" />;
  const { database, accounts, tokenFromEnvironment } = overview.value;
  // The count comes by a request of its own, which may be older than the incidents on screen.
  const openIncidents = Math.max(overview.value.openIncidents, listedOpen);
  const calm = overview.problems ? 'The server is not answering' : 'All is quiet';
  const lock = () => {
    token.value = '';
  };
  const replace = async () => {
    const text = 'The present token stops working at once, for every script and tab that has it.';
    if (!(await confirm({ title: 'Replace the token?', text, action: 'Replace it', danger: true }))) return;
    await replacing.write(async () => {
      const answer = await deskRequest<{ token: string }>('POST', '/token');
      token.value = answer.token;
      setFresh(answer.token);
    });
  };
  return (
    <>
      <div class="title-bar">
        <div class="title-bar-text">
          <h2>{openIncidents > 0 ? counted(openIncidents, 'open incident') : calm}</h2>
          <p class="muted small">
            {counted(accounts, 'account')} on {database === 'sqlite' ? 'SQLite' : 'PostgreSQL'} · changes take
            effect at once and outlast a restart
            {tokenFromEnvironment && ' · the token is set by CARDMILL_OPERATOR_TOKEN'}
          </p>
        </div>
        {!tokenFromEnvironment && <Button onClick={replace}>Replace the token…</Button>}
        <Button onClick={lock}>Lock</Button>
      </div>
      <Status task={replacing} doing="Replacing the token" />
      <PageTabs page="desk" label="Operator's desk" tabs={TABS} given={{ onListed }} />
      {fresh && (
        <Dialog title="The new token" onClose={() => setFresh('')}>
          <p>This tab has it already. Give it to whatever else used the old one.</p>
          <code class="notice">{fresh}</code>
          <div class="row actions">
            <Button kind="primary" onClick={() => copyText(fresh)}>
              Copy it
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
