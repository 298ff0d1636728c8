import { Confirmation } from './dialog.tsx';
import { Toasts } from './toast.tsx';
import { Tooltip } from './tooltip.tsx';

/** Rendered once, it makes `confirm`, `toast` and `tip` work. */
export function Overlays() {
  return (
    <>
      <Confirmation />
      <Toasts />
      <Tooltip />
    </>
  );
}
