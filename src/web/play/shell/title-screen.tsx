import { useState } from 'preact/hooks';
import type { SessionAnswer } from '../../../protocol/account.ts';
import { attempt } from '../../client/errors.ts';
import { signIn, signInOrCreate, unsavedKey } from '../../client/session.ts';
import { Button } from '../../ui/button.tsx';
import { Credits } from '../../ui/credits.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { lazyDialog } from '../../ui/lazy.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { Backdrop } from '../art/backdrop.tsx';
import { Portrait } from '../art/pictures.tsx';
import { startBattle } from '../battle/campaign.ts';
import { signedIn } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { enterAs } from '../state/session.ts';
import { regionOf, world } from '../state/world.ts';
import './title-screen.css';

const Recovery = lazyDialog(
  'Sign in with a key',
  async () => (await import('../account/recovery.tsx')).Recovery,
);

const CAST = 5;

/** Bosses from across the world, the last in the middle. */
function cast() {
  const { stages } = world();
  const bosses = stages.filter(({ monster }) => monster.boss);
  const pool = bosses.length >= CAST ? bosses : stages;
  const chosen = pool
    .filter((_, at) => at % Math.max(1, Math.floor(pool.length / CAST)) === 0)
    .slice(0, CAST - 1);
  return [...new Set(chosen.toSpliced(chosen.length >> 1, 0, pool.at(-1)!))];
}

async function mayStartAfresh(): Promise<boolean> {
  const text =
    'This browser holds the unsaved recovery key of an account, which would be lost. Play returns to that account.';
  return (
    !unsavedKey.value ||
    confirm({ title: 'Start a new account?', text, action: 'Lose the key', danger: true })
  );
}

/** `onBusy` keeps this screen up until a new player's first battle is ready. */
export function TitleScreen({ busy, onBusy }: { busy: boolean; onBusy(busy: boolean): void }) {
  const [recovering, setRecovering] = useState(false);
  const { title, cards, stages, regions } = world();

  /** Without a `screen`, a new player goes straight to the first battle. */
  async function enter(start: () => Promise<SessionAnswer>, screen?: string) {
    if (busy) return;
    onBusy(true);
    await attempt(async () => {
      const answer = await start();
      await enterAs(answer);
      const { account, privkey } = answer;
      const first = signedIn.value?.stages.find(({ unlocked }) => unlocked);
      if (screen) go(href(screen));
      else if (privkey && first) await startBattle(first.id);
      if (account.via === 'address') toast('Welcome back. You were signed in by this network address.');
    });
    onBusy(false);
  }

  return (
    <main class="title-screen" tabIndex={-1}>
      <Backdrop scene={regions[0]!} />
      <div class="title-cast">
        {cast().map(({ id, monster }) => (
          <Portrait key={id} art={monster} tone={regionOf(id).hex} />
        ))}
      </div>
      <h1>{title}</h1>
      <p class="title-line">
        Read the monster. Bend its dice. {whole(cards)} cards to find across {stages.length} stages.
      </p>
      <Button kind="primary" size="large" busy={busy} onClick={() => enter(signInOrCreate)}>
        Play
      </Button>
      <div class="row">
        <Button size="compact" onClick={() => setRecovering(true)}>
          I have a recovery key
        </Button>
        <Button
          size="compact"
          onClick={async () => (await mayStartAfresh()) && enter(() => signIn({ fresh: true }))}
        >
          New account
        </Button>
      </div>
      <nav class="title-more" aria-label="More to do">
        <Button onClick={() => enter(signInOrCreate, 'runs')}>
          <Icon name="rolling-dices" /> Risk a run
        </Button>
        <a class="button" href="/draft">
          <Icon name="card-draw" /> Hold a draft
        </a>
        <a class="button" href="/studio/ballpark">
          <Icon name="baseball-glove" /> Replay a season
        </a>
        <a class="button" href="/studio/packs/odds">
          <Icon name="histogram" /> Check a booster’s odds
        </a>
      </nav>
      <footer>
        <p class="muted small">
          No password and no email. Made with cardmill; designers, see the <a href="/studio">studio</a>.
        </p>
        <Credits />
      </footer>
      {recovering && <Recovery onClose={() => setRecovering(false)} />}
    </main>
  );
}
