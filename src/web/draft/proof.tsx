/** The hashes of a deal, and checking the finished log against them in this browser. */
import { useState } from 'preact/hooks';
import { CardmillError } from '../../core/errors.ts';
import { slug } from '../../core/words.ts';
import type { Draft } from '../../protocol/draft.ts';
import { attempt, ServerError } from '../client/errors.ts';
import { fetchResponse } from '../client/http.ts';
import { Button } from '../ui/button.tsx';
import { download } from '../ui/download.ts';
import { Glyph } from '../ui/icon.tsx';
import { notes } from './state.ts';

export function Hashes({ proof }: Pick<Draft, 'proof'>) {
  const rows = {
    "The secret's hash": proof.commitment,
    "The setup's hash": proof.setupHash,
    'Your randomness': proof.entropy,
  };
  return (
    <dl class="hashes small">
      {Object.entries(rows).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt class="muted">{name}</dt>
              <dd>
                <code>{value}</code>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Proof({ draft }: { draft: Draft }) {
  const [verdict, setVerdict] = useState<{ isTrue: boolean; text: string }>();
  const noted = draft.seat === null ? undefined : notes.value.find((note) => note.draft === draft.id);
  const { commitment, setupHash, entropy } = noted ?? draft.proof;
  const file = `${slug(draft.title) || 'draft'}-log.json`;
  const fetchLog = async () => (await fetchResponse('GET', `/api/drafts/${draft.id}/log`)).text();

  async function check() {
    const [text, { verifyDraftLog }] = await Promise.all([fetchLog(), import('../../draft/log.ts')]);
    try {
      const { state } = verifyDraftLog(text, { commitment, setupHash, entropy: entropy ?? undefined });
      const keysOf = (pool: Draft['pool']) => pool.map(({ key, id }) => `${key} ${id}`).join();
      const isMine = draft.seat === null || keysOf(state.seats[draft.seat - 1]!.pool) === keysOf(draft.pool);
      if (!isMine)
        return setVerdict({ isTrue: false, text: 'The log gives your seat other cards than you have.' });
      const against = noted ? 'what this browser noted in the lobby' : 'the hashes above';
      setVerdict({
        isTrue: true,
        text: `The deal is true. This browser dealt every pack again, replayed every pick, and found ${against}.`,
      });
    } catch (error) {
      if (!(error instanceof CardmillError) || error instanceof ServerError) throw error;
      setVerdict({ isTrue: false, text: `The log is not true: ${error.problems[0]!.message}.` });
    }
  }

  return (
    <div class="panel stack">
      <p>
        The log now shows the server's secret and everyone's randomness. Dealing again from them proves that
        the packs were fixed by the hashes in the lobby. It can't prove that whoever runs the server didn't
        look at them.
      </p>
      <Hashes proof={{ commitment, setupHash, entropy }} />
      <div class="row">
        <Button kind="primary" onClick={() => attempt(check)}>
          Check the deal
        </Button>
        <Button onClick={() => attempt(async () => download(file, await fetchLog()))}>
          <Glyph name="download" />
          Download the log
        </Button>
      </div>
      <div role="status">
        {verdict && <p class={verdict.isTrue ? 'notice good' : 'notice bad'}>{verdict.text}</p>}
      </div>
      <p class="muted small">
        This page came from the server too. To trust none of its code, check the log with your own copy of
        cardmill:
      </p>
      <code class="verify-command">
        cardmill draft verify {file} --commitment {commitment} --setup-hash {setupHash}
        {entropy && /^\w+$/.test(entropy) && ` --entropy ${entropy}`}
      </code>
    </div>
  );
}
