/** Saving the dice lab's cards to the card store: in one request, whole or not at all, and never over unseen changes. */
import { useRef, useState } from 'preact/hooks';
import { CardmillError } from '../../../core/errors.ts';
import { counted } from '../../../core/words.ts';
import type { CardSet, CardSetList, Saved } from '../../../protocol/card-store.ts';
import { failedWith } from '../../client/errors.ts';
import { request } from '../../client/http.ts';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { whole } from '../../ui/numbers.ts';
import { toast } from '../../ui/toast.tsx';
import { operatorRequest, TokenForm, token } from '../common/operator.tsx';
import { describeProblem, problemsOf } from '../common/problems.ts';
import { go, href } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { refreshStoredContracts } from '../dice/contracts.ts';
import { type Batch, playerId } from '../dice/player.ts';
import {
  allCopies,
  currentCopy,
  forgetCopy,
  openStoredSet,
  overridesOf,
  updateCopy,
  type WorkingCopy,
} from '../dice/working-copy.ts';
import { run } from '../work/run.ts';
import { type TaskControl, useResult, useTask } from '../work/use-task.ts';
import { SETS, setPath } from './api.ts';
import { selection } from './state.ts';

interface Changes {
  /** The cards to store. */
  batch: Batch;
  contract: string | undefined;
  overrides: { player: string; contract: string | null }[];
}

/** Every card, with the overrides that a rebuild needs to leave it as it is. */
function everything(copy: WorkingCopy, batch: Batch, known: readonly string[]): Changes {
  const chosen = overridesOf(copy, known);
  const inherited = new Map(copy.origin?.overrides.map(({ player, contract }) => [player, contract]));
  const overrides = new Map<string, string | null>();
  for (const { record, built, original } of batch.players) {
    const player = playerId(record);
    const contract = chosen.get(player) ?? (built || original ? inherited.get(player) : record.contract);
    overrides.set(player, contract || overrides.get(player) || null);
  }
  return {
    batch,
    contract: batch.contract,
    overrides: [...overrides].map(([player, contract]) => ({ player, contract })),
  };
}

/** Only what was changed since the set was opened, so that all else stays as the store has it. */
function changesTo(origin: CardSet, copy: WorkingCopy, batch: Batch, known: readonly string[]): Changes {
  // The store tells namesakes apart by their order, so all of a player's cards go together.
  const changed = new Set(batch.players.filter(({ built }) => !built).map(({ record }) => playerId(record)));
  const present = new Set(batch.players.map(({ record }) => playerId(record)));
  return {
    batch: { ...batch, players: batch.players.filter(({ record }) => changed.has(playerId(record))) },
    contract: copy.contract === origin.contract ? undefined : batch.contract,
    overrides: [...overridesOf(copy, known)]
      .filter(([player]) => present.has(player))
      .map(([player, contract]) => ({ player, contract: contract || null })),
  };
}

const isEmpty = ({ batch, contract, overrides }: Changes) =>
  batch.players.length + overrides.length === 0 && !contract;

/** Builds the cards here and stores them, if the set is still at `revision`. Null is for a set that doesn't exist. */
export async function storeChanges(
  name: string,
  revision: string | null,
  changes: Changes,
  control: TaskControl,
): Promise<CardSet> {
  const { batch, contract, overrides } = changes;
  const cards = await run('dice.cardTexts', batch, control);
  const used = new Set([contract, ...overrides.map((override) => override.contract)]);
  const contracts = batch.contracts.filter((custom) => used.has(custom.name));
  control.commit();
  const body = { revision, cards, contract, contracts, overrides };
  const { added, replaced, unchanged, set } = await operatorRequest<Saved>('POST', setPath(name, 'save'), {
    body,
  }).catch(async (error) => {
    if (failedWith(error, 'conflict')) await refreshStoredContracts();
    throw saveFailure(error);
  });
  toast(
    `${name} is saved: ${counted(added, 'card')} added, ${whole(replaced)} replaced, ${whole(unchanged)} unchanged.`,
    'good',
  );
  selection.update({ set: name });
  return set;
}

function saveFailure(error: unknown): unknown {
  if (failedWith(error, 'stale-revision')) {
    const message = 'the set changed while the cards were being built, so nothing was saved';
    return new CardmillError({ code: error.code, message, cure: 'Save again, and you will be asked first' });
  }
  if (!failedWith(error, 'unreachable')) return error;
  const message = 'the server did not answer, so the cards were either all saved or none of them';
  return new CardmillError({
    code: error.code,
    message,
    cure: 'Your work is still here. Saving again is safe',
  });
}

