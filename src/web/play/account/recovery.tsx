import { useState } from 'preact/hooks';
import { errorMessage } from '../../client/errors.ts';
import { signIn } from '../../client/session.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { go, href } from '../state/route.ts';
import { enterAs } from '../state/session.ts';

/** A downloaded key file has words around the key, and people paste all of it. */
const KEY_LINE = /^Recovery key:(.*)$/m;

export function Recovery({ warning, onClose }: { warning?: string | undefined; onClose(): void }) {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  const [busy, setBusy] = useState(false);

  async function onSubmit(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    try {
      await enterAs(await signIn({ privkey: KEY_LINE.exec(text)?.[1] ?? text }));
      go(href('world'));
      toast('Welcome back.', 'good');
    } catch (error) {
      setProblem(errorMessage(error));
    }
    setBusy(false);
  }

  return (
    <Dialog title="Sign in with a key" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        {warning && <p class="notice bad">{warning}</p>}
        <label class="field">
          <span>Your recovery key</span>
          <textarea
            rows={4}
            required
            autofocus
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        {problem && (
          <p class="notice bad" role="alert">
            {problem}
          </p>
        )}
        <div class="row actions">
          <Button type="submit" kind="primary" aria-disabled={busy}>
            Sign in
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
