import type { Availability } from '../../../protocol/operator.ts';
import { classes } from '../../ui/classes.ts';
import { whole } from '../../ui/numbers.ts';

/** The card numbers from first to last, hatched where they are withdrawn. */
export function NumberBand({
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
