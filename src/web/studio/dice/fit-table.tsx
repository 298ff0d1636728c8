import './fit-table.css';
import { type BuiltCard, type Chances, chanceOf } from '../../../dice/card.ts';
import { classes } from '../../ui/classes.ts';
import { signed } from '../../ui/numbers.ts';
import { NumberField } from '../common/fields.tsx';
import { outcomesOf, totalOf } from './balance.ts';
import { toneOf } from './card-face.tsx';

interface Props {
  kind: string;
  raw: Chances;
  card: BuiltCard | undefined;
  /** Makes the raw chances fields to type in. */
  onChange?(raw: Chances): void;
}

/** The nearest that dice can come to any chance. */
const FINEST_STEP = 0.05;

/** Raw chances, the fitted ones, and their difference. */
export function FitTable({ kind, raw, card, onChange }: Props) {
  const known = outcomesOf(kind);
  const fitted = card?.fitted ?? {};
  const held = [...Object.keys(raw), ...Object.keys(fitted)];
  const ids = new Set([...known.map(({ id }) => id).filter((id) => onChange || held.includes(id)), ...held]);
  const set = (id: string, chance: number) => {
    const { [id]: _, ...others } = raw;
    onChange?.(chance > 0 ? { ...raw, [id]: chance } : others);
  };
  return (
    <div class="scroller">
      <table class="table fit-table" aria-label="Raw and fitted chances">
        <thead>
          <tr>
            <th scope="col">Outcome</th>
            {['Raw', 'Fitted', 'Difference'].map((title) => (
              <th key={title} scope="col" class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...ids].map((id) => {
            const outcome = known.find((each) => each.id === id);
            const [wanted, given] = [chanceOf(raw, id), chanceOf(fitted, id)];
            const isShown = card && (wanted > 0 || given > 0);
            return (
              <tr key={id}>
                <th scope="row">
                  <i class="swatch" style={{ background: toneOf(outcome?.category) }} />
                  {outcome?.text ?? id} {outcome && <code class="outcome-id">{id}</code>}
                </th>
                <td class="number">
                  {onChange ? (
                    <NumberField
                      label={id}
                      bare
                      value={wanted || undefined}
                      placeholder="0"
                      min={0}
                      max={108}
                      step={FINEST_STEP}
                      onInput={(chance) => set(id, chance)}
                      onClear={() => set(id, 0)}
                    />
                  ) : (
                    wanted
                  )}
                </td>
                <td class="number">{isShown && given.toFixed(2)}</td>
                <td
                  class={classes('number', Math.abs(given - wanted) > FINEST_STEP + 1e-9 ? 'bad' : 'muted')}
                >
                  {isShown && signed(given - wanted, 3)}
                </td>
              </tr>
            );
          })}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            <td class="number">{totalOf(raw).toFixed(2)}</td>
            <td class="number">{card && totalOf(fitted).toFixed(2)}</td>
            <td />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
