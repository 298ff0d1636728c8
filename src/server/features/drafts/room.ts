/**
 * A room is a draft with its people: the lobby, the host, the clocks, the decks and the games afterwards. It is
 * pure: `applyAction` makes it from a log of actions, and `viewRoom` is the one function for what a person sees.
 *
 * Actions are stored, so each keeps its meaning for good. Bots' picks and the deal are among them, which lets a
 * later release have better bots, or deal otherwise, and still open this draft as it was.
 */
import { checkDeck, type LimitedDeck } from '../../../draft/deck.ts';
import { applyPick, type DraftState, type SeatView, startDraft, viewDraft } from '../../../draft/draft.ts';
import { type DraftCard, type DraftSetup, formatOf } from '../../../draft/setup.ts';
import { type Match, standings } from '../../../draft/swiss.ts';
import { type TimerName, timeForPick } from '../../../draft/timers.ts';
import type { Draft, DraftClock, DraftSeat, HostClaim } from '../../../protocol/draft.ts';
import type { Session } from '../../sessions/sessions.ts';

/** Who holds a seat or hosts. */
export type Person = string;

/** Everyone behind one address may be signed in to one account by it, and each of them needs a seat of their own. */
export const personOf = ({ via, id, account }: Session): Person => (via === 'address' ? id : account);

export const FORMER_PLAYER = 'A former player';

/** What is settled when a draft is made. */
export interface RoomStart {
  id: string;
  watchId: string;
  title: string;
  secret: string;
  commitment: string;
  setupHash: string;
  setup: DraftSetup;
  /** Of the setup as JSON. */
  bytes: number;
}

export interface Seat {
  /** Null for a seat that is empty, or a bot's. */
  person: Person | null;
  name: string | null;
  entropy: string;
  /** A bot stands in. */
  away: boolean;
  dropped: boolean;
  /** When the pack in its hand arrived, by the draft clock. */
  turnAt: number;
  marked: number[];
  sideboard: number[];
  deck: LimitedDeck | null;
  ready: boolean;
  /** The room's version at the last change of the seat's own, other than a pack arriving. */
  changedAt: number;
  arrivedAt: number;
}

export interface Room {
  start: RoomStart;
  /** How many actions there have been. */
  version: number;
  /** The version at the last change that everyone sees, other than who holds how many packs. */
  changedAt: number;
  status: Draft['status'];
  host: Person | null;
  claim: HostClaim | null;
  timer: TimerName;
  /** By the draft clock. */
  pausedAt: number | null;
  seats: Seat[];
  state: DraftState | null;
  /** As a spectator sees the table. */
  table: SeatView;
  matches: Match[][];
  /** How many actions other than picks each person has asked for. */
  edits: ReadonlyMap<Person, number>;
}

/** An index into the format's cards, with the variant and the printing where they aren't the usual ones. */
type PackedCard = number | [card: number, variant: string | null, printing: number];

/** Seats are counted from 1, `at` is by the draft clock, and `by` is who asked. */
export type Action = { by?: Person } & (
  | { type: 'host'; person: Person | null }
  | { type: 'claim'; claim: HostClaim | null }
  | { type: 'timer'; timer: TimerName; at: number }
  | { type: 'join'; seat: number; person: Person; name: string; entropy: string }
  | { type: 'leave'; seat: number }
  | { type: 'start'; packs: PackedCard[][]; at: number }
  | { type: 'pick'; seat: number; cards: readonly number[]; burn?: readonly number[]; at?: number }
  | { type: 'mark' | 'sideboard'; seat: number; cards: number[] }
  | { type: 'pause'; paused: boolean; at: number }
  | { type: 'bot'; seat: number; bot: boolean; at: number }
  /** `cards` are places in the seat's pool. */
  | { type: 'deck'; seat: number; deck: Omit<LimitedDeck, 'cards'>; cards: number[] }
  | { type: 'drop'; seat: number; dropped: boolean }
  /** Null takes the last round back. */
  | { type: 'pair'; round: Match[] | null }
  | { type: 'report'; round: number; seat: number; result: Match['result'] }
  /** The seat's account has been deleted, and a bot takes its place. */
  | { type: 'forget'; seat: number }
);

const EMPTY_SEAT: Seat = {
  person: null,
  name: null,
  entropy: '',
  away: false,
  dropped: false,
  turnAt: 0,
  marked: [],
  sideboard: [],
  deck: null,
  ready: false,
  changedAt: 0,
  arrivedAt: 0,
};

