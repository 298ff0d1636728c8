/** Acting as the server's operator. */
import { useState } from 'preact/hooks';
import { CardmillError } from '../../../core/errors.ts';
import { Button } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';
import { useTask } from '../work/use-task.ts';
import { type RequestOptions, request } from './api.ts';
import { Form, TextField } from './fields.tsx';
import { Status } from './status.tsx';
import { setToken, token } from './token.ts';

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
