/** The people at a table: who sits where, the links to share, and the host's controls. */
import './table.css';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { formatProblem } from '../../core/errors.ts';
import { counted } from '../../core/words.ts';
import { CLAIM_HOURS, type Draft, type DraftSeat, type HostClaim } from '../../protocol/draft.ts';
import { PicturesSwitch } from '../cards/pictures.tsx';
import { attempt } from '../client/errors.ts';
import { request } from '../client/http.ts';
import { unsavedKey } from '../client/session.ts';
import { Button } from '../ui/button.tsx';
import { classes } from '../ui/classes.ts';
import { confirm, Dialog } from '../ui/dialog.tsx';
import { copyText } from '../ui/download.ts';
import { Segments } from '../ui/fields.tsx';
import { Glyph } from '../ui/icon.tsx';
import { catalogue, command, go, href, listReport, nameAt, TIMERS } from './state.ts';

export const linkTo = (id: string): string => location.origin + href(id);

export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const code = encode(text, { border: 3, ecc: 'M' });
    const squares = code.data.flatMap((row, y) =>
      row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
    );
    return { size: code.size, path: squares.join('') };
  }, [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="A QR code of the link to this draft"
    >
      <path d={path} />
    </svg>
  );
}

export function ShareLink({ label, id }: { label: string; id: string }) {
  return (
    <div class="share">
      <label class="field grow">
        <span>{label}</span>
        <input readOnly value={linkTo(id)} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <Button aria-label={`Copy the ${label.toLowerCase()}`} onClick={() => copyText(linkTo(id))}>
        <Glyph name="copy" />
        Copy
      </Button>
    </div>
  );
}

