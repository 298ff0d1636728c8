import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { CardSetList } from '../../../protocol/card-store.ts';
import { request } from '../../client/http.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { SelectField } from '../../ui/fields.tsx';
import { TokenForm, token } from '../common/operator.tsx';
import { href, Link } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { sideName } from '../dice/player.ts';
import { Roster } from '../dice/roster.tsx';
import { EXAMPLE, WHOLE_SEASON } from '../dice/working-copy.ts';
import { run } from '../work/run.ts';
import { useResult, useTask } from '../work/use-task.ts';
import { SETS } from './api.ts';
import { storeChanges } from './save.tsx';
import { CardSheet, StoredSet } from './set.tsx';
import { selection } from './state.ts';

export function CardStore() {
  const task = useResult('sets', ({ signal }) => request<CardSetList>('GET', SETS, { signal }));
  const [isAsking, setAsking] = useState(false);
  const sets = task.value?.cardsets;
  if (!sets) return <Status task={task} doing="Asking the server" />;
  const set = sets.find(({ name }) => name === selection.value.set) ?? sets[0];
  return (
    <>
      <div class="title-bar">
        <div class="title-bar-text">
          <h2>{set?.name ?? 'The store is empty'}</h2>
          <p class="muted small">
            {set && `${counted(set.cards, 'card')} · `}
            The store never fits or alters a card: what is read back is what was sent.{' '}
            <a href="/api/dice/openapi.json">Its routes, in OpenAPI</a>
          </p>
        </div>
        {set && (
          <SelectField
            label="Card set"
            class="title-bar-choice"
            value={set.name}
            options={sets.map(({ name }) => name)}
            onChange={(set) => selection.update({ set })}
          />
        )}
        {!token.value && <Button onClick={() => setAsking(true)}>Unlock to make changes…</Button>}
      </div>
      <Status task={task} doing="Asking the server" />
      {set ? (
        <StoredSet key={set.name} name={set.name} onChange={task.retry} />
      ) : (
        <ExampleSet onStored={task.retry} />
      )}
      {isAsking && !token.value && (
        <Dialog title="Unlock the store" onClose={() => setAsking(false)}>
          <TokenForm />
        </Dialog>
      )}
    </>
  );
}

/** An empty store shows what a set would look like. */
function ExampleSet({ onStored }: { onStored(): void }) {
  const [selected, setSelected] = useState('0');
  const storing = useTask<void>();
  const task = useResult('example', async (control) => {
    const { players } = await run('dice.read', { files: EXAMPLE, ...WHOLE_SEASON }, control);
    const batch = { players, contract: 'standard', contracts: [] };
    return { batch, ...(await run('dice.build', batch, control)) };
  });
  if (!task.value) return <Status task={task} doing="Building an example" />;
  const { batch, cards } = task.value;
  const lines = cards.map(({ name, team, kind, side }, at) => ({
    key: String(at),
    keywords: '',
    name,
    details: [team, kind, sideName(side)].filter(Boolean).join(' · '),
  }));
  return (
    <>
      <div class="notice toolbar">
        <p class="prose">
          This made-up league shows what a card set looks like; it isn't stored. Save your own from the{' '}
          <Link to={href('dice')}>dice lab</Link>, or with <code>cardmill dice push</code>.
        </p>
        {token.value && (
          <Button
            kind="primary"
            onClick={() =>
              storing.start((control) =>
                storeChanges(
                  'example',
                  null,
                  { batch, contract: batch.contract, overrides: [] },
                  control,
                ).then(onStored),
              )
            }
          >
            Store this example
          </Button>
        )}
      </div>
      <Status task={storing} doing="Storing the example" />
      <div class="with-roster">
        <Roster lines={lines} selected={selected} onSelect={setSelected} />
        <CardSheet card={cards[Number(selected)]!} />
      </div>
    </>
  );
}
