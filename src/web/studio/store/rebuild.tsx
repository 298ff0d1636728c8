import { counted } from '../../../core/words.ts';
import type { CardChange, Rebuild } from '../../../protocol/card-store.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Figures } from '../../ui/layout.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { type Column, DataTable } from '../common/data-table.tsx';
import { operatorRequest } from '../common/operator.tsx';
import { Status, Warnings } from '../common/status.tsx';
import { sideName } from '../dice/player.ts';
import { useResult, useTask } from '../work/use-task.ts';
import { setPath } from './api.ts';

const COLUMNS: Column<CardChange>[] = [
  {
    title: 'Card',
    sortBy: ({ name }) => name,
    cell: ({ name, side }) => [name, sideName(side)].filter(Boolean).join(', '),
  },
  {
    title: 'Contract',
    sortBy: ({ to }) => to,
    cell: ({ from, to }) => (from === to ? to : `${from} → ${to}`),
  },
  {
    title: 'Cells that change',
    number: true,
    sortBy: ({ cells }) => cells,
    cell: ({ cells }) => `${cells} of 33`,
  },
  {
    title: 'Fitted chances',
    sortBy: ({ fitted }) => fitted.length,
    cell: ({ fitted }) =>
      fitted.map(({ outcome, from, to }) => `${outcome} ${from} → ${to}`).join(', ') || 'the same',
  },
];

/** Shows what a rebuild would change, and then does exactly that. */
export function RebuildDialog({
  set,
  onClose,
  onRebuilt,
}: {
  set: string;
  onClose(): void;
  onRebuilt(): void;
}) {
  const path = setPath(set, 'rebuild');
  const preview = useResult(path, ({ signal }) => operatorRequest<Rebuild>('GET', path, { signal }));
  const applying = useTask<void>();
  const shown = preview.running ? undefined : preview.value;
  const apply = (plan: string) =>
    applying.write(async () => {
      const done = await operatorRequest<Rebuild>('POST', path, { body: { plan } }).catch((error) => {
        // The set may have changed since it was shown.
        preview.retry();
        throw error;
      });
      toast(`${counted(done.changes.length, 'card')} rebuilt.`, 'good');
      onRebuilt();
      onClose();
    });
  return (
    <Dialog title={`Rebuild ${set}`} wide onClose={onClose}>
      <p>
        A rebuild fits each card again from its raw chances, under its player's contract or the set's. Nothing
        changes until you agree.
      </p>
      <Status task={preview} doing="Working out what would change" inline />
      {shown && (
        <>
          <Figures
            figures={[
              [whole(shown.changes.length), 'would change'],
              [
                whole(shown.changes.filter(({ fitted }) => fitted.length > 0).length),
                'would roll different totals',
              ],
              [whole(shown.unchanged), 'stay as they are'],
              shown.skipped.length > 0 && [whole(shown.skipped.length), "can't be rebuilt"],
            ]}
          />
          {shown.changes.length > 0 && (
            <DataTable label="What would change" rows={shown.changes} columns={COLUMNS} pageSize={8} />
          )}
          <Warnings
            warnings={shown.skipped.map(({ name, reason }) => ({
              code: 'skipped',
              file: name,
              message: reason,
            }))}
          />
        </>
      )}
      <Status task={applying} doing="Rebuilding" inline />
      <div class="row actions">
        <Button onClick={onClose}>Close</Button>
        {shown && shown.changes.length > 0 && (
          <Button kind="primary" onClick={() => apply(shown.plan)}>
            Rebuild {counted(shown.changes.length, 'card')}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
