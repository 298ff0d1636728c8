import { useLayoutEffect, useRef } from 'preact/hooks';
import { eventText } from '../../../game/event-text.ts';
import type { BattleSetup } from '../../../game/view.ts';
import { history } from './director.ts';

export function Log({ setup }: { setup: BattleSetup }) {
  const log = useRef<HTMLDivElement>(null);
  const events = history.value;
  useLayoutEffect(() => {
    // In a dialog there is nothing to scroll until it has opened.
    queueMicrotask(() => log.current?.scrollTo(0, log.current.scrollHeight));
  }, [events]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div ref={log} class="log" role="log" aria-label="Battle log" tabIndex={0}>
      {events.map((event, at) => {
        const text = eventText(event, setup);
        return (
          text && (
            <p key={at} class={`log-${event.type}`}>
              {text}
            </p>
          )
        );
      })}
    </div>
  );
}
