import { Verdict } from '../../ui/layout.tsx';
import './print.css';
import { useState } from 'preact/hooks';
import type { Problem } from '../../../core/errors.ts';
import { capitalised, counted } from '../../../core/words.ts';
import { planSheet, type SheetPlan } from '../../../render/imposition.ts';
import { CARD_SIZES, MAX_BLEED, PAPERS, type SheetOptions } from '../../../render/sheet-options.ts';
import { persistedRecord } from '../../client/storage.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { CheckField, Form, NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { problemsOf } from '../common/problems.ts';
import { Problems, Status, Warnings } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useTask } from '../work/use-task.ts';
import type { PrintSource } from './jobs.ts';

export interface PrintJob {
  /** Of the file and the document. */
  name: string;
  source: PrintSource;
  /** How many there are, where that is known. */
  cards?: number;
  /** Of dice cards, to choose among. */
  teams?: readonly string[];
}

const LETTER_REGIONS = /-(?:US|CA|MX|PH)$/;

const settings = persistedRecord('studio.print.sheets', {
  paper: LETTER_REGIONS.test(navigator.language) ? 'letter' : 'a4',
  size: 'poker',
  bleed: 0,
  margin: 5,
  marks: true,
  duplex: '' as '' | 'long-edge' | 'short-edge',
  backRight: 0,
  backDown: 0,
  groupPages: true,
  chart: true,
  kit: false,
});

const sizeOptions = (sizes: Record<string, { width: number; height: number }>) =>
  Object.entries(sizes).map(
    ([name, { width, height }]) =>
      [name, `${capitalised(name)}, ${Math.round(width)} × ${Math.round(height)} mm`] as const,
  );

function tryPlan(sheet: SheetOptions): { plan?: SheetPlan; problems?: readonly Problem[] } {
  try {
    return { plan: planSheet(sheet) };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

export function PrintDialog({ name, source, cards, teams = [], onClose }: PrintJob & { onClose(): void }) {
  const { paper, size, bleed, margin, marks, duplex, backRight, backDown, groupPages, chart, kit } =
    settings.value;
  const { update } = settings;
  const [only, setOnly] = useState(source.kind === 'game' ? '1-90' : '');
  const [copies, setCopies] = useState<number>();
  const task = useTask<{ count: number; warnings: Problem[] }>();
  const isDice = source.kind === 'players' || source.kind === 'built' || source.kind === 'stored';
  const isWholeList = source.kind === 'game' || (source.kind === 'list' && !source.ids);
  const asKit = kit && teams.length > 0;
  const sheet: SheetOptions = {
    paper,
    size,
    bleed,
    margin,
    marks,
    groupPages,
    duplex: duplex || undefined,
    backOffset: [backRight, backDown],
    title: name,
  };
  const { plan, problems } = tryPlan(sheet);
  const print = () =>
    task.start(async (control) => {
      const { pdf, ...result } = await run(
        'print.pdf',
        { source, choice: { only, copies, asKit }, sheet, withChart: isDice && chart },
        control,
      );
      download(`${name}.pdf`, pdf);
      return result;
    });

  return (
    <Dialog title={cards && !only ? `Print ${counted(cards, 'card')}` : 'Print'} wide onClose={onClose}>
      <Form class="stack" onSubmit={() => plan && print()}>
        <div class="print-form">
          <div class="stack">
            <div class="print-fields">
              {isWholeList && (
                <TextField
                  label="Which cards"
                  value={only}
                  placeholder="All, or 1-20, 59, a name"
                  onInput={setOnly}
                />
              )}
              {isWholeList && (
                <NumberField
                  label="Copies of each"
                  value={copies}
                  placeholder="As listed"
                  min={1}
                  max={99}
                  onInput={setCopies}
                  onClear={() => setCopies(undefined)}
                />
              )}
              <SelectField
                label="Paper"
                value={paper}
                options={sizeOptions(PAPERS)}
                onChange={(paper) => update({ paper })}
              />
              <SelectField
                label="Card size"
                value={size}
                options={sizeOptions(CARD_SIZES)}
                onChange={(size) => update({ size })}
              />
              <NumberField
                label="Bleed (mm)"
                value={bleed}
                min={0}
                max={MAX_BLEED}
                step={0.5}
                onInput={(bleed) => update({ bleed })}
              />
              <NumberField
                label="Margin (mm)"
                value={margin}
                min={0}
                max={100}
                step={0.5}
                onInput={(margin) => update({ margin })}
              />
              <SelectField
                label="Backs"
                value={duplex}
                options={[
                  ['', 'None: one side only'],
                  ['long-edge', 'Duplex, long edge'],
                  ['short-edge', 'Duplex, short edge'],
                ]}
                onChange={(duplex) => update({ duplex })}
              />
              {teams.length > 1 && (
                <SelectField
                  label="Team"
                  value={only}
                  options={[['', 'Every team'], ...teams]}
                  onChange={setOnly}
                />
              )}
            </div>
            {duplex && (
              <div class="print-fields">
                <NumberField
                  label="Move backs right (mm)"
                  value={backRight}
                  min={-10}
                  max={10}
                  step={0.1}
                  onInput={(backRight) => update({ backRight })}
                />
                <NumberField
                  label="Move backs down (mm)"
                  value={backDown}
                  min={-10}
                  max={10}
                  step={0.1}
                  onInput={(backDown) => update({ backDown })}
                />
              </div>
            )}
            <div class="row checks">
              <CheckField label="Crop marks" checked={marks} onChange={(marks) => update({ marks })} />
              {isDice && (
                <CheckField
                  label="Each team starts a sheet"
                  checked={groupPages}
                  onChange={(groupPages) => update({ groupPages })}
                />
              )}
              {teams.length > 0 && (
                <CheckField
                  label="League kit: add rosters, all the charts and a scoresheet"
                  checked={kit}
                  onChange={(kit) => update({ kit })}
                />
              )}
              {isDice && !asKit && (
                <CheckField
                  label="Add the runners' chart"
                  checked={chart}
                  onChange={(chart) => update({ chart })}
                />
              )}
            </div>
            <p class="muted small">
              Print at 100%, not “fit to page”, for true size.
              {isDice &&
                ` A player's left- and right-handed sides come ${duplex ? 'back to back' : 'side by side'}.`}
            </p>
          </div>
          {plan && <SheetPicture plan={plan} />}
        </div>
        <Problems problems={problems} />
        <Status task={task} doing="Making the PDF" inline />
        <Warnings warnings={task.value?.warnings} />
        <div class="row actions">
          <span role="status">
            {task.value && !task.running && (
              <Verdict good>{counted(task.value.count, 'card')} downloaded.</Verdict>
            )}
          </span>
          <Button type="submit" kind="primary" aria-disabled={!plan}>
            Make the PDF
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

function SheetPicture({ plan: { paper, slots, bleed } }: { plan: SheetPlan }) {
  return (
    <figure class="sheet-picture">
      <svg viewBox={`0 0 ${paper.width} ${paper.height}`} aria-hidden="true">
        {slots.map(({ x, y, width, height }, at) => (
          <g key={at}>
            <rect
              class="bleed"
              x={x - bleed}
              y={y - bleed}
              width={width + 2 * bleed}
              height={height + 2 * bleed}
            />
            <rect x={x} y={y} width={width} height={height} rx="3" />
          </g>
        ))}
      </svg>
      <figcaption class="small">{counted(slots.length, 'card')} a sheet</figcaption>
    </figure>
  );
}
