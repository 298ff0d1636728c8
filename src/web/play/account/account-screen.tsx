import { useState } from 'preact/hooks';
import { sum } from '../../../core/stats.ts';
import { counted } from '../../../core/words.ts';
import { attempt } from '../../client/errors.ts';
import { request } from '../../client/http.ts';
import { unsavedKey } from '../../client/session.ts';
import { Button } from '../../ui/button.tsx';
import { Credits } from '../../ui/credits.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { toast } from '../../ui/toast.tsx';
import { forgetDrafts } from '../decks/drafts.ts';
import { player, signedIn } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { leave } from '../state/session.ts';
import './account.css';
import { AddressPanel } from './address.tsx';
import { KeyPanel } from './key-panel.tsx';
import { Recovery } from './recovery.tsx';

const UNSAVED =
  'You haven’t saved this account’s recovery key. Without it you can’t get back to these cards.';

/** The next person at this browser must not find the key. */
function depart() {
  unsavedKey.value = null;
  if (signedIn.value) leave();
  go(href('world'), { replace: true });
}

async function signOut() {
  const { keySaved } = player().account;
  const text = keySaved ? 'You will need your recovery key to sign in again.' : UNSAVED;
  if (!(await confirm({ title: 'Sign out?', text, action: 'Sign out', danger: !keySaved }))) return;
  await request('DELETE', '/api/session');
  depart();
}

async function deleteAccount() {
  const { id } = player().account;
  const text = 'Your cards, decks, packs and progress are erased from the server. This can’t be undone.';
  if (!(await confirm({ title: 'Delete your account?', text, action: 'Delete for good', danger: true })))
    return;
  await request('DELETE', '/api/account', { body: { account: id } });
  forgetDrafts(id);
  depart();
  toast('Your account is deleted.');
}

async function exportData() {
  const data = await request('GET', '/api/account/export');
  download('cardmill-account.json', JSON.stringify(data, null, 2));
}

export function AccountScreen() {
  const [recovering, setRecovering] = useState(false);
  const { account, stages, collection, relics } = player();
  const wins = sum(stages.map((stage) => stage.wins));
  return (
    <div class="page stack">
      <div>
        <h1>Account</h1>
        <p class="muted">
          {counted(wins, 'win')} · {stages.filter((stage) => stage.wins > 0).length} of {stages.length} stages
          · {counted(Object.keys(collection).length, 'different card')} · {counted(relics.length, 'relic')}
        </p>
      </div>
      <div class="account">
        <KeyPanel />
        <AddressPanel />
        <section class="panel stack">
          <h2>This browser</h2>
          <p>To play on another device, open this site there and give it your key.</p>
          <div class="row">
            <Button onClick={() => setRecovering(true)}>Sign in with a key</Button>
            <Button onClick={() => attempt(signOut)}>Sign out</Button>
          </div>
        </section>
        <section class="panel stack">
          <h2>Your data</h2>
          <p>
            Account <code>{account.id}</code>.
            {!account.may.deleteAccount &&
              ' Sign in with your key to delete it: this session came by address alone.'}
          </p>
          <div class="row">
            <Button onClick={() => attempt(exportData)}>Export</Button>
            <Button
              kind="danger"
              disabled={!account.may.deleteAccount}
              onClick={() => attempt(deleteAccount)}
            >
              Delete account
            </Button>
          </div>
        </section>
      </div>
      <Credits />
      {recovering && (
        <Recovery warning={account.keySaved ? undefined : UNSAVED} onClose={() => setRecovering(false)} />
      )}
    </div>
  );
}
