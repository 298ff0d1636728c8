/** Addresses are `/studio/PAGE/TAB`. */
import { signal } from '@preact/signals';
import type { ComponentChildren, ComponentType } from 'preact';
import { Tabs } from '../../ui/tabs.tsx';

function readAddress() {
  const [, , page, tab] = location.pathname.split('/');
  return { page, tab };
}

export const route = signal(readAddress());
addEventListener('popstate', () => {
  route.value = readAddress();
});

export function go(to: string): void {
  if (location.pathname !== `/studio/${to}`) history.pushState(null, '', `/studio/${to}`);
  route.value = readAddress();
}

export function Link({
  to,
  current,
  children,
}: {
  to: string;
  current?: boolean;
  children: ComponentChildren;
}) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return (
    <a href={`/studio/${to}`} aria-current={current ? 'page' : undefined} onClick={follow}>
      {children}
    </a>
  );
}

export interface PageTab<Props> {
  id: string;
  label: ComponentChildren;
  View: ComponentType<Props>;
}

/** Tabs that each have an address. */
export function PageTabs<Props extends object>(props: {
  page: string;
  label: string;
  tabs: readonly PageTab<Props>[];
  given: Props;
}) {
  const { page, label, tabs, given } = props;
  const { id, View } = tabs.find((tab) => tab.id === route.value.tab) ?? tabs[0]!;
  return (
    <Tabs label={label} tabs={tabs} selected={id} onSelect={(tab) => go(`${page}/${tab}`)}>
      <View key={id} {...given} />
    </Tabs>
  );
}