export function emptyRoom(start: RoomStart): Room {
  const { mode, seats, rounds } = start.setup;
  const queues = Array<number>(seats).fill(0);
  const waiting = { seat: null, step: 0, pack: null, pool: [], pick: 0, take: 0, burn: 0, queues };
  return {
    start,
    version: 0,
    changedAt: 0,
    status: 'lobby',
    host: null,
    claim: null,
    timer: 'off',
    pausedAt: null,
    seats: queues.map(() => EMPTY_SEAT),
    state: null,
    table: { mode, status: 'picking', round: 0, rounds: rounds.length, ...waiting },
    matches: [],
    edits: new Map(),
  };
}

export function packDeal(setup: DraftSetup, packs: DraftCard[][]): PackedCard[][] {
  const indexOf = new Map(formatOf(setup).cards.map(({ id }, at) => [id, at]));
  const packed = ({ id, variant, printing }: DraftCard): PackedCard =>
    variant || printing ? [indexOf.get(id)!, variant ?? null, printing ?? 0] : indexOf.get(id)!;
  return packs.map((pack) => pack.map(packed));
}

/** Keys count up through the deal, as `dealDraft` gives them. */
function unpackDeal(setup: DraftSetup, packs: PackedCard[][]): DraftCard[][] {
  const { cards } = formatOf(setup);
  let key = 0;
  const unpacked = (packed: PackedCard): DraftCard => {
    const [at, variant, printing] = typeof packed === 'number' ? [packed] : packed;
    const { id, name } = cards[at]!;
    return { key: key++, id, name, ...(variant && { variant }), ...(printing && { printing }) };
  };
  return packs.map((pack) => pack.map(unpacked));
}

/** The action has been checked. */
export function applyAction(before: Room, action: Action): Room {
  const version = before.version + 1;
  const { by } = action;
  const edits = by ? new Map(before.edits).set(by, (before.edits.get(by) ?? 0) + 1) : before.edits;
  const room = { ...before, version, edits };
  const withSeat = (seat: number, changes: Partial<Seat>) =>
    room.seats.with(seat - 1, { ...room.seats[seat - 1]!, ...changes, changedAt: version });
  const forAll = (changes: Partial<Room>): Room => ({ ...room, ...changes, changedAt: version });
  const { setup } = room.start;

  switch (action.type) {
    case 'pick':
      return afterPick(room, action);
    case 'mark':
      return { ...room, seats: withSeat(action.seat, { marked: action.cards }) };
    case 'sideboard':
      return { ...room, seats: withSeat(action.seat, { sideboard: action.cards }) };
    case 'deck': {
      const { pool } = room.state!.seats[action.seat - 1]!;
      const deck = { ...action.deck, cards: action.cards.map((at) => pool[at]!.id) };
      const ready = checkDeck(formatOf(setup), deck, pool).length === 0;
      const seats = withSeat(action.seat, { deck, ready });
      return ready === room.seats[action.seat - 1]!.ready ? { ...room, seats } : forAll({ seats });
    }
    case 'host':
      return forAll({ host: action.person, claim: action.person === room.host ? room.claim : null });
    case 'claim':
      return forAll({ claim: action.claim });
    case 'timer': {
      const turnAt = room.pausedAt ?? action.at;
      return forAll({ timer: action.timer, seats: room.seats.map((seat) => ({ ...seat, turnAt })) });
    }
    case 'join': {
      const { person, name, entropy } = action;
      return forAll({ seats: withSeat(action.seat, { person, name, entropy }) });
    }
    case 'leave':
      return forAll({ seats: withSeat(action.seat, EMPTY_SEAT) });
    case 'start': {
      const state = startDraft(setup, unpackDeal(setup, action.packs));
      const table = viewDraft(state, null);
      const seats = room.seats.map((seat, at) => ({
        ...seat,
        name: seat.name ?? `Bot ${at + 1}`,
        turnAt: action.at,
      }));
      return forAll({ state, table, status: table.status, seats });
    }
    case 'pause': {
      if (action.paused) return forAll({ pausedAt: action.at });
      const lasted = action.at - room.pausedAt!;
      return forAll({
        pausedAt: null,
        seats: room.seats.map((seat) => ({ ...seat, turnAt: seat.turnAt + lasted })),
      });
    }
    case 'bot':
      return forAll({
        seats: withSeat(action.seat, { away: action.bot, turnAt: room.pausedAt ?? action.at }),
      });
    case 'drop':
      return forAll({ seats: withSeat(action.seat, { dropped: action.dropped }) });
    case 'pair':
      return forAll({ matches: action.round ? [...room.matches, action.round] : room.matches.slice(0, -1) });
    case 'report': {
      const reported = (match: Match) =>
        match.seats.includes(action.seat) ? { ...match, result: action.result } : match;
      return forAll({
        matches: room.matches.with(action.round - 1, room.matches[action.round - 1]!.map(reported)),
      });
    }
    case 'forget': {
      const { entropy } = room.seats[action.seat - 1]!;
      return forAll({ seats: withSeat(action.seat, { ...EMPTY_SEAT, name: FORMER_PLAYER, entropy }) });
    }
  }
}

