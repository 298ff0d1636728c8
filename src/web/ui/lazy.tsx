import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { Button } from './button.tsx';

export function Unloadable() {
  return (
    <div class="waiting stack">
      <p role="alert">This part couldn’t be shown. Check your connection; nothing is lost.</p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </div>
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props>>();
  let asked = false;
  return (props) => {
    if (!asked) {
      asked = true;
      load()
        .catch(() => Unloadable)
        .then((component) => {
          loaded.value = component;
        });
    }
    const Loaded = loaded.value;
    // It may stand for a dialog, so it takes no room.
    return Loaded ? <Loaded {...props} /> : <span class="waiting sr-only">Loading…</span>;
  };
}
