import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Glyph } from './icon.tsx';

interface Toast {
  text: string;
  tone: 'good' | 'bad' | undefined;
}

const MAX_SHOWN = 3;
const toasts = signal<Toast[]>([]);

/** A passing notice, shown for as long as it takes to read. */
export function toast(text: string, tone?: 'good' | 'bad'): void {
  const added = { text, tone };
  toasts.value = [...toasts.value.filter((other) => other.text !== text), added].slice(-MAX_SHOWN);
  setTimeout(
    () => {
      toasts.value = toasts.value.filter((other) => other !== added);
    },
    2500 + text.length * 45,
  );
}

export function Toasts() {
  const layer = useRef<HTMLDivElement>(null);
  const shown = toasts.value;
  useLayoutEffect(() => {
    // Showing it afresh lifts it above a dialog that has opened since.
    if (document.querySelector('dialog[open]')) layer.current!.togglePopover(false);
    layer.current!.togglePopover(true);
  }, [shown]);
  return (
    <div ref={layer} class="toasts" popover="manual" role="status">
      {shown.map(({ text, tone }) => (
        <p key={text} class="toast paper">
          {tone && (
            <span class={tone}>
              <Glyph name={tone === 'good' ? 'check' : 'warning'} />
            </span>
          )}
          {text}
        </p>
      ))}
    </div>
  );
}
