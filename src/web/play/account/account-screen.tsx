/** The account screen: the recovery key, sign-in by address, signing out, export and deletion. */
import { useState } from 'preact/hooks';
import { sum } from '../../../core/stats.ts';
import { counted } from '../../../core/words.ts';
import type { SessionAnswer } from '../../../protocol/account.ts';
import { attempt, failedWith } from '../../client/errors.ts';
import { request } from '../../client/http.ts';
import { unsavedKey } from '../../client/session.ts';
import { Button } from '../../ui/button.tsx';
import { Credits } from '../../ui/credits.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { copyText, download } from '../../ui/download.ts';
import { Glyph } from '../../ui/icon.tsx';
import { toast } from '../../ui/toast.tsx';
import { forgetUnsavedDecks } from '../decks/deck-edits.ts';
import { type Loaded, useLoaded, Waiting } from '../state/loading.tsx';
import { forgetNewCards, player, signedIn } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { addressOffered, followOtherTab, leave, takeAnswer } from '../state/session.ts';
import { world } from '../state/world.ts';
import { Recovery } from './recovery.tsx';
import './account.css';

/** A request about the account on screen. If the cookie is now another's, it is refused and the page follows. */
async function requestAsPlayer<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  try {
    return await request(method, path, { body, account: player().account.id });
  } catch (error) {
    if (failedWith(error, 'other-account')) followOtherTab();
    throw error;
  }
}

/** Makes a change under `/api/account`, and answers whether it was made. */
async function changeAccount(method: string, path: string, body: object = {}): Promise<boolean> {
  const answer = await attempt(() => requestAsPlayer<SessionAnswer>(method, `/api/account/${path}`, body));
  if (answer) takeAnswer(answer);
  return Boolean(answer);
}

function keyFile(key: string): string {
  return `${world().title} at ${location.origin}\nWhoever has this key can play as you.\n\nRecovery key: ${key}\n`;
}

function dropKey(key: string) {
  if (unsavedKey.value?.key === key) unsavedKey.value = null;
}

async function markSaved(privkey: string) {
  if (await changeAccount('POST', 'key-saved', { privkey })) dropKey(privkey);
}

/** The key that this browser holds, once the server has said that it hasn't been replaced elsewhere. */
function useCurrentKey(): Loaded<string | null> {
  const { account } = player();
  const held = !account.keySaved && unsavedKey.value?.account === account.id ? unsavedKey.value.key : null;
  const checked = useLoaded(
    held,
    async () => {
      if (!held) return null;
      const { current } = await requestAsPlayer<{ current: boolean }>('POST', '/api/account/key-check', {
        privkey: held,
      });
      if (!current) dropKey(held);
      return current ? held : null;
    },
    account,
  );
  return held ? checked : { value: null };
}

async function replace() {
  const text = 'The old key stops working, and every other browser is signed out.';
  if (await confirm({ title: 'Make a new key?', text, action: 'Make a new key' }))
    await changeAccount('POST', 'key');
}

function KeyPanel() {
  const { keySaved, may } = player().account;
  const { value: key, error } = useCurrentKey();
  return (
    <section class="panel paper stack key-panel">
      <h2>Recovery key</h2>
      <p>
        There is no password. This key is the way back to your cards, on any device. Whoever has it can play
        as you.
      </p>
      {key === undefined ? (
        <Waiting error={error} />
      ) : key ? (
        <>
          <code class="key">{key}</code>
          <div class="row">
            <Button onClick={() => copyText(key)}>
              <Glyph name="copy" /> Copy
            </Button>
            <Button onClick={() => download('recovery-key.txt', keyFile(key))}>
              <Glyph name="download" /> Download
            </Button>
            <Button kind="primary" onClick={() => markSaved(key)}>
              I have saved it
            </Button>
          </div>
          <p class="muted small">Once you say that it is saved, it can’t be shown again.</p>
        </>
      ) : (
        <>
          <p class={keySaved ? 'notice good' : 'notice bad'}>
            {keySaved
              ? 'You have saved your key. If you lose it, make a new one.'
              : 'Your key isn’t marked as saved, and this browser doesn’t hold it. Save it in the browser that was given it, or sign in here with it.'}
            {!may.replaceKey &&
              ' This session came by address alone, so it can’t make a new key; the host can.'}
          </p>
          <div class="row">
            <Button disabled={!may.replaceKey} onClick={replace}>
              Make a new key
            </Button>
          </div>
        </>
      )}
    </section>
  );
}

const TITLE = 'Remember this address?';
const ACTION = 'Remember this address';

const remember = () => changeAccount('PUT', 'address', { warned: true });

/** Follows a sign-in by key at a new address. */
export function AddressOffer() {
  const close = () => {
    addressOffered.value = false;
  };
  return (
    <Dialog title={TITLE} onClose={close}>
      <p>This browser stays signed in either way. {player().account.addressWarning}</p>
      <div class="row actions">
        <Button onClick={() => remember().then(close)}>{ACTION}</Button>
        <Button kind="primary" onClick={close}>
          No thanks
        </Button>
      </div>
    </Dialog>
  );
}

function AddressPanel() {
  const { ipLogin, addressRemembered, addresses, addressWarning, may } = player().account;
  const ask = async () =>
    (await confirm({ title: TITLE, text: addressWarning, action: ACTION })) && remember();
  return (
    <section class="panel stack">
      <h2>Sign-in by address</h2>
      <p>
        {ipLogin === 'off'
          ? 'This server never signs anyone in by network address.'
          : addressRemembered
            ? 'On. A browser at this network address is signed in as you, with no key.'
            : 'Off here. A new browser at this network address needs your recovery key.'}
      </p>
      <div class="row">
        {!addressRemembered && may.rememberAddress && <Button onClick={ask}>{ACTION}</Button>}
        {addresses > 0 && (
          <Button onClick={() => changeAccount('DELETE', 'address')}>
            Forget {counted(addresses, 'address', 'addresses')}
          </Button>
        )}
      </div>
    </section>
  );
}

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
  await requestAsPlayer('DELETE', '/api/session');
  depart();
}

async function deleteAccount() {
  const { id } = player().account;
  const text = 'Your cards, decks, packs and progress are erased from the server. This can’t be undone.';
  if (!(await confirm({ title: 'Delete your account?', text, action: 'Delete for good', danger: true })))
    return;
  await requestAsPlayer('DELETE', '/api/account', { account: id });
  forgetUnsavedDecks(id);
  forgetNewCards(id);
  depart();
  toast('Your account is deleted.');
}

async function exportData() {
  const data = await requestAsPlayer('GET', '/api/account/export');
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
