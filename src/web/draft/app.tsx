/** The draft app: the page for hosting at /draft, and one table at /draft/ID. */
import { useEffect, useState } from 'preact/hooks';
import { ConnectionStatus } from '../client/socket.tsx';
import { Button } from '../ui/button.tsx';
import { Credits } from '../ui/credits.tsx';
import { Glyph } from '../ui/icon.tsx';
import { Overlays } from '../ui/overlays.tsx';
import { After } from './after.tsx';
import { Home } from './home.tsx';
import { Lobby } from './lobby.tsx';
import { Picking } from './picking.tsx';
import { catalogue, draft, href, Link, route, trouble } from './state.ts';
import { ClaimNotice, ListReport, TableDialog } from './table.tsx';

function Room() {
  const [view, cards, problem] = [draft.value, catalogue.value, trouble.value];
  if (problem?.isFinal || !view || !cards) {
    return (
      <div class="waiting stack">
        <h1>{problem?.isFinal ? 'No draft here' : 'Finding the table'}</h1>
        <p role="status">{problem && `${problem.message}${problem.isFinal ? '' : ' Trying again…'}`}</p>
        {problem?.isFinal && <Link to={href()}>Host a draft</Link>}
      </div>
    );
  }
  const Screen = { lobby: Lobby, picking: Picking, building: After }[view.status];
  return (
    <>
      <ListReport draft={view} />
      {view.claim && <ClaimNotice draft={view} claim={view.claim} />}
      <Screen draft={view} catalogue={cards} />
    </>
  );
}

export function App() {
  const [isTableOpen, setTableOpen] = useState(false);
  const [id] = route.value;
  const view = trouble.value?.isFinal ? undefined : draft.value;
  const title = `${view?.pack ? 'Your pick · ' : ''}${view ? `${view.title} · ` : ''}cardmill draft`;
  useEffect(() => {
    document.title = title;
  }, [title]);
  // A new screen starts at its top, for the eye and for the keyboard.
  useEffect(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.closest('main'))
      document.querySelector('main')!.focus({ preventScroll: true });
  }, [id, view?.status]);
  return (
    <>
      <header class="top">
        <Link to={href()} class="brand">
          cardmill <span>draft</span>
        </Link>
        <span class="grow" />
        {id ? (
          <ConnectionStatus />
        ) : (
          <nav class="row" aria-label="cardmill">
            <a href="/">Game</a>
            <a href="/studio">Studio</a>
          </nav>
        )}
        {view && view.status !== 'lobby' && (
          <Button size="compact" onClick={() => setTableOpen(true)}>
            <Glyph name="menu" />
            Table
          </Button>
        )}
      </header>
      <main tabIndex={-1} class="stack">
        {id ? <Room /> : <Home />}
      </main>
      <footer class="foot">
        <Credits />
      </footer>
      {view && isTableOpen && <TableDialog draft={view} onClose={() => setTableOpen(false)} />}
      <Overlays />
    </>
  );
}
