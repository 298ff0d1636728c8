import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { CardmillError } from '../../../core/errors.ts';
import { Button } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';
import { useTask } from '../work/use-task.ts';
import { type RequestOptions, request } from './api.ts';
import { Form, TextField } from './fields.tsx';
import { Status } from './status.tsx';

/** The operator's token. It is kept for this tab only, and never stays in the address. */

const KEY = 'cardmill.studio.token';

function kept(): string {
  try {
    return sessionStorage.getItem(KEY) ?? '';
  } catch {
    return '';
  }
}

export const token = signal(kept());

export function setToken(value: string): void {
  token.value = value;
  try {
    if (value) sessionStorage.setItem(KEY, value);
    else sessionStorage.removeItem(KEY);
  } catch {
    // With storage switched off, the token lasts until the next reload.
  }
}

/** Takes the token from `#token=…`, now and whenever such a link is pasted into this tab. */
export function watchForToken(): void {
  const take = () => {
    // A token may hold a plus sign, which a query would read as a space.
    const given = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
    if (given === null) return;
    setToken(given);
    history.replaceState(null, '', location.pathname + location.search);
  };
  take();
  addEventListener('hashchange', take);
}

/** Acting as the server's operator. */

/** A token that the server refuses is forgotten, so that the page asks for another. */
export async function operate<Answer>(
  method: string,
  path: string,
  options: RequestOptions = {},
): Promise<Answer> {
  const bearer = token.value;
  try {
    return await request(method, path, { ...options, bearer });
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'wrong-token' && token.value === bearer) {
      setToken('');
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
      setToken(bearer);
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
