import { baseball } from '../../../dice/baseball/vocabulary.ts';
import { ROLLS } from '../../../dice/card.ts';
import type { PlayRule } from '../../../dice/contract.ts';
import { categoriesOf } from '../../../dice/vocabulary.ts';
import { Button } from '../../ui/button.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { CheckField, PickAndAct } from '../common/fields.tsx';
import { toneOf } from './card-face.tsx';

const NAMES = [
  ...new Set([
    ...categoriesOf(baseball),
    ...baseball.kinds.flatMap(({ outcomes }) => outcomes.map(({ id }) => id)),
  ]),
];

/** A contract's plays in order of placing, each with the rows that it would like. */
export function PlayRules({
  plays,
  onChange,
}: {
  plays: readonly PlayRule[];
  onChange(plays: PlayRule[]): void;
}) {
  const unused = NAMES.filter((name) => plays.every(({ category }) => category !== name));
  const shift = (at: number, by: number, button: HTMLElement) => {
    if (!plays[at + by]) return;
    onChange(plays.with(at, plays[at + by]!).with(at + by, plays[at]!));
    // Moving an element within its list takes the focus from it.
    requestAnimationFrame(() => button.focus());
  };
  return (
    <>
      <p class="muted small">
        Pick each play's rows, best first. Where two want a row, the higher in this list has it. Accuracy
        always comes first.
      </p>
      <ol class="plays">
        {plays.map((play, at) => {
          const { category, rows = [], split = true } = play;
          const set = (changes: Partial<PlayRule>) => onChange(plays.with(at, { ...play, ...changes }));
          return (
            <li key={category}>
              <b class="clip">{category}</b>
              <fieldset
                class="rolls"
                aria-label={`Rows for ${category}`}
                style={{ '--tone': toneOf(category) }}
              >
                {ROLLS.map((roll) => {
                  const rank = rows.indexOf(roll) + 1;
                  return (
                    <button
                      key={roll}
                      type="button"
                      aria-pressed={rank > 0}
                      aria-description={rank > 0 ? `choice ${rank}` : undefined}
                      data-rank={rank || undefined}
                      onClick={() =>
                        set({ rows: rank > 0 ? rows.filter((row) => row !== roll) : [...rows, roll] })
                      }
                    >
                      {roll}
                    </button>
                  );
                })}
              </fieldset>
              <div class="play-controls small">
                <CheckField
                  label={
                    <>
                      split<span class="sr-only"> {category}</span>
                    </>
                  }
                  checked={split}
                  onChange={(split) => set({ split: split ? undefined : false })}
                />
                {(
                  [
                    ['up', 'earlier', -1],
                    ['down', 'later', 1],
                  ] as const
                ).map(([glyph, when, by]) => (
                  <Button
                    key={glyph}
                    kind="quiet"
                    size="compact"
                    aria-label={`Place ${category} ${when}`}
                    aria-disabled={!plays[at + by]}
                    onClick={(event) => shift(at, by, event.currentTarget)}
                  >
                    <Glyph name={glyph} />
                  </Button>
                ))}
                <Button
                  kind="quiet"
                  size="compact"
                  aria-label={`Remove ${category}`}
                  onClick={() => onChange(plays.toSpliced(at, 1))}
                >
                  <Glyph name="close" />
                </Button>
              </div>
            </li>
          );
        })}
      </ol>
      <PickAndAct
        label="A play to add"
        action="Add this play"
        options={unused}
        onPick={(category) => onChange([...plays, { category, rows: [] }])}
      />
    </>
  );
}
