import { unsavedKey } from '../../client/session.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { copyText, download } from '../../ui/download.ts';
import { Glyph } from '../../ui/icon.tsx';
import { player } from '../state/player.ts';
import { world } from '../state/world.ts';
import { changeAccount } from './change.ts';

function keyFile(key: string): string {
  return `${world().title} at ${location.origin}\nWhoever has this key can play as you.\n\nRecovery key: ${key}\n`;
}

async function markSaved() {
  if (await changeAccount('POST', 'key-saved')) unsavedKey.value = null;
}

async function replace() {
  const text = 'The old key stops working, and every other browser is signed out.';
  if (await confirm({ title: 'Make a new key?', text, action: 'Make a new key' }))
    await changeAccount('POST', 'key');
}

export function KeyPanel() {
  const { id, keySaved, may } = player().account;
  const key = !keySaved && unsavedKey.value?.account === id ? unsavedKey.value.key : undefined;
  return (
    <section class="panel paper stack key-panel">
      <h2>Recovery key</h2>
      <p>
        There is no password. This key is the way back to your cards, on any device. Whoever has it can play
        as you.
      </p>
      {key ? (
        <>
          <code class="key">{key}</code>
          <div class="row">
            <Button onClick={() => copyText(key)}>
              <Glyph name="copy" /> Copy
            </Button>
            <Button onClick={() => download('recovery-key.txt', keyFile(key))}>
              <Glyph name="download" /> Download
            </Button>
            <Button kind="primary" onClick={markSaved}>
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
              : 'Your key isn’t marked as saved, and only the browser that was given it can show it.'}
            {!may.replaceKey &&
              ' This session came by address alone, so it can’t make a new key; the host can.'}
          </p>
          <div class="row">
            <Button disabled={!may.replaceKey} onClick={replace}>
              Make a new key
            </Button>
            {!keySaved && <Button onClick={markSaved}>I have saved it</Button>}
          </div>
        </>
      )}
    </section>
  );
}
