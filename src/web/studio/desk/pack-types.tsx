import { useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { HIGHEST_NUMBER } from '../../../game/cards.ts';
import type { PackTypeChange, PackTypeInfo } from '../../../protocol/operator.ts';
import type { OddsSummary, PackOdds } from '../../../protocol/world.ts';
import { request } from '../../client/http.ts';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { Form, NumberField, SearchField, TextField } from '../../ui/fields.tsx';
import { Panel, Verdict } from '../../ui/layout.tsx';
import { percent, whole } from '../../ui/numbers.ts';
import { oddsPath } from '../../ui/paths.ts';
import { searchFor } from '../../ui/search.ts';
import { toast } from '../../ui/toast.tsx';
import { sentence } from '../../ui/words.ts';
import { Chart } from '../common/chart.tsx';
import { DataTable } from '../common/data-table.tsx';
import { Status } from '../common/status.tsx';
import { useResult, useTask } from '../work/use-task.ts';
import { deskRequest, usePackTypes } from './api.tsx';

const TYPING_MS = 250;
const originOf = ({ defaults, overridden }: PackTypeInfo) =>
  defaults ? (overridden ? 'adjusted' : "the game's") : 'added';

export function PackTypesTab() {
  const task = usePackTypes();
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<{ type?: PackTypeInfo }>();
  if (!task.value) return <Status task={task} doing="Asking the server" />;
  const types = task.value.packs;
  const fits = searchFor(search);
  const rows = types.filter((each) => fits(`${each.name} ${each.type} ${each.near ?? ''} ${originOf(each)}`));
  const aside = (
    <div class="row">
      <SearchField label="Find a pack type" value={search} onInput={setSearch} />
      <Button kind="primary" size="compact" onClick={() => setEditing({})}>
        Add a pack type…
      </Button>
    </div>
  );
  return (
    <Panel title={counted(types.length, 'pack type')} aside={aside}>
      <Status task={task} doing="Asking the server" />
      <DataTable
        label="Pack types"
        rows={rows.sort((one, other) => Number(other.overridden) - Number(one.overridden))}
        pageSize={15}
        empty="No pack type fits that search."
        columns={[
          {
            title: 'Name',
            sortBy: ({ name }) => name,
            cell: (type) => (
              <button type="button" class="link" onClick={() => setEditing({ type })}>
                {type.name}
              </button>
            ),
          },
          {
            title: 'Starting number',
            number: true,
            sortBy: ({ near }) => near ?? 0,
            cell: ({ near }) => near ?? '–',
          },
          {
            title: 'Price',
            number: true,
            sortBy: ({ price }) => price ?? 0,
            cell: ({ price }) => (price === null ? 'not sold' : whole(price)),
          },
          {
            title: 'Stages that pay it',
            number: true,
            sortBy: ({ stages }) => stages.length,
            cell: ({ stages }) => stages.length,
          },
          { title: 'Id', sortBy: ({ type }) => type, cell: ({ type }) => <code>{type}</code> },
          { title: 'Origin', sortBy: originOf, cell: originOf },
        ]}
      />
      {editing && (
        <TypeDialog
          type={editing.type}
          types={types}
          onSaved={task.retry}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Panel>
  );
}

interface Props {
  /** Absent for a new one. */
  type: PackTypeInfo | undefined;
  types: readonly PackTypeInfo[];
  onSaved(): void;
  onClose(): void;
}

/** An id made from a name, which no type has yet. */
function freeId(name: string, types: readonly PackTypeInfo[]): string {
  const stem =
    name
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 56) ?? 'pack';
  let id = stem;
  for (let copy = 2; types.some(({ type }) => type === id); copy++) id = `${stem}-${copy}`;
  return id;
}

function TypeDialog({ type, types, onSaved, onClose }: Props) {
  const [name, setName] = useState(type?.name ?? '');
  const [near, setNear] = useState(type ? type.near : 1000);
  const [price, setPrice] = useState(type?.price ?? null);
  const saving = useTask<void>();
  const write = (method: string, body?: PackTypeChange) =>
    saving.write(async () => {
      await deskRequest(method, `/packs/${encodeURIComponent(type?.type ?? freeId(name, types))}`, body);
      toast('Saved. Players have it now.', 'good');
      onSaved();
      onClose();
    });
  // What isn't changed keeps following the game's files.
  const changes = {
    ...(name.trim() !== type?.name && { name: name.trim() }),
    ...(near !== type?.near && { near }),
    ...(price !== type?.price && { price }),
  };
  const remove = async () => {
    const asked = type?.defaults
      ? {
          title: 'Reset this pack type?',
          text: "Its name, starting number and price go back to the game's own.",
          action: 'Reset it',
        }
      : {
          title: 'Remove this pack type?',
          text: 'It leaves the shop, and can no longer be granted.',
          action: 'Remove it',
        };
    if (await confirm({ ...asked, danger: true })) await write('DELETE');
  };
  const model = type ?? types.find((each) => each.near !== undefined);
  return (
    <Dialog title={type ? type.name : 'A new distance pack'} wide onClose={onClose}>
      <Form
        class="stack"
        onSubmit={() => (Object.keys(changes).length > 0 ? write('PUT', changes) : onClose())}
      >
        <div class="row fields">
          <TextField label="Name" class="type-name" required maxLength={80} value={name} onInput={setName} />
          {near !== undefined && (
            <NumberField
              label="Starting number"
              value={near}
              min={1}
              max={HIGHEST_NUMBER}
              onInput={setNear}
            />
          )}
          <NumberField
            label="Price"
            value={price ?? undefined}
            placeholder="Not sold"
            min={1}
            max={1e9}
            onInput={setPrice}
            onClear={() => setPrice(null)}
          />
        </div>
        {model && <TypeOdds type={model.type} near={near} />}
        <p class="muted small">
          Packs that players already hold keep the name and starting number that they were promised.
        </p>
        <Status task={saving} doing="Saving" inline />
        <div class="row actions">
          {type?.overridden && <Button onClick={remove}>{type.defaults ? 'Reset' : 'Remove'}</Button>}
          <Button type="submit" kind="primary">
            Save the pack type
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

function TypeOdds({ type, near }: { type: string; near: number | undefined }) {
  const path = oddsPath({ type, near });
  const task = useResult(path, ({ signal }) => request<PackOdds>('GET', path, { signal }), TYPING_MS);
  const odds = task.latest;
  if (!odds) return <Status task={task} doing="Working out the odds" inline />;
  const { distance } = odds;
  return (
    <>
      <Chart
        label="Copies a pack, by card number"
        height={200}
        of={[odds]}
        options={({ ruleX }) => ({
          marginLeft: 56,
          marginTop: 28,
          marginBottom: 40,
          x: { label: 'Card number', tickFormat: 'd' },
          y: { label: 'Copies a pack', grid: true, ticks: 4 },
          marks: [
            ruleX(odds.cards, {
              x: ({ number }) => Number(number),
              y: 'perPack',
              stroke: 'var(--accent)',
              strokeWidth: 1.5,
            }),
          ],
        })}
      />
      <p>
        {distance &&
          `${counted(distance.within, 'available card')} within ${distance.radius}. Half the cards come from within ${distance.median}, and ${percent(distance.farPack)} of packs stray beyond ${distance.radius}. `}
        <PackHealth odds={odds} />
      </p>
    </>
  );
}

/** Whether a pack can be opened, and keeps its promise. */
export function PackHealth({ odds: { problem, warnings } }: { odds: OddsSummary }) {
  if (problem) return <Verdict good={false}>Can't be opened. {sentence(problem)}</Verdict>;
  return (
    <Verdict good={warnings.length === 0}>{warnings.map(sentence).join(' ') || 'Keeps its promise'}</Verdict>
  );
}
