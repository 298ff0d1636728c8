import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { CardSetList } from '../../../protocol/dice-store.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { request } from '../common/api.ts';
import { SelectField } from '../common/fields.tsx';
import { TokenForm } from '../common/operator.tsx';
import { Status } from '../common/status.tsx';
import { token } from '../common/token.ts';
import { useResult } from '../work/use-task.ts';
import { ExampleSet } from './example.tsx';
import { SETS } from './routes.ts';
import { StoredSet } from './set.tsx';
import { shelf } from './state.ts';

export function CardStore() {
  const task = useResult('sets', ({ signal }) => request<CardSetList>('GET', SETS, { signal }));
  const [isAsking, setAsking] = useState(false);
  const sets = task.value?.cardsets;
  if (!sets) return <Status task={task} doing="Asking the server" />;
  const set = sets.find(({ name }) => name === shelf.value.set) ?? sets[0];
  return (
    <>
      <div class="bench">
        <div class="bench-title">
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
            class="bench-choice"
            value={set.name}
            options={sets.map(({ name }) => name)}
            onChange={(set) => shelf.update({ set })}
          />
        )}
        {!token.value && <Button onClick={() => setAsking(true)}>Unlock to make changes…</Button>}
      </div>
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
