import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { CardSet, CardSetList, Imported } from '../../../protocol/card-store.ts';
import { request } from '../../client/http.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { operatorRequest, TokenForm, token } from '../common/operator.tsx';
import { go, href } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { type Batch, playerId } from '../dice/player.ts';
import { type JobControl, run } from '../work/run.ts';
import { useResult, useTask } from '../work/use-task.ts';
import { contractPath, SETS, setPath } from './api.ts';
import { selection } from './state.ts';

/** Builds the cards here, and stores them with the contracts and overrides that a rebuild would need. */
export async function storeBatch(set: string, batch: Batch, control: JobControl): Promise<void> {
  const { signal } = control;
  const body = await run('dice.cardsFile', batch, control);
  const overrides = new Map(
    batch.players.flatMap(({ record }) =>
      record.contract ? [[playerId(record), record.contract] as const] : [],
    ),
  );
  const used = new Set([batch.contract, ...overrides.values()]);
  for (const contract of batch.contracts.filter(({ name }) => used.has(name))) {
    await operatorRequest('PUT', contractPath(contract.name), { body: contract, signal });
  }
  const { added, replaced, unchanged } = await operatorRequest<Imported>('POST', setPath(set, 'import'), {
    body,
    signal,
  });
  await operatorRequest('PUT', setPath(set), { body: { contract: batch.contract } });
  // A leftover override would make the next rebuild undo what was just saved.
  const saved = new Set(batch.players.map(({ record }) => playerId(record)));
  for (const { player } of (await request<CardSet>('GET', setPath(set))).overrides) {
    if (saved.has(player) && !overrides.has(player))
      await operatorRequest('DELETE', setPath(set, 'overrides', player));
  }
  for (const [player, contract] of overrides)
    await operatorRequest('PUT', setPath(set, 'overrides', player), { body: { contract } });
  toast(
    `${counted(added, 'card')} added, ${whole(replaced)} replaced, ${whole(unchanged)} unchanged.`,
    'good',
  );
  selection.update({ set });
}

export function SaveDialog({
  batch,
  suggested,
  onClose,
}: {
  batch: Batch;
  suggested: string;
  onClose(): void;
}) {
  const [name, setName] = useState(suggested);
  const sets = useResult('sets', ({ signal }) => request<CardSetList>('GET', SETS, { signal }));
  const task = useTask<void>();
  const existing = sets.value?.cardsets.find((set) => set.name === name.trim());
  const save = () =>
    task.start(async (control) => {
      await storeBatch(name.trim(), batch, control);
      go(href('store'));
    });
  return (
    <Dialog title="Save to the card store" onClose={onClose}>
      <p>
        {counted(batch.players.length, 'card')} will be built here and stored exactly as built. Anyone who can
        reach this server can read them.
      </p>
      {token.value ? (
        <Form class="stack" onSubmit={save}>
          <TextField label="Card set" value={name} maxLength={100} required onInput={setName} />
          {existing && (
            <p class="notice small" role="status">
              This set has {counted(existing.cards, 'card')} already. Those of the same players will be
              replaced, overrides and all, and its default contract becomes {batch.contract}.
            </p>
          )}
          <Status task={task} doing="Building and storing" inline />
          <div class="row actions">
            <Button type="submit" kind="primary" disabled={task.running}>
              Store the cards
            </Button>
          </div>
        </Form>
      ) : (
        <TokenForm />
      )}
    </Dialog>
  );
}
