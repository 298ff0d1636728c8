import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { Button } from '../../ui/button.tsx';

export function Waiting({ error }: { error?: string | undefined }) {
  return (
    <p class={error ? 'notice bad' : 'waiting muted'} role="status">
      {error ?? 'Loading…'}
    </p>
  );
}

export function Unloadable() {
  return (
    <div class="waiting stack">
      <p role="alert">
        This part of the game couldn’t be shown. Check your connection; your progress is safe.
      </p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </div>
  );
}

/** A component whose code is fetched when it is first shown, which keeps the first battle small. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props>>();
  let asked = false;
  return (props: Props) => {
    if (!asked) {
      asked = true;
      load()
        .catch(() => Unloadable)
        .then((component) => {
          loaded.value = component;
        });
    }
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : <span class="sr-only">Loading…</span>;
  };
}
