/**
 * Buttons, and the guards that keep one intention from acting twice.
 *
 *     <Button onClick={() => attempt(buy)}>Buy</Button> // waits for the promise
 *     <li onClick={(event) => isRepeatPress('pool', event) || move(card)} />
 */
import type { ButtonHTMLAttributes, TargetedMouseEvent } from 'preact';
import { createContext } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { classes } from './classes.ts';

const DOUBLE_CLICK_MS = 600;
const BOUNCE_MS = 300;
let last = { control: '', at: Number.NEGATIVE_INFINITY };

/**
 * Whether a press is the second half of a double click, a bounce or a held key. By then a new turn may have begun or
 * another card slid under the pointer, so it must be ignored. Presses of one `control` can bounce.
 */
export function isRepeatPress(control: string, event: UIEvent): boolean {
  if (event instanceof KeyboardEvent && event.repeat) return true;
  const within = event.detail > 1 ? DOUBLE_CLICK_MS : control === last.control ? BOUNCE_MS : 0;
  if (event.timeStamp - last.at < within) return true;
  last = { control, at: event.timeStamp };
  return false;
}

/** Runs one task at a time: while a task's promise is pending, `busy` is true and `run` does nothing. */
export function useBusy(): [busy: boolean, run: (task: () => unknown) => void] {
  const [busy, setBusy] = useState(false);
  // A second press can come before the next render.
  const pending = useRef(false);
  const mark = (value: boolean) => {
    pending.current = value;
    setBusy(value);
  };
  function run(task: () => unknown) {
    if (pending.current) return;
    const result = task();
    if (!(result instanceof Promise)) return;
    mark(true);
    result.finally(() => mark(false));
  }
  return [busy, run];
}

/** A form that is being sent makes its submit button wait. */
export const Submitting = createContext(false);

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'class' | 'size' | 'onClick'> {
  kind?: 'primary' | 'danger' | 'quiet';
  size?: 'compact' | 'large';
  class?: string;
  /** If it returns a promise, the button shows that it is waiting and takes no press until that settles. */
  onClick?: ((event: TargetedMouseEvent<HTMLButtonElement>) => unknown) | undefined;
  /** Makes it wait for something that it didn't start. */
  busy?: boolean;
}

export function Button({ kind, size, class: extra, onClick, busy, ...rest }: Props) {
  const [pending, run] = useBusy();
  const submitting = useContext(Submitting) && rest.type === 'submit';
  const waiting = busy || pending || submitting;
  return (
    <button
      type="button"
      class={classes('button', kind, size, extra)}
      {...rest}
      {...(waiting && { 'aria-busy': true, 'aria-disabled': true })}
      onClick={(event) => (waiting ? event.preventDefault() : run(() => onClick?.(event)))}
    />
  );
}
