/** A dice card on screen: its face, its raw and fitted chances, and its batting line. */
import type { ComponentChildren } from 'preact';
import {
  describePlayer,
  detailsOf,
  recordLine,
  redirectLines,
  type StatLine,
} from '../../../dice/baseball/player.ts';
import { slashLine } from '../../../dice/baseball/simulate.ts';
import { type BuiltCard, type Chances, chanceOf } from '../../../dice/card.ts';
import { classes } from '../../ui/classes.ts';
import { DiceGrid, type GridCell } from '../../ui/dice.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { signed } from '../../ui/numbers.ts';
import { DataTable } from '../common/data-table.tsx';
import { outcomesOf, totalOf } from './chances.ts';
import { sideName } from './player.ts';
import './card-view.css';

const TONES = new Map([
  ['homerun', '#f6b942'],
  ['triple', '#f8cf85'],
  ['double', '#fadfa6'],
  ['single', '#bfe3b4'],
  ['walk', '#c2ddf2'],
  ['hbp', '#c2ddf2'],
  ['strikeout', '#f3d3cb'],
  ['xcheck', '#e0d6ee'],
]);
const PLAIN_TONE = '#fffaf0';

export const toneOf = (category = '') => TONES.get(category) ?? PLAIN_TONE;

interface Props {
  card: BuiltCard;
  lit?: GridCell | undefined;
  /** In place of the player's name and details. */
  heading?: ComponentChildren;
  children?: ComponentChildren;
}

export function CardFace({ card, lit, heading, children }: Props) {
  const outcomes = outcomesOf(card.kind);
  const side = sideName(detailsOf(card).side);
  return (
    <figure class="card-face panel paper">
      <figcaption>
        {heading ?? (
          <>
            <div class="row">
              <h3 class="grow">{card.name}</h3>
              {side && <span class="chip">{side}</span>}
            </div>
            <p class="muted small">{[describePlayer(card) || card.kind, card.contract].join(' · ')}</p>
            <p class="small">{recordLine(card)}</p>
          </>
        )}
      </figcaption>
      <DiceGrid
        label={`${card.name}, under ${card.contract}`}
        columns={card.columns}
        lit={lit}
        tone={(outcome) => toneOf(outcomes.find(({ id }) => id === outcome)?.category)}
      />
      {!heading && (
        <ul class="redirects">
          {redirectLines(card).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      {children}
    </figure>
  );
}

interface FitTableProps {
  kind: string;
  raw: Chances;
  card: BuiltCard | undefined;
  /** Makes the raw chances fields to type in. */
  onChange?(raw: Chances): void;
}

/** The nearest that dice can come to any chance. */
const FINEST_STEP = 0.05;

/** Raw chances, the fitted ones, and their difference. */
export function FitTable({ kind, raw, card, onChange }: FitTableProps) {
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

const SLASHES = ['avg', 'obp', 'slg'] as const;
const RATES = [
  ['HR', 'homeruns'],
  ['BB', 'walks'],
  ['SO', 'strikeouts'],
] as const;

export const battingRate = (rate: number) => rate.toFixed(3).replace(/^0/, '');

/** Batting lines side by side. Those that are missing or empty are left out. */
export function LineTable({ lines }: { lines: readonly [label: string, line: StatLine | undefined][] }) {
  const rows = lines.flatMap(([label, line]) => (line?.pa ? { label, line } : []));
  type Row = (typeof rows)[number];
  return (
    <DataTable
      label="Batting lines"
      rows={rows}
      columns={[
        { title: 'Line', cell: ({ label }) => label },
        ...SLASHES.map((rate) => ({
          title: rate.toUpperCase(),
          number: true,
          cell: ({ line }: Row) => battingRate(slashLine(line)[rate]),
        })),
        ...RATES.map(([title, play]) => ({
          title,
          number: true,
          cell: ({ line }: Row) => `${((100 * line[play]) / line.pa).toFixed(1)}%`,
        })),
      ]}
    />
  );
}
