/** The game’s root: it resumes the session, then shows the screen that the address names. */
import type { ComponentType } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { ConnectionStatus } from '../../client/socket.tsx';
import { LoadFailure, lazy, Outage } from '../../ui/lazy.tsx';
import { BattleScreen } from '../battle/battle-screen.tsx';
import { battle } from '../battle/playback.ts';
import { Waiting } from '../state/loading.tsx';
import { signedIn } from '../state/player.ts';
import { go, href, route } from '../state/route.ts';
import { addressOffered, resume } from '../state/session.ts';
import { world } from '../state/world.ts';
import { Frame, SECTIONS } from './frame.tsx';
import './shell.css';
import { TitleScreen } from './title-screen.tsx';

const SCREENS: Record<string, ComponentType<{ detail: string | undefined }>> = {
  world: lazy(async () => (await import('../world/world-screen.tsx')).WorldScreen),
  packs: lazy(async () => (await import('../packs/packs-screen.tsx')).PacksScreen),
  decks: lazy(async () => (await import('../decks/decks-screen.tsx')).DecksScreen),
  collection: lazy(async () => (await import('../collection/collection-screen.tsx')).CollectionScreen),
  account: lazy(async () => (await import('../account/account-screen.tsx')).AccountScreen),
};

const AddressOffer = lazy(async () => (await import('../account/account-screen.tsx')).AddressOffer);

function Game() {
  const [entering, setEntering] = useState(false);
  const [screen, detail] = route.value;
  const account = entering ? undefined : signedIn.value?.account.id;
  const fight = screen === 'battle' ? battle.value : null;
  const section = SECTIONS.find(({ id }) => id === screen) ?? SECTIONS[0]!;
  const name = account && (fight ? 'Battle' : section.name);
  useLayoutEffect(() => {
    document.title = [name, world().title].filter(Boolean).join(' · ');
    document.querySelector('main')?.focus({ preventScroll: true });
  }, [name]);

  if (!account) return <TitleScreen busy={entering} onBusy={setEntering} />;
  if (fight) return <BattleScreen key={fight.id} battle={fight} />;
  const Screen = SCREENS[section.id]!;
  return (
    <Frame key={`${account}-${section.id}`} screen={section.id}>
      <Screen detail={detail} />
      {addressOffered.value && <AddressOffer />}
    </Frame>
  );
}

const RETRY_MS = 2000;

export function App() {
  const [boot, setBoot] = useState<'loading' | 'outage' | 'ready'>('loading');
  const [crash] = useErrorBoundary(reportError);
  useEffect(function start() {
    resume().then(
      () => {
        if (battle.value && !location.hash) go(href('battle'), { replace: true });
        setBoot('ready');
      },
      () => {
        setBoot('outage');
        setTimeout(start, RETRY_MS);
      },
    );
  }, []);
  if (boot === 'ready' && !crash) return <Game />;
  return (
    <main>
      {crash ? <LoadFailure /> : boot === 'outage' ? <Outage /> : <Waiting />}
      {boot === 'loading' && <ConnectionStatus />}
    </main>
  );
}
