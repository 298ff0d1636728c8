/** The studio's frame and its pages. Each page's code is fetched when it is first shown. */
import type { ComponentType } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { forget } from '../client/storage.ts';
import { Button } from '../ui/button.tsx';
import { Credits } from '../ui/credits.tsx';
import { confirm } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { lazy } from '../ui/lazy.tsx';
import { Overlays } from '../ui/overlays.tsx';
import { href, Link, route } from './common/route.tsx';

interface Page {
  id: string;
  title: string;
  icon: string;
  View: ComponentType;
}

const PAGES: Page[] = [
  {
    id: 'packs',
    title: 'Pack lab',
    icon: 'card-pick',
    View: lazy(async () => (await import('./packs/page.tsx')).PackLab),
  },
  {
    id: 'dice',
    title: 'Dice lab',
    icon: 'rolling-dices',
    View: lazy(async () => (await import('./dice/page.tsx')).DiceLab),
  },
  {
    id: 'ballpark',
    title: 'Ballpark',
    icon: 'baseball-bat',
    View: lazy(async () => (await import('./ballpark/page.tsx')).Ballpark),
  },
  {
    id: 'store',
    title: 'Card store',
    icon: 'bookshelf',
    View: lazy(async () => (await import('./store/page.tsx')).CardStore),
  },
  {
    id: 'desk',
    title: "Operator's desk",
    icon: 'key',
    View: lazy(async () => (await import('./desk/page.tsx')).Desk),
  },
];

export function App() {
  const page = PAGES.find(({ id }) => id === route.value[0]) ?? PAGES[0]!;
  useEffect(() => {
    document.title = `${page.title} · cardmill studio`;
  }, [page]);
  return (
    <>
      <header class="masthead">
        <p class="wordmark">
          cardmill <span>studio</span>
        </p>
        <nav aria-label="Studio">
          {PAGES.map(({ id, title, icon }) => (
            <Link key={id} to={href(id)} current={id === page.id}>
              <Icon name={icon} />
              {title}
            </Link>
          ))}
        </nav>
        <a class="to-game" href="/">
          Play the game
        </a>
      </header>
      <main class="stack">
        <h1 class="sr-only">{page.title}</h1>
        <ErrorBoundary key={page.id} page={page} />
      </main>
      <footer>
        <Credits />
      </footer>
      <Overlays />
    </>
  );
}

/** Saved work that a page can't show must not lock its owner out for good. */
function ErrorBoundary({ page }: { page: Page }) {
  const [error] = useErrorBoundary(reportError);
  if (!error) return <page.View />;
  const startAfresh = async () => {
    const text = `This forgets the work that this browser keeps for the ${page.title.toLowerCase()}. Nothing on the server changes.`;
    if (!(await confirm({ title: 'Start afresh?', text, action: 'Forget it', danger: true }))) return;
    await forget(`studio.${page.id}`);
    location.reload();
  };
  return (
    <section class="panel paper stack" role="alert">
      <h2>This page could not be shown</h2>
      <p>{String(error)}</p>
      <div class="row">
        <Button kind="primary" onClick={() => location.reload()}>
          Reload
        </Button>
        <Button onClick={startAfresh}>Start afresh</Button>
      </div>
    </section>
  );
}
