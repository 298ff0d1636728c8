/** The game’s root: it resumes the session, then shows the screen that the address names. */
import type { ComponentType } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { ConnectionStatus } from '../../client/socket.tsx';
import { LoadFailure, lazy, Outage } from '../../ui/lazy.tsx';
import { battle } from '../battle/campaign.ts';
import { CampaignBattle } from '../battle/campaign-battle.tsx';
import { run } from '../run/state.ts';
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
  runs: lazy(async () => (await import('../run/lobby.tsx')).Lobby),
  packs: lazy(async () => (await import('../packs/packs-screen.tsx')).PacksScreen),
  decks: lazy(async () => (await import('../decks/decks-screen.tsx')).DecksScreen),
  collection: lazy(async () => (await import('../collection/collection-screen.tsx')).CollectionScreen),
  account: lazy(async () => (await import('../account/account-screen.tsx')).AccountScreen),
};

const RunScreen = lazy(async () => (await import('../run/run-screen.tsx')).RunScreen);
const AddressOffer = lazy(async () => (await import('../account/account-screen.tsx')).AddressOffer);

function Game() {
  const [entering, setEntering] = useState(false);
  const [screen, detail] = route.value;
  const account = entering ? undefined : signedIn.value?.account.id;
  const fight = screen === 'battle' ? battle.value : null;
  const running = screen === 'run' ? run.value : null;
  const section = SECTIONS.find(({ id }) => id === (screen === 'run' ? 'runs' : screen)) ?? SECTIONS[0]!;
  const name = account && (fight ? 'Battle' : running ? 'Run' : section.name);
  useLayoutEffect(() => {
    document.title = [name, world().title].filter(Boolean).join(' · ');
    document.querySelector('main')?.focus({ preventScroll: true });
  }, [name]);

  if (!account) return <TitleScreen busy={entering} onBusy={setEntering} />;
  if (fight) return <CampaignBattle key={fight.id} battle={fight} />;
  if (running) return <RunScreen key={running.id} run={running} />;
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
        const underWay = run.value ? 'run' : battle.value && 'battle';
        if (underWay && !location.hash) go(href(underWay), { replace: true });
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