/** A clock starts when a pack reaches the top of a queue: the picker's next, or one that finds its seat waiting. */
function afterPick(room: Room, action: Extract<Action, { type: 'pick' }>): Room {
  const { version, table: before } = room;
  const state = applyPick(room.state!, action.seat, action);
  const table = viewDraft(state, null);
  const turnAt = action.at ?? 0;
  const seats = room.seats.map((seat, at) => {
    if (at + 1 === action.seat) return { ...seat, turnAt, marked: [], changedAt: version };
    return before.queues[at] === 0 && table.queues[at]! > 0 ? { ...seat, turnAt, arrivedAt: version } : seat;
  });
  const showsToAll =
    table.mode !== 'booster' || table.round !== before.round || table.status !== before.status;
  return {
    ...room,
    state,
    table,
    seats,
    status: table.status,
    changedAt: showsToAll ? version : room.changedAt,
  };
}

export function seatOf({ seats }: Room, person: Person | null): number | null {
  return (person !== null && seats.findIndex((seat) => seat.person === person) + 1) || null;
}

export const isBot = ({ person, away }: Seat): boolean => person === null || away;

export const isTicking = ({ status, timer, pausedAt }: Room): boolean =>
  status === 'picking' && timer !== 'off' && pausedAt === null;

/** Null if the seat has no pick to make, or all the time it likes. */
export function clockOf(room: Room, view: SeatView, now: number): DraftClock | null {
  const time = timeForPick(room.timer, view);
  if (!time) return null;
  const passed = Math.max(0, (room.pausedAt ?? now) - room.seats[view.seat! - 1]!.turnAt);
  const reviewMs = Math.max(0, time.review * 1000 - passed);
  const totalMs = time.seconds * 1000;
  return { reviewMs, pickMs: Math.max(0, time.review * 1000 + totalMs - passed - reviewMs), totalMs };
}

/** The seats that play games afterwards, or have played any. */
export function playersOf({ seats, matches }: Room): number[] {
  const paired = new Set(matches.flat().flatMap((match) => match.seats));
  return seats.flatMap(({ person }, at) => (person !== null || paired.has(at + 1) ? at + 1 : []));
}

function describeSeat({ status, host }: Room, { person, name, away, dropped, ready }: Seat): DraftSeat {
  if (person === null) return { name, kind: status === 'lobby' ? 'empty' : 'bot' };
  const seat: DraftSeat = { name, kind: away ? 'away' : 'person' };
  if (person === host) seat.host = true;
  if (dropped) seat.dropped = true;
  if (ready) seat.ready = true;
  return seat;
}

/** `person` is null for whoever came by the spectators' link, even if they have a seat. */
export function viewRoom(room: Room, person: Person | null, now: number): Draft {
  const { id, watchId, title, commitment, setupHash } = room.start;
  const seat = seatOf(room, person);
  const own = seat === null ? EMPTY_SEAT : room.seats[seat - 1]!;
  const view = room.state ? viewDraft(room.state, seat) : { ...room.table, seat };
  return {
    ...view,
    id: person === null ? watchId : id,
    version: room.version,
    status: room.status,
    title,
    timer: room.timer,
    paused: room.pausedAt !== null,
    host: person !== null && person === room.host,
    ...(room.claim && { claim: room.claim }),
    watchId,
    seats: room.seats.map((each) => describeSeat(room, each)),
    clock: clockOf(room, view, now),
    marked: own.marked,
    sideboard: own.sideboard,
    proof: { commitment, setupHash, entropy: own.entropy || null },
    deck: own.deck,
    matches: room.matches,
    standings: room.status === 'building' ? standings(playersOf(room), room.matches) : [],
  };
}