/** For the host who has just made the draft. Past the lobby it shows only if something may be amiss. */
export function ListReport({ draft }: { draft: Draft }) {
  const { draft: made, summary = [], warnings = [] } = listReport.value ?? {};
  const isInLobby = draft.status === 'lobby';
  if (made?.id !== draft.id || warnings.length + (isInLobby ? summary.length : 0) === 0) return null;
  return (
    <details class="notice list-report" open={isInLobby && warnings.length > 0}>
      <summary>
        How the list was read{warnings.length > 0 && `, with ${counted(warnings.length, 'warning')}`}
      </summary>
      <ul class="small">
        {[...warnings.map(formatProblem), ...summary].map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ul>
      <Button size="compact" onClick={() => (listReport.value = undefined)}>
        Dismiss
      </Button>
    </details>
  );
}

/** Who holds how many packs, in the order that packs go when they pass left. */
export function SeatStrip({ draft }: { draft: Draft }) {
  const { seats, queues, mode, pass } = draft;
  const holds = (count: number) =>
    mode === 'booster' ? `holds ${counted(count, 'pack')}` : count ? 'is picking' : 'waits';
  return (
    <ol class={classes('seat-strip', pass)} aria-label={pass ? `Seats. Packs pass ${pass}.` : 'Seats'}>
      {seats.map(({ name, kind }, at) => (
        <li key={at} class={classes(kind, at + 1 === draft.seat && 'mine', queues[at]! > 0 && 'holding')}>
          <span class="clip">{at + 1 === draft.seat ? 'You' : name}</span>
          <span class="sr-only">
            {kind === 'away' && ', for whom a bot picks,'} {holds(queues[at]!)}
          </span>
          <b aria-hidden="true">{mode === 'booster' ? queues[at] : queues[at] ? '●' : '–'}</b>
        </li>
      ))}
    </ol>
  );
}

function SeatActions({ draft, seat, sitter }: { draft: Draft; seat: number; sitter: DraftSeat }) {
  const { host, status } = draft;
  const isMine = seat === draft.seat;
  const { name, kind } = sitter;
  if ((kind !== 'person' && kind !== 'away') || !(host || isMine)) return null;
  const action = (label: string, onClick: () => unknown) => (
    <Button size="compact" aria-label={isMine ? label : `${label}: ${name}`} onClick={onClick}>
      {label}
    </Button>
  );
  const seatBot = async () => {
    const text = `A bot picks for ${isMine ? 'you' : name} at once, and until the seat is given back. Its picks can't be undone.`;
    if (await confirm({ title: 'Seat a bot?', text, action: 'Seat a bot' }))
      await command('draft.bot', { seat, bot: true });
  };
  const handOver = async () => {
    const text = `${name} gets the host's controls, and you lose them.`;
    if (await confirm({ title: 'Hand over hosting?', text, action: 'Hand over' }))
      await command('draft.host', { seat });
  };
  return (
    <span class="row">
      {status === 'lobby' &&
        (isMine
          ? action('Stand up', () => command('draft.leave', {}))
          : action('Remove', () => command('draft.remove', { seat })))}
      {status === 'picking' && kind === 'person' && action('Seat a bot', seatBot)}
      {status === 'picking' &&
        kind === 'away' &&
        action(isMine ? 'Take my seat back' : 'Give the seat back', () =>
          command('draft.bot', { seat, bot: false }),
        )}
      {status === 'building' &&
        action(sitter.dropped ? 'Rejoin the games' : 'Drop from the games', () =>
          command('draft.drop', { seat, dropped: !sitter.dropped }),
        )}
      {host && !isMine && action('Make host', handOver)}
    </span>
  );
}

export function SeatList({ draft }: { draft: Draft }) {
  return (
    <ol class="seat-list">
      {draft.seats.map((sitter, at) => {
        const { name, kind, host, ready, dropped } = sitter;
        const tags = [
          at + 1 === draft.seat && 'you',
          host && 'host',
          kind === 'away' && draft.status === 'picking' && 'a bot picks',
          ready && 'deck ready',
          dropped && 'dropped',
        ];
        return (
          <li key={at} class={`seat-${kind}`}>
            <span class="seat-number">{at + 1}</span>
            <span class="grow sitter">
              <span class="clip">{name ?? 'Empty'}</span>
              {tags.map(
                (tag) =>
                  tag && (
                    <span key={tag} class="chip">
                      {tag}
                    </span>
                  ),
              )}
            </span>
            <SeatActions draft={draft} seat={at + 1} sitter={sitter} />
          </li>
        );
      })}
    </ol>
  );
}

export function TimerChoice({ draft }: { draft: Draft }) {
  if (draft.mode === 'sealed') return null;
  return (
    <div class="row">
      <b>Timer</b>
      <Segments
        label="Timer"
        value={draft.timer}
        options={TIMERS}
        onChange={(timer) => command('draft.timer', { timer })}
      />
    </div>
  );
}

export function DeleteButton({ draft }: { draft: Draft }) {
  const isShared = draft.seats.some(
    ({ kind }, at) => (kind === 'person' || kind === 'away') && at + 1 !== draft.seat,
  );
  if (!draft.host || (isShared && draft.status !== 'lobby')) return null;
  const remove = async () => {
    const text = 'Its links stop working, and its picks and decks are gone for good.';
    if (!(await confirm({ title: 'Delete this draft?', text, action: 'Delete', danger: true }))) return;
    await attempt(async () => {
      await request('DELETE', `/api/drafts/${draft.id}`);
      go(href());
    });
  };
  return (
    <Button size="compact" onClick={remove}>
      Delete this draft
    </Button>
  );
}

export function KeyReminder() {
  return (
    <p class="muted small">
      Your seat belongs to this browser. To go on from another device, sign in there with your{' '}
      <a href="/#/account">recovery key</a>
      {unsavedKey.value && ', which you have not saved yet'}.
    </p>
  );
}

function AskToHost({ draft, onAsked }: { draft: Draft; onAsked(): void }) {
  if (draft.host || draft.seat === null || draft.claim) return null;
  const ask = async () => {
    const text = `Everyone at the table will see that you asked. If the host does nothing for ${CLAIM_HOURS} hours, any player can take over.`;
    if (!(await confirm({ title: 'Ask to take over hosting?', text, action: 'Ask' }))) return;
    if (await command('draft.claim', { claim: true })) onAsked();
  };
  return (
    <Button size="compact" onClick={ask}>
      Is the host gone?
    </Button>
  );
}

/** For as long as a player's request to take over hosting stands. */
export function ClaimNotice({ draft, claim }: { draft: Draft; claim: HostClaim }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
  const { host, seat } = draft;
  if (!host && seat === null) return null;
  const isDue = now >= claim.dueAt;
  const due = new Date(claim.dueAt).toLocaleString([], {
    weekday: 'long',
    hour: 'numeric',
    minute: '2-digit',
  });
  return (
    <div class="notice row">
      <p role="status" class="grow">
        {seat === claim.seat ? 'You have' : `${nameAt(draft, claim.seat)} has`} asked to take over hosting.{' '}
        {isDue
          ? 'The time to answer is up, so any player can.'
          : `Unless ${host ? 'you answer' : 'the host answers'} by ${due}, any player can.`}
      </p>
      {(host || seat === claim.seat) && (
        <Button size="compact" onClick={() => command('draft.claim', { claim: false })}>
          {host ? 'Keep hosting' : 'Withdraw'}
        </Button>
      )}
      {!host && isDue && (
        <Button kind="primary" size="compact" onClick={() => command('draft.host', { seat: seat! })}>
          Take over hosting
        </Button>
      )}
    </div>
  );
}

export function TableDialog({ draft, onClose }: { draft: Draft; onClose(): void }) {
  const { host, status, paused } = draft;
  return (
    <Dialog title={draft.title} onClose={onClose}>
      {host && status === 'picking' && (
        <>
          <Button kind="primary" onClick={() => command('draft.pause', { paused: !paused })}>
            {paused ? 'Resume the draft' : 'Pause the draft'}
          </Button>
          <TimerChoice draft={draft} />
        </>
      )}
      <SeatList draft={draft} />
      <PicturesSwitch cards={catalogue.value?.format.cards ?? []} />
      <ShareLink label="Spectators' link" id={draft.watchId} />
      {draft.seat !== null && <KeyReminder />}
      <div class="row">
        <DeleteButton draft={draft} />
        <AskToHost draft={draft} onAsked={onClose} />
      </div>
    </Dialog>
  );
}
