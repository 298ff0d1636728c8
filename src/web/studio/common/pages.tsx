import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';

/** One page of a long list, and the controls that turn it. A new length or `resetKey` goes back to the first. */
export function usePages<Item>(items: readonly Item[], size: number, label: string, resetKey = '') {
  const key = `${items.length} ${resetKey}`;
  const [turned, setTurned] = useState({ key, first: 0 });
  const first = turned.key === key ? turned.first : 0;
  const shown = items.slice(first, first + size);
  const turn = (name: string, glyph: 'left' | 'right', to: number) => {
    const isPast = to < 0 || to >= items.length;
    return (
      <Button
        size="compact"
        aria-label={`${name} page: ${label}`}
        aria-disabled={isPast}
        onClick={() => isPast || setTurned({ key, first: to })}
      >
        <Glyph name={glyph} />
      </Button>
    );
  };
  const pager = items.length > size && (
    <div class="row pager small">
      <span class="muted" aria-live="polite">
        {whole(first + 1)}–{whole(first + shown.length)} of {whole(items.length)}
      </span>
      {turn('Previous', 'left', first - size)}
      {turn('Next', 'right', first + size)}
    </div>
  );
  return { shown, pager };
}
