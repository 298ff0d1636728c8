import { useState } from 'preact/hooks';
import { counted } from '../../../../core/words.ts';
import { hasAspect } from '../../../../packs/aspects.ts';
import { fullName } from '../../../../packs/plan/finder.ts';
import { classes } from '../../../ui/classes.ts';
import { whole } from '../../../ui/numbers.ts';
import type { BeltStrip } from '../jobs/deal.ts';
import type { ReadList } from '../lab.ts';

interface Props {
  strip: BeltStrip;
  list: ReadList;
}

export function describeBelt({ cards, length, spacing: [least, most] }: BeltStrip): string {
  const spacing = most > 0 && `no repeat within ${least === most ? least : `${least} to ${most}`}`;
  return [counted(cards, 'card'), length !== cards && `${whole(length)} a boot`, spacing]
    .filter(Boolean)
    .join(' · ');
}

const cellsOf = ({ strip, list }: Props) =>
  strip.boots.flatMap((ids, boot) =>
    ids.flatMap((id, at) =>
      list.cardOf.has(id) ? { card: list.cardOf.get(id)!, boot, isSeam: boot > 0 && at === 0 } : [],
    ),
  );

/** A belt in miniature. */
export function Ribbon(props: Props) {
  const cells = cellsOf(props);
  const stops = cells.map(
    ({ card }, at) =>
      `${props.list.looks.aspectsOf(card)[0]!.style['--paint']} 0 ${(100 * (at + 1)) / cells.length}%`,
  );
  return (
    <span class="ribbon" style={{ background: `linear-gradient(90deg, ${stops.join()})` }}>
      {cells.map(
        ({ isSeam }, at) => isSeam && <i key={at} style={{ left: `${(100 * at) / cells.length}%` }} />,
      )}
    </span>
  );
}

/** Consecutive boots, with a window that slides along them and says what it holds. */
export function Strip({ strip, list }: Props) {
  const cells = cellsOf({ strip, list });
  const size = Math.max(1, ...strip.cover.map(({ every }) => every));
  const last = Math.max(0, cells.length - size);
  const [chosen, setStart] = useState(strip.boots[0]!.length - Math.ceil(size / 2));
  const start = Math.max(0, Math.min(last, chosen));
  const held = cells.slice(start, start + size);
  if (held.length === 0) return null;

  const { card: first } = held[0]!;
  const again = cells.findIndex(({ card }, at) => at > start && card === first);
  const counts = strip.cover.map(
    ({ aspect, every }) =>
      `${held.slice(0, every).filter(({ card }) => hasAspect(card, aspect)).length} ${aspect}`,
  );
  const place = size === 1 ? `Card ${start + 1}` : `Cards ${start + 1}–${start + held.length}`;
  const across = held.slice(1).some(({ isSeam }) => isSeam) ? ', across a seam' : '';
  const reading = `${place}${across}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
  const recurrence = `${fullName(first)}${again < 0 ? '' : ` is back in ${again - start}`}.`;
  const point = ({ target }: PointerEvent) => {
    const at = (target as HTMLElement).closest<HTMLElement>('[data-at]')?.dataset.at;
    if (at) setStart(Number(at));
  };
  return (
    <div class="strip-box">
      <div
        class="strip"
        role="img"
        aria-label={`${counted(strip.boots.length, 'boot')} of ${strip.name}. The slider below reads along them.`}
        onPointerOver={point}
      >
        {cells.map(({ card, isSeam }, at) => {
          const [main, second] = list.looks.aspectsOf(card);
          return (
            <span
              key={at}
              data-at={at}
              class={classes(
                'cell',
                isSeam && 'seam',
                at >= start && at < start + size && 'held',
                card === first && 'same',
              )}
              style={{ ...main!.style, '--second': second?.style['--paint'] ?? main!.style['--paint'] }}
            >
              {main!.letters}
            </span>
          );
        })}
      </div>
      <input
        type="range"
        aria-label={`Read along ${strip.name}`}
        aria-valuetext={`${reading} ${recurrence}`}
        min={0}
        max={last}
        value={start}
        onInput={(event) => setStart(event.currentTarget.valueAsNumber)}
      />
      <p class="small reading">
        <b>{reading}</b> <span class="muted">{recurrence}</span>
        {strip.length > strip.boots[0]!.length && (
          <span class="muted"> Only the cards around the seam are drawn.</span>
        )}
      </p>
    </div>
  );
}
