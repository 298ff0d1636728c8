import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const state = signal<{ View?: ComponentType<Props>; failed?: boolean }>({});
  let isAsked = false;
  return function Lazy(props: Props) {
    if (!isAsked) {
      load().then(
        (View) => (state.value = { View }),
        () => (state.value = { failed: true }),
      );
    }
    isAsked = true;
    const { View, failed } = state.value;
    if (View) return <View {...props} />;
    if (!failed) return <p class="waiting muted">Loading…</p>;
    return (
      <p class="notice bad" role="alert">
        This part of the studio could not be fetched. Check the connection, then reload the page: your work is
        kept.
      </p>
    );
  };
}
