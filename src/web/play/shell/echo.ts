const DOUBLE_CLICK_MS = 600;
const BOUNCE_MS = 300;
let last = { control: '', at: 0 };

/**
 * Whether a press is the second half of a double click or a held key. By then a new turn may have begun or
 * another card slid under the pointer, so the server could not tell it from a wanted move.
 */
export function isEcho(control: string, event: UIEvent): boolean {
  if (event instanceof KeyboardEvent && event.repeat) return true;
  const within = event.detail > 1 ? DOUBLE_CLICK_MS : control === last.control ? BOUNCE_MS : 0;
  if (event.timeStamp - last.at < within) return true;
  last = { control, at: event.timeStamp };
  return false;
}