async function findSet(name: string, signal: AbortSignal): Promise<CardSet | undefined> {
  return request<CardSet>('GET', setPath(name), { signal }).catch((error) => {
    if (!failedWith(error, 'not-found')) throw error;
    return undefined;
  });
}

/** False if the user thought better of it. */
async function saveCopy(
  name: string,
  batch: Batch,
  known: readonly string[],
  control: TaskControl,
): Promise<boolean> {
  if (!name)
    throw new CardmillError({ code: 'bad-name', message: 'the set has no name', cure: 'Give it one' });
  const copy = currentCopy();
  const present = await findSet(name, control.signal);
  const origin = present && copy.origin?.name === name ? copy.origin : undefined;
  const changes = origin ? changesTo(origin, copy, batch, known) : everything(copy, batch, known);
  if (isEmpty(changes)) {
    toast(`You have changed nothing, so ${name} stays as it is.`, 'good');
    selection.update({ set: name });
    return true;
  }
  const seen = [copy.savedTo, copy.origin].find((set) => set?.name === name);
  if (present && present.revision !== seen?.revision) {
    const cards = counted(changes.batch.players.length, 'card');
    const state = seen
      ? `${name} has changed in the store since you ${seen === copy.origin ? 'opened' : 'last saved'} it.`
      : `${name} already has ${counted(present.cards, 'card')}.`;
    const text = `${state} Your ${cards} would replace those of the same players${changes.contract ? `, and its default contract would be ${changes.contract}` : ''}. Its other cards stay.`;
    const title = seen ? 'Save over the newer set?' : 'Save into this set?';
    if (!(await confirm({ title, text, action: 'Save anyway', danger: true }))) return false;
  }
  const { revision } = await storeChanges(name, present?.revision ?? null, changes, control);
  if (currentCopy().id !== copy.id) return true;
  updateCopy({ savedTo: { name, revision } });
  if (copy.origin?.name === name) await reopen(name, copy);
  return true;
}

/** The work is in the store now, so a fresh copy replaces this one. If that fails, the old one saves the same again. */
async function reopen(name: string, saved: WorkingCopy): Promise<void> {
  try {
    await openStoredSet(name);
  } catch {
    return;
  }
  updateCopy({ selected: saved.selected });
  // Whatever was typed while the save was on its way has not been stored.
  const workOf = ({ typed, edits, overrides, contract }: WorkingCopy) =>
    JSON.stringify([typed, edits, overrides, contract]);
  const old = allCopies().find(({ id }) => id === saved.id);
  if (old && workOf(old) === workOf(saved)) await forgetCopy(old);
}

interface Props {
  batch: Batch;
  contractNames: readonly string[];
  /** A name for a copy that has no set yet. */
  suggested: string;
  onClose(): void;
}

export function SaveDialog({ batch, contractNames, suggested, onClose }: Props) {
  const { origin, savedTo } = currentCopy();
  const [typed, setTyped] = useState((origin ?? savedTo)?.name ?? suggested);
  const name = typed === origin?.name ? typed : typed.trim();
  const sets = useResult('sets', ({ signal }) => request<CardSetList>('GET', SETS, { signal }));
  const task = useTask<void>();
  const existing = sets.value?.cardsets.find((set) => set.name === name);
  // A save that has been sent outlasts the dialog, and must still say how it ended.
  const isClosed = useRef(false);
  const close = () => {
    isClosed.current = true;
    onClose();
  };
  const save = () =>
    task.start(async (control) => {
      try {
        if ((await saveCopy(name, batch, contractNames, control)) && !isClosed.current) go(href('store'));
      } catch (error) {
        if (isClosed.current && !control.signal.aborted) toast(describeProblem(problemsOf(error)[0]!), 'bad');
        throw error;
      }
    });
  return (
    <Dialog title="Save to the card store" onClose={close}>
      <p>
        {name === origin?.name
          ? 'Only the cards and contracts that you changed will be stored.'
          : `${counted(batch.players.length, 'card')} will be built here and stored exactly as built.`}{' '}
        Anyone who can reach this server can read them.
      </p>
      {token.value ? (
        <Form class="stack" onSubmit={save}>
          <TextField label="Card set" value={typed} maxLength={100} required onInput={setTyped} />
          {existing && name !== origin?.name && (
            <p class="notice small" role="status">
              This set has {counted(existing.cards, 'card')} already. Those of the same players will be
              replaced, overrides and all, and its default contract becomes {batch.contract}.
            </p>
          )}
          <Status task={task} doing={task.committed ? 'Storing' : 'Saving'} inline />
          <div class="row actions">
            <Button type="submit" kind="primary">
              Store the cards
            </Button>
          </div>
        </Form>
      ) : (
        <TokenForm />
      )}
    </Dialog>
  );
}
