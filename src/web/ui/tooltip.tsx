import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

export interface Explanation {
  name?: string;
  text: string;
}

/** Spread on a focusable element, which then explains itself on hover, focus and long press. */
export function tip(...explanations: (Explanation | string)[]) {
  if (explanations.length === 0) return {};
  const entries = explanations.map((each) =>
    typeof each === 'string' ? ['', each] : [each.name, each.text],
  );
  return {
    'data-tip': JSON.stringify(entries),
    'aria-description': entries.map((entry) => entry.filter(Boolean).join(': ')).join(' '),
  };
}

const LONG_PRESS_MS = 400;
const HOVER_MS = 350;
const TALL = 140;
const MARGIN = 8;
const shown = signal<{ anchor: HTMLElement; entries: [string | null, string][] } | null>(null);

function show(anchor: HTMLElement | null) {
  const source = anchor?.isConnected && anchor.dataset.tip;
  shown.value = source ? { anchor, entries: JSON.parse(source) } : null;
}

function listen(signal: AbortSignal) {
  let timer = 0;
  let held = false;
  const anchorOf = ({ target }: Event) =>
    target instanceof Element ? target.closest<HTMLElement>('[data-tip]') : null;
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    run: (event: DocumentEventMap[Type]) => void,
  ) => document.addEventListener(type, run, { capture: true, signal });
  const hide = () => {
    clearTimeout(timer);
    show(null);
  };

  on('pointerover', (event) => {
    const anchor = anchorOf(event);
    if (event.pointerType === 'touch' || (anchor && anchor === shown.value?.anchor)) return;
    hide();
    timer = window.setTimeout(show, HOVER_MS, anchor);
  });
  on('pointerdown', (event) => {
    hide();
    held = false;
    const anchor = anchorOf(event);
    if (event.pointerType !== 'touch' || !anchor) return;
    timer = window.setTimeout(() => {
      held = true;
      show(anchor);
    }, LONG_PRESS_MS);
  });
  on('click', (event) => {
    const anchor = anchorOf(event);
    hide();
    // A long press asks about a control; it must not also work it.
    if (held) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (held || anchor?.matches('.explained')) show(anchor);
    held = false;
  });
  on('contextmenu', (event) => held && event.preventDefault());
  on('pointercancel', hide);
  on('focusin', (event) => (event.target as Element).matches(':focus-visible') && show(anchorOf(event)));
  on('focusout', (event) => event.target === shown.value?.anchor && show(null));
  on('keydown', () => {
    held = false;
    hide();
  });
  on('scroll', () => show(shown.value?.anchor.matches(':focus-visible') ? shown.value.anchor : null));
}

function place(bubble: HTMLElement, anchor: DOMRect) {
  const { width, height } = bubble.getBoundingClientRect();
  const within = (value: number, room: number) => Math.max(MARGIN, Math.min(value, room - MARGIN));
  // Beside a card there are only other cards; above it is what the player is weighing it against.
  const beside = [anchor.right + MARGIN, anchor.left - MARGIN - width].find(
    (left) => left === within(left, innerWidth - width),
  );
  if (anchor.height > TALL && beside !== undefined) {
    bubble.style.left = `${beside}px`;
    bubble.style.top = `${within(anchor.top, innerHeight - height)}px`;
    return;
  }
  const above = anchor.top - height - MARGIN;
  bubble.style.left = `${within(anchor.left + (anchor.width - width) / 2, innerWidth - width)}px`;
  bubble.style.top = `${within(above >= MARGIN ? above : anchor.bottom + MARGIN, innerHeight - height)}px`;
}

export function Tooltip() {
  const bubble = useRef<HTMLDivElement>(null);
  const current = shown.value;
  useEffect(() => {
    const listening = new AbortController();
    listen(listening.signal);
    return () => listening.abort();
  }, []);
  useLayoutEffect(() => {
    bubble.current!.togglePopover(false);
    if (!current) return;
    bubble.current!.togglePopover(true);
    // The anchor may move (a card rises from the hand) or leave the page without any event.
    let frame = 0;
    const follow = () => {
      if (!current.anchor.isConnected) return show(null);
      place(bubble.current!, current.anchor.getBoundingClientRect());
      frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, [current]);
  return (
    <div ref={bubble} class="tooltip" popover="manual" role="tooltip">
      {current?.entries.map(([name, text]) => (
        <p key={text}>
          {name && <b>{name}</b>}
          {text}
        </p>
      ))}
    </div>
  );
}
