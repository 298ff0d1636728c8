/**
 * Addresses within an app. Each app makes one router, under a path or in the hash:
 *
 *     export const { route, href, go, Link } = createRouter('/studio/'); // or '#/'
 *     go(href('packs', 'odds'));
 *     const [page, tab] = route.value;
 */
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';

interface LinkProps {
  /** From `href`. */
  to: string;
  current?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function createRouter(base: string) {
  const inHash = base.startsWith('#');
  const address = () => (inHash ? location.hash : location.pathname);

  function read(): (string | undefined)[] {
    try {
      return address().slice(base.length).split('/').filter(Boolean).map(decodeURIComponent);
    } catch {
      return [];
    }
  }

  /** The parts of the address. It is a new array at each visit, even to the same address. */
  const route = signal(read());
  addEventListener(inHash ? 'hashchange' : 'popstate', () => {
    route.value = read();
  });

  const href = (...parts: (string | undefined)[]) =>
    base + parts.flatMap((part) => (part ? encodeURIComponent(part) : [])).join('/');

  /** With `replace`, the Back button skips the present screen. */
  function go(to: string, { replace = false } = {}): void {
    history[replace || to === address() ? 'replaceState' : 'pushState'](null, '', to);
    route.value = read();
  }

  /** A link that doesn't reload the page. In the hash, a plain `<a>` does as well. */
  function Link({ to, current, ...rest }: LinkProps) {
    const follow = (event: MouseEvent) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(to);
    };
    return <a href={to} aria-current={current ? 'page' : undefined} onClick={follow} {...rest} />;
  }

  return { route, href, go, Link };
}
