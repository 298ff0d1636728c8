/**
 * Components whose code is fetched when they are first shown. One whose fetch meets an outage says so, and appears
 * by itself when the server is back.
 *
 *     const Decks = lazy(async () => (await import('./decks.tsx')).Decks);
 */
import { signal } from '@preact/signals';
import type { ComponentChildren, ComponentType } from 'preact';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

const RETRY_MS = 1000;
const JUST_RELOADED_MS = 30_000;

export function LoadFailure() {
  return (
    <div class="waiting stack">
      <p role="alert">This part couldn’t be shown. Check your connection; nothing is lost.</p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </div>
  );
}

export function Outage() {
  return (
    <p class="waiting" role="alert">
      The server can’t be reached. This will appear as soon as it is back; nothing is lost.
    </p>
  );
}

/** A browser remembers a failed import until the page is reloaded, so none is tried while the server is away. */
export async function serverReachable(onOutage: () => void): Promise<void> {
  for (;;) {
    const response = await fetch(import.meta.url, { method: 'HEAD', cache: 'no-store' }).catch(
      () => undefined,
    );
    if (response && response.status < 500) return;
    onOutage();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function wasJustReloaded(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload' && performance.now() < JUST_RELOADED_MS;
}

export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  frame: (notice: ComponentChildren, props: Props) => ComponentChildren = (notice) => notice,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props>>();
  const notice = signal<ComponentChildren>();
  let started = false;

  /** Answers whether there was an outage to wait out. */
  async function waitForServer(): Promise<boolean> {
    let waited = false;
    await serverReachable(() => {
      waited = true;
      notice.value = <Outage />;
    });
    return waited;
  }

  async function start() {
    started = true;
    await waitForServer();
    try {
      loaded.value = await load();
    } catch {
      // An outage began just now, or a new release has replaced the file. Only a reload mends either.
      // A file that is gone for good must not make the page reload without end.
      if ((await waitForServer()) || !wasJustReloaded()) location.reload();
      else notice.value = <LoadFailure />;
    }
  }

  return (props) => {
    if (!started) start();
    const Loaded = loaded.value;
    if (Loaded) return <Loaded {...props} />;
    // It may stand for a dialog, so it takes no room.
    return notice.value ? frame(notice.value, props) : <span class="waiting sr-only">Loading…</span>;
  };
}

/** For a dialog: an outage is shown in a dialog too, which can be closed. */
export function lazyDialog<Props extends { onClose(): void }>(
  title: string,
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy(load, (notice, { onClose }) => (
    <Dialog title={title} onClose={onClose}>
      {notice}
    </Dialog>
  ));
}
