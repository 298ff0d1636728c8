/** Addresses are `/studio/PAGE/TAB`. */
import type { ComponentChildren, ComponentType } from 'preact';
import { createRouter } from '../../client/router.tsx';
import { Tabs } from '../../ui/tabs.tsx';

export const { route, href, go, Link } = createRouter('/studio/');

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
  const { id, View } = tabs.find((tab) => tab.id === route.value[1]) ?? tabs[0]!;
  return (
    <Tabs label={label} tabs={tabs} selected={id} onSelect={(tab) => go(href(page, tab))}>
      <View key={id} {...given} />
    </Tabs>
  );
}
