import { signal } from '@preact/signals';
import { counted } from '../../../core/words.ts';
import { HIGHEST_NUMBER } from '../../../game/cards.ts';
import type { Availability, AvailabilityChange, AvailabilityPreview } from '../../../protocol/operator.ts';
import type { OddsSummary } from '../../../protocol/world.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { confirm } from '../../ui/dialog.tsx';
import { fieldsAreValid, NumberField, SelectField } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { Meter, Panel } from '../../ui/layout.tsx';
import { percent, whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { type Column, DataTable } from '../common/data-table.tsx';
import { operatorRequest } from '../common/operator.tsx';
import { Status } from '../common/status.tsx';
import { useResult, useTask } from '../work/use-task.ts';
import { deskRequest, useDesk } from './api.tsx';
import { PackHealth } from './pack-types.tsx';

type Effect = AvailabilityPreview['packs'][number];

const TYPING_MS = 300;
/** The example that the tab opens on. Any edit makes a copy of it. */
const FIRST_CHANGE: AvailabilityChange = { from: 1, to: 100, available: false };
const STATES = [
  ['false', 'Withdrawn'],
  ['true', 'Available'],
  ['null', "As the game's files say"],
] as const;

function compared(
  title: string,
  read: (odds: OddsSummary) => number | undefined,
  write = whole,
): Column<Effect> {
  const written = (odds: OddsSummary) =>
    odds.problem || read(odds) === undefined ? '–' : write(read(odds)!);
  return {
    title,
    number: true,
    cell: ({ before, after }) =>
      written(before) === written(after) ? (
        written(after)
      ) : (
        <>
          {written(before)} → <b>{written(after)}</b>
        </>
      ),
  };
}

const EFFECTS: Column<Effect>[] = [
  { title: 'Pack', sortBy: ({ pack }) => pack.name, cell: ({ pack }) => pack.name },
  {
    title: 'Start',
    number: true,
    sortBy: ({ pack }) => pack.near ?? 0,
    cell: ({ pack }) => pack.near ?? '–',
  },
  {
    title: 'Odds that move',
    sortBy: ({ moved }) => moved,
    cell: ({ moved }) => (
      <span class="moved-share">
        <Meter share={moved} /> {moved > 0 && moved < 1e-4 ? '<0.01%' : percent(moved)}
      </span>
    ),
  },
  compared('Cards in reach', ({ distance, possible }) => distance?.within ?? possible),
  compared('Half within', ({ distance }) => distance?.median),
  compared('Packs that stray', ({ distance }) => distance?.farPack, percent),
  {
    title: 'Afterwards',
    cell: ({ after }) => (
      <span class="health small">
        <PackHealth odds={after} />
      </span>
    ),
  },
];

/** They outlast a change of tab. */
const unsavedChanges = signal([FIRST_CHANGE]);

function setChanges(changes: AvailabilityChange[]): void {
  unsavedChanges.value = changes;
}

export function AvailabilityTab() {
  const now = useDesk<Availability>('/availability');
  const changes = unsavedChanges.value;
  const saving = useTask<void>();
  const preview = useResult(
    JSON.stringify([changes, now.value]),
    async ({ signal }) =>
      now.value && changes.length > 0
        ? operatorRequest<AvailabilityPreview>('POST', '/api/operator/availability/preview', {
            body: { changes },
            signal,
          })
        : undefined,
    TYPING_MS,
  );
  if (!now.value) return <Status task={now} doing="Asking the server" />;

  const effect = preview.latest;
  const write = (method: string, body: unknown, said: string) =>
    saving.write(async () => {
      await deskRequest(method, '/availability', body);
      toast(said, 'good');
      setChanges([]);
      now.retry();
    });
  const save = async ({ switched, packs }: AvailabilityPreview) => {
    const broken = packs.filter(({ before, after }) => after.problem && !before.problem).length;
    const text = `${counted(broken, 'pack type')} could no longer be opened, and each attempt would be an incident.`;
    if (
      broken > 0 &&
      !(await confirm({ title: 'Save all the same?', text, action: 'Save anyway', danger: true }))
    )
      return;
    const example = `It withdraws cards ${FIRST_CHANGE.from} to ${FIRST_CHANGE.to} from every player's packs.`;
    if (
      changes.includes(FIRST_CHANGE) &&
      !(await confirm({
        title: 'Save the example range?',
        text: example,
        action: 'Withdraw them',
        danger: true,
      }))
    )
      return;
    await write('POST', { changes }, `Saved: ${counted(switched, 'card')} switched.`);
  };
  const reset = async () => {
    const text = "Every card goes back to what the game's files say.";
    if (await confirm({ title: 'Reset availability?', text, action: 'Reset it', danger: true }))
      await write('DELETE', undefined, 'Availability is reset.');
  };
  const overridden = now.value.ranges.filter((range) => range.overridden);

  return (
    <>
      <Panel
        title="Which cards packs can deal"
        aside={<p class="muted small">Hatched numbers are withdrawn. Owned cards stay playable.</p>}
      >
        <NumberBand label="Now:" availability={now.value} />
        {effect && <NumberBand label="If saved:" availability={effect.after} />}
        {changes.map((change, at) => {
          const set = (fields: Partial<AvailabilityChange>) =>
            setChanges(changes.with(at, { ...change, ...fields }));
          return (
            <fieldset
              key={`${at} of ${changes.length}`}
              class="row fields range"
              aria-label={`Range ${at + 1}`}
            >
              <NumberField
                label="From"
                value={change.from}
                min={1}
                max={HIGHEST_NUMBER}
                onInput={(from) => set({ from })}
              />
              <NumberField
                label="To"
                value={change.to}
                min={1}
                max={HIGHEST_NUMBER}
                onInput={(to) => set({ to })}
              />
              <SelectField
                label="Make them"
                value={String(change.available)}
                options={STATES}
                onChange={(state) => set({ available: JSON.parse(state) })}
              />
              <Button
                kind="quiet"
                aria-label={`Remove range ${at + 1}`}
                onClick={() => setChanges(changes.toSpliced(at, 1))}
              >
                <Glyph name="close" />
              </Button>
            </fieldset>
          );
        })}
        <Status task={now} doing="Asking the server" />
        <Status task={preview} doing="Working out the effect" />
        <Status task={saving} doing="Saving" />
        <div class="row">
          <Button
            kind="primary"
            disabled={!preview.value}
            onClick={() => fieldsAreValid() && save(preview.value!)}
          >
            Save the change
          </Button>
          <Button onClick={() => setChanges([...changes, changes.at(-1) ?? FIRST_CHANGE])}>
            Add a range
          </Button>
          <span class="muted" role="status">
            {effect &&
              !preview.running &&
              `${changes.includes(FIRST_CHANGE) ? 'An example. ' : ''}Not saved: ${counted(effect.switched, 'card')} would be switched.`}
          </span>
        </div>
      </Panel>
      {effect && (
        <Panel
          title="The effect on each pack"
          aside={
            <p class="muted small">
              “Odds that move” is the share of a pack's draws that would go to other cards.
            </p>
          }
        >
          <DataTable label="The effect on each pack" rows={effect.packs} columns={EFFECTS} pageSize={10} />
        </Panel>
      )}
      {overridden.length > 0 && (
        <Panel
          title="Saved changes"
          aside={
            <Button size="compact" onClick={reset}>
              Reset all
            </Button>
          }
        >
          <DataTable
            label="Saved changes"
            rows={overridden}
            pageSize={10}
            columns={[
              { title: 'Cards', cell: ({ from, to }) => (from === to ? from : `${from}–${to}`) },
              { title: 'Are', cell: ({ available }) => (available ? 'available' : 'withdrawn') },
              {
                title: 'Undo',
                cell: ({ from, to }) => (
                  <button
                    type="button"
                    class="link"
                    onClick={() =>
                      setChanges([
                        ...changes.filter((change) => change !== FIRST_CHANGE),
                        { from, to, available: null },
                      ])
                    }
                  >
                    Preview giving them back
                  </button>
                ),
              },
            ]}
          />
        </Panel>
      )}
    </>
  );
}

/** The card numbers from first to last, hatched where they are withdrawn. */
function NumberBand({
  label,
  availability: { ranges, available, cards },
}: {
  label: string;
  availability: Availability;
}) {
  const [first, last] = [ranges[0]?.from ?? 1, ranges.at(-1)?.to ?? 1];
  const share = (numbers: number) => `${(100 * numbers) / (last - first + 1)}%`;
  return (
    <figure class="number-band">
      <figcaption class="small">
        <b>{label}</b> {whole(available)} of {whole(cards)} cards available
      </figcaption>
      <div>
        {ranges.map(({ from, to, available }) => (
          <i
            key={from}
            class={classes(!available && 'withdrawn')}
            title={`${from}–${to}: ${available ? 'available' : 'withdrawn'}`}
            style={{ left: share(from - first), width: share(to - from + 1) }}
          />
        ))}
      </div>
      <p class="muted small" aria-hidden="true">
        {[0, 0.25, 0.5, 0.75, 1].map((part) => (
          <span key={part}>{Math.max(first, Math.round(first - 1 + part * (last - first + 1)))}</span>
        ))}
      </p>
    </figure>
  );
}
