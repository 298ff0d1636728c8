import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { ConnectionStatus } from '../../client/socket.tsx';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { lazyDialog } from '../../ui/lazy.tsx';
import { whole } from '../../ui/numbers.ts';
import { Backdrop } from '../art/backdrop.tsx';
import { battle } from '../battle/campaign.ts';
import { run } from '../run/state.ts';
import { lastFought, player } from '../state/player.ts';
import { href } from '../state/route.ts';
import { regionOf, world } from '../state/world.ts';

const Help = lazyDialog('Help and settings', async () => (await import('./help.tsx')).Help);

export function HelpButton() {
  const [open, setOpen] = useState(false);
  const label = 'Help and settings';
  return (
    <>
      <Button
        kind="quiet"
        size="compact"
        aria-label={label}
        title={label}
        data-key="?"
        onClick={() => setOpen(true)}
      >
        <Icon name="help" />
      </Button>
      {open && <Help onClose={() => setOpen(false)} />}
    </>
  );
}

export const SECTIONS = [
  { id: 'world', name: 'World', icon: 'treasure-map' },
  { id: 'runs', name: 'Runs', icon: 'rolling-dices' },
  { id: 'packs', name: 'Packs', icon: 'present' },
  { id: 'decks', name: 'Decks', icon: 'card-pick' },
  { id: 'collection', name: 'Collection', icon: 'bookshelf' },
  { id: 'account', name: 'Account', icon: 'key' },
];

function Reminder({ screen }: { screen: string }) {
  if (battle.value?.status === 'active') {
    return (
      <p class="reminder">
        Your battle with {battle.value.setup.monster.name} is waiting.{' '}
        <a href={href('battle')}>Return to it</a>
      </p>
    );
  }
  if (run.value?.status === 'active' && screen !== 'runs') {
    return (
      <p class="reminder">
        Your run is waiting. <a href={href('run')}>Return to it</a>
      </p>
    );
  }
  const [retried] = player().retried;
  if (retried && screen !== 'packs') {
    return (
      <p class="reminder">
        The host has opened your {retried.pack.name}.{' '}
        <a href={href('packs', retried.pack.id)}>See what it held</a>
      </p>
    );
  }
  if (player().account.keySaved || screen === 'account') return null;
  return (
    <p class="reminder">
      Keep your cards safe. <a href={href('account')}>Save your recovery key</a>
    </p>
  );
}

/** What surrounds every screen but the battle. */
export function Frame({ screen, children }: { screen: string; children: ComponentChildren }) {
  const { packs, currency } = player();
  const { title, shop } = world();
  return (
    <div class="frame">
      {screen !== 'world' && <Backdrop dim scene={regionOf(lastFought.value ?? undefined)} />}
      <header class="top-bar">
        <span class="brand">{title}</span>
        <nav aria-label="Main">
          {SECTIONS.map(({ id, name, icon }) => (
            <a key={id} href={href(id)} aria-current={id === screen ? 'page' : undefined}>
              <Icon name={icon} />
              {name}
              {id === 'packs' && packs.length > 0 && <span class="count">{packs.length}</span>}
            </a>
          ))}
          <a href="/draft">
            <Icon name="card-draw" />
            Draft
          </a>
        </nav>
        <span class="chip purse">
          <Icon name="two-coins" /> {whole(currency)} {shop.currency}
        </span>
        <ConnectionStatus />
        <HelpButton />
      </header>
      <Reminder screen={screen} />
      <main tabIndex={-1}>{children}</main>
    </div>
  );
}
