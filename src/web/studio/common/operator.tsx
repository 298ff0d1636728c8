/** The operator's token: where it is kept, the requests that carry it, and the form that asks for it. */

import { useState } from 'preact/hooks';
import { CardmillError } from '../../../core/errors.ts';
import { type RequestOptions, request } from '../../client/http.ts';
import { persistedInTab } from '../../client/storage.ts';
import { Button } from '../../ui/button.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';
import { useTask } from '../work/use-task.ts';
import { Status } from './status.tsx';

/** Kept for this tab only, and never left in the address. */
export const token = persistedInTab('studio.token');

/** Takes the token from `#token=…`, now and whenever such a link is pasted into this tab. */
export function watchForToken(): void {
  const take = () => {
    // A token may hold a plus sign, which a query would read as a space.
    const given = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
    if (given === null) return;
    token.value = given;
    history.replaceState(null, '', location.pathname + location.search);
  };
  take();
  addEventListener('hashchange', take);
}

/** A token that the server refuses is forgotten, so that the page asks for another. */
export async function operatorRequest<Answer>(
  method: string,
  path: string,
  options: RequestOptions = {},
): Promise<Answer> {
  const bearer = token.value;
  try {
    return await request(method, path, { ...options, bearer });
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'wrong-token' && token.value === bearer) {
      token.value = '';
      toast("The server doesn't know this tab's token. Give the current one.", 'bad');
    }
    throw error;
  }
}

export function TokenForm() {
  const [typed, setTyped] = useState('');
  const task = useTask<void>();
  const unlock = () =>
    task.start(async ({ signal }) => {
      const bearer = typed.trim().replace(/^.*#token=/, '');
      await request('GET', '/api/operator', { bearer, signal });
      token.value = bearer;
    });
  return (
    <Form class="stack" onSubmit={unlock}>
      <div class="row fields">
        <TextField
          label="Operator's token"
          class="grow"
          type="password"
          required
          value={typed}
          onInput={setTyped}
        />
        <Button type="submit" kind="primary">
          Unlock
        </Button>
      </div>
      <Status task={task} doing="Checking the token" inline />
      <p class="muted small">
        The link that <code>npm start</code> prints carries it. It is also in the file{' '}
        <code>operator-token</code> in the server's data folder, unless <code>CARDMILL_OPERATOR_TOKEN</code>{' '}
        sets it. Only this tab keeps it.
      </p>
    </Form>
  );
}
