/** The draft that this page shows: the server's latest view of it, its cards, and the commands that change it. */
import { signal } from '@preact/signals';
import { freshSeed } from '../../core/random.ts';
import type { DraftCard } from '../../draft/setup.ts';
import type { Card, Printing } from '../../packs/card.ts';
import type { Draft, DraftCards, DraftCommandType, NewDraftAnswer } from '../../protocol/draft.ts';
import type { Fields, Push } from '../../protocol/socket.ts';
import { type Looks, looksOf } from '../cards/looks.ts';
import { errorMessage, failedWith, ServerError } from '../client/errors.ts';
import { request } from '../client/http.ts';
import { createRouter } from '../client/router.tsx';
import { currentSession, goOnline, onAccountSwitch, signInOrCreate } from '../client/session.ts';
import { connection, send } from '../client/socket.tsx';
import { persisted } from '../client/storage.ts';
import { toast } from '../ui/toast.tsx';

export const { route, href, go, Link } = createRouter('/draft/');

const RETRY_MS = 2000;
const MAX_NOTES = 50;

/** `receivedAt` is by `performance.now()`, and dates the view's clock. */
export type Shown = Draft & { receivedAt: number };

export interface Catalogue {
  format: DraftCards;
  looks: Looks;
  /** All that a card's face needs. */
  faceOf(card: Pick<DraftCard, 'id' | 'variant' | 'printing'>): Face;
}

export interface Face {
  card: Card;
  looks: Looks;
  variant?: string | undefined;
  printing?: Printing | undefined;
}

export const draft = signal<Shown | undefined>(undefined);
export const catalogue = signal<Catalogue | undefined>(undefined);
/** Why the draft can't be shown. */
export const trouble = signal<{ message: string; isFinal: boolean } | undefined>(undefined);
/** What the server said of the list, for the host who has just made this draft. */
export const listReport = signal<NewDraftAnswer | undefined>(undefined);
export const playerName = persisted('draft.name', '');
/** What this browser saw and added in each lobby. It checks the log against these, not against the server's word. */
export const notes = persisted<({ draft: string } & Draft['proof'])[]>('draft.notes', []);

const openId = () => route.peek()[0];

function show(view: Draft): void {
  if (view.id !== openId()) return;
  if (view.version < (draft.peek()?.version ?? 0)) return;
  draft.value = { ...view, receivedAt: performance.now() };
  trouble.value = undefined;
}

/** Sends a command about the open draft, and shows the answer. It says whether the server agreed. */
export async function command<Type extends DraftCommandType>(
  type: Type,
  fields: Omit<Fields<Type>, 'draft'>,
  id = openId()!,
): Promise<boolean> {
  try {
    show((await send(type as DraftCommandType, { ...fields, draft: id })).draft);
    return true;
  } catch (error) {
    if (error instanceof ServerError && error.answer.draft) show(error.answer.draft);
    // A mark that comes too late has no pack left to matter to.
    if (type !== 'draft.mark') toast(errorMessage(error), 'bad');
    return false;
  }
}

/**
 * Sits down. The randomness is made only now, after the server has committed to its secret. Sitting down again, as from
 * a second tab, keeps the first note: the deal may already have been made with it.
 */
export function join({ id, proof }: Draft, name: string): Promise<boolean> {
  const note = notes.value.find(({ draft }) => draft === id) ?? {
    ...proof,
    draft: id,
    entropy: freshSeed(16),
  };
  notes.value = [note, ...notes.value.filter((other) => other !== note)].slice(0, MAX_NOTES);
  return command('draft.join', { name, entropy: note.entropy! });
}

async function loadCatalogue(id: string): Promise<void> {
  const format = await request<DraftCards>('GET', `/api/drafts/${encodeURIComponent(id)}/cards`);
  const looks = looksOf(format.cards, []);
  const byId = new Map(format.cards.map((card) => [card.id, card]));
  const faceOf: Catalogue['faceOf'] = ({ id, variant, printing = 0 }) => {
    const card = byId.get(id)!;
    return { card, looks, variant, printing: card.printings[printing] };
  };
  if (id === openId()) catalogue.value = { format, looks, faceOf };
}

/** Fetches the open draft again. It makes no move, so it is safe after any break. */
async function refresh(): Promise<void> {
  const id = openId();
  if (!id || connection.peek() !== 'online') return;
  try {
    const [answer] = await Promise.all([
      send('draft.sync', { draft: id }),
      catalogue.peek() ?? loadCatalogue(id),
    ]);
    show(answer.draft);
  } catch (error) {
    if (id !== openId()) return;
    const isFinal = failedWith(error, 'not-found') || failedWith(error, 'bad-request');
    trouble.value = { message: errorMessage(error), isFinal };
    if (!isFinal) setTimeout(refresh, RETRY_MS);
  }
}

function onPush(push: Push): void {
  const now = draft.peek();
  if (push.type === 'draft') show(push.draft);
  else if (push.type === 'draft.deleted' && push.draft === openId()) {
    trouble.value = { message: 'This draft has been deleted.', isFinal: true };
  } else if (push.type === 'draft.update' && push.draft === now?.id) {
    if (now.version < push.after) void refresh();
    else if (now.version < push.changes.version!) {
      draft.value = {
        ...now,
        ...push.changes,
        ...('clock' in push.changes && { receivedAt: performance.now() }),
      };
    }
  }
}

let signingIn: Promise<void> | undefined;

/** Signs in, as a new account if need be, and resolves once the socket is open. Guests never see this happen. */
export function ensureOnline(): Promise<void> {
  signingIn ??= (async () => {
    const { account } = (await currentSession()) ?? (await signInOrCreate());
    onAccountSwitch((other) => other === account.id || location.reload());
    await new Promise<void>((resolve) => {
      const onOpen = () => resolve(void refresh());
      goOnline({ onOpen, onPush, onSignedOut: () => location.reload() });
    });
  })().catch((error) => {
    signingIn = undefined;
    throw error;
  });
  return signingIn;
}

function open(): void {
  ensureOnline().catch((error) => {
    trouble.value = { message: errorMessage(error), isFinal: false };
    if (openId()) setTimeout(open, error.answer?.error.retryAfterMs ?? RETRY_MS);
  });
}

route.subscribe(([id]) => {
  if (id !== undefined && id === draft.peek()?.id) return;
  draft.value = undefined;
  catalogue.value = undefined;
  trouble.value = undefined;
  if (!id) return;
  open();
  void refresh();
});

export const MODE_NAMES = {
  booster: 'Booster draft',
  sealed: 'Sealed',
  grid: 'Grid',
  winston: 'Winston',
} as const;

export const TIMERS = [
  ['off', 'Off'],
  ['relaxed', 'Relaxed'],
  ['tournament', 'Tournament'],
] as const;

export const nameAt = ({ seats }: Draft, seat: number): string => seats[seat - 1]?.name ?? `Seat ${seat}`;
