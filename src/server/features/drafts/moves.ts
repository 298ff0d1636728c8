/**
 * What each command does to a room: it is refused, or gives the actions to store. A command that asks for what is
 * already so gives none, which makes every one of them safe to send twice.
 */
import { Random } from '../../../core/random.ts';
import { botPick } from '../../../draft/bots.ts';
import { checkDeck } from '../../../draft/deck.ts';
import { viewDraft } from '../../../draft/draft.ts';
import { checkPick, type DraftPick, keysOf, type PickRecord } from '../../../draft/procedure.ts';
import { formatOf } from '../../../draft/setup.ts';
import { pairRound } from '../../../draft/swiss.ts';
import { CLAIM_HOURS, type DraftCommandType } from '../../../protocol/draft.ts';
import type { Fields } from '../../../protocol/socket.ts';
import { refusal, refusalFor } from '../../base/errors.ts';
import {
  type Action,
  applyAction,
  clockOf,
  isBot,
  isTicking,
  type Person,
  playersOf,
  type Room,
  seatOf,
} from './room.ts';

/** Marks, deck saves and the like, for one person in one draft. A night's play takes a few hundred. */
const MAX_EDITS = 3000;
/** Or a crowd could grow a lobby's log without end by sitting down and standing up. */
const MAX_LOBBY_ACTIONS = 2000;
const HOUR_MS = 3_600_000;

export interface Asking {
  room: Room;
  person: Person;
  /** By the draft clock. */
  now: number;
  /** The time of day. The draft clock stands still while no draft has a timer. */
  date: number;
}

type Move<Type extends DraftCommandType> = (asking: Asking, fields: Fields<Type>) => Action[];

const STAGES = {
  lobby: 'The draft has already started.',
  picking: 'That can only be done while cards are being picked.',
  building: 'That can only be done once the picking is over.',
};

function during({ status }: Room, stage: Room['status']): void {
  if (status !== stage) throw refusal('wrong-stage', STAGES[stage]);
}

export function asHost({ room, person }: Pick<Asking, 'room' | 'person'>): void {
  if (room.host !== person) throw refusal('not-host', 'Only the host can do that.');
}

function ownSeat({ room, person }: Asking): number {
  const seat = seatOf(room, person);
  if (seat === null) throw refusal('not-seated', 'You have no seat in this draft.');
  return seat;
}

/** A person's seat, which must be the caller's own unless the caller is the host. */
function personsSeat(asking: Asking, seat: number) {
  const found = asking.room.seats[seat - 1];
  if (found?.person !== asking.person) asHost(asking);
  if (!found?.person) throw refusal('not-seated', `No person sits in seat ${seat}.`);
  return found;
}

const sameKeys = (one: readonly number[], other: readonly number[]) =>
  one.length === other.length && other.every((key) => one.includes(key));

function isRepeat({ took, burned = [], blind }: PickRecord, { cards, burn = [] }: DraftPick): boolean {
  return sameKeys(cards, blind ? [] : keysOf(took)) && sameKeys(burn, keysOf(burned));
}

const staleStep = () => refusal('stale-step', 'That pick has already been made, or is not yet due.');

function pickAction({ timer }: Room, seat: number, { cards, burn }: DraftPick, now: number): Action {
  return { type: 'pick', seat, cards, ...(burn?.length && { burn }), ...(timer !== 'off' && { at: now }) };
}

function onlyFrom(keys: number[], cards: readonly { key: number }[]): number[] {
  if (!keys.every((key) => cards.some((card) => card.key === key))) {
    throw refusal('illegal-pick', 'That card is not one of yours.');
  }
  return [...new Set(keys)];
}

const unless = (isSo: boolean, action: Action): Action[] => (isSo ? [] : [action]);

export const MOVES: { [Type in Exclude<DraftCommandType, 'draft.start' | 'draft.sync'>]: Move<Type> } = {
  'draft.join'({ room, person }, fields) {
    const own = seatOf(room, person);
    if (own !== null && room.status !== 'lobby') return [];
    during(room, 'lobby');
    const seat = own ?? room.seats.findIndex((each) => each.person === null) + 1;
    if (seat === 0) throw refusal('table-full', 'Every seat is taken. You can still watch.');
    const before = room.seats[seat - 1]!;
    const { name, entropy = before.entropy } = fields;
    if (name === before.name && entropy === before.entropy) return [];
    if (room.version > MAX_LOBBY_ACTIONS)
      throw refusal('too-many-changes', 'This lobby has seen too many changes.');
    return [{ type: 'join', seat, person, name, entropy }];
  },

  'draft.leave'({ room, person }) {
    const seat = seatOf(room, person);
    if (seat === null) return [];
    during(room, 'lobby');
    return [{ type: 'leave', seat }];
  },

  'draft.pick'(asking, fields) {
    const { room, now } = asking;
    const seat = ownSeat(asking);
    const earlier = room.state?.seats[seat - 1]?.picks[fields.step];
    if (earlier && isRepeat(earlier, fields)) return [];
    if (earlier) throw staleStep();
    during(room, 'picking');
    const view = viewDraft(room.state!, seat);
    if (fields.step !== view.step) throw staleStep();
    if (room.pausedAt !== null) throw refusal('paused', 'The host has paused the draft.');
    checkPick(view, fields);
    return [pickAction(room, seat, fields, now)];
  },

  'draft.mark'(asking, { step, cards }) {
    const seat = ownSeat(asking);
    during(asking.room, 'picking');
    const view = viewDraft(asking.room.state!, seat);
    if (step !== view.step) throw staleStep();
    const marked = onlyFrom(cards, view.pack ?? []);
    return unless(sameKeys(marked, asking.room.seats[seat - 1]!.marked), {
      type: 'mark',
      seat,
      cards: marked,
    });
  },

  'draft.sideboard'(asking, fields) {
    const seat = ownSeat(asking);
    const cards = onlyFrom(fields.cards, asking.room.state?.seats[seat - 1]?.pool ?? []);
    return unless(sameKeys(cards, asking.room.seats[seat - 1]!.sideboard), {
      type: 'sideboard',
      seat,
      cards,
    });
  },

  'draft.deck'(asking, fields) {
    const { room } = asking;
    const seat = ownSeat(asking);
    during(room, 'building');
    const { pool } = room.state!.seats[seat - 1]!;
    const { cards: ids, ...deck } = fields.deck;
    const faults = checkDeck(formatOf(room.start.setup), fields.deck, pool).filter(
      ({ code }) =>
        code !== 'deck-too-small' &&
        (code !== 'no-leader' || deck.leader) &&
        (code !== 'no-base' || deck.base),
    );
    if (faults.length > 0) throw refusalFor(faults.slice(0, 20));
    const isSaved = JSON.stringify({ ...deck, cards: ids }) === JSON.stringify(room.seats[seat - 1]!.deck);
    const cards = ids.map((id) => pool.findIndex((card) => card.id === id));
    return unless(isSaved, { type: 'deck', seat, deck, cards });
  },

  'draft.bot'(asking, { seat, bot }) {
    if (personsSeat(asking, seat).away === bot) return [];
    during(asking.room, 'picking');
    return [{ type: 'bot', seat, bot, at: asking.now }];
  },

  'draft.drop'(asking, { seat, dropped }) {
    during(asking.room, 'building');
    return unless(personsSeat(asking, seat).dropped === dropped, { type: 'drop', seat, dropped });
  },

  'draft.report'(asking, { round, seat, result }) {
    const { matches } = asking.room;
    const match = matches[round - 1]?.find(({ seats }) => seats.includes(seat));
    if (!match || match.seats[1] === null)
      throw refusal('no-match', `Seat ${seat} has no match in round ${round}.`);
    // Later pairings rest on a round's results, so only the host may change them then.
    if (round < matches.length || !match.seats.includes(seatOf(asking.room, asking.person))) asHost(asking);
    return unless(String(result) === String(match.result), { type: 'report', round, seat, result });
  },

  'draft.remove'(asking, { seat }) {
    asHost(asking);
    during(asking.room, 'lobby');
    return unless(!asking.room.seats[seat - 1]?.person, { type: 'leave', seat });
  },

  'draft.pause'(asking, { paused }) {
    asHost(asking);
    if (paused === (asking.room.pausedAt !== null)) return [];
    during(asking.room, 'picking');
    return [{ type: 'pause', paused, at: asking.now }];
  },

  'draft.timer'(asking, { timer }) {
    asHost(asking);
    return unless(timer === asking.room.timer, { type: 'timer', timer, at: asking.now });
  },

  'draft.claim'(asking, { claim }) {
    const { room, person, date } = asking;
    if (!claim) {
      if (room.claim && room.claim.seat !== seatOf(room, person)) asHost(asking);
      return unless(!room.claim, { type: 'claim', claim: null });
    }
    if (room.host === person) return [];
    const seat = ownSeat(asking);
    if (room.status === 'lobby')
      throw refusal('wrong-stage', 'The draft has not started. Open another table.');
    return unless(!!room.claim, { type: 'claim', claim: { seat, dueAt: date + CLAIM_HOURS * HOUR_MS } });
  },

  'draft.host'(asking, { seat }) {
    const { host, seats, claim } = asking.room;
    if (host !== null && seats[seat - 1]?.person === host) return [];
    if (!claim || seat !== seatOf(asking.room, asking.person)) asHost(asking);
    else if (asking.date < claim.dueAt) throw refusal('not-host', 'The host still has time to answer.');
    return [{ type: 'host', person: personsSeat(asking, seat).person }];
  },

  'draft.pair'(asking, { rounds }) {
    const { room } = asking;
    const { matches, seats } = room;
    asHost(asking);
    during(room, 'building');
    if (rounds === matches.length) return [];
    if (rounds === matches.length - 1) return [{ type: 'pair', round: null }];
    if (rounds !== matches.length + 1)
      throw refusal('stale-step', `There are ${matches.length} rounds so far.`);
    if (matches.flat().some(({ result }) => !result)) {
      throw refusal('round-open', 'Enter every result before pairing the next round.');
    }
    const players = playersOf(room).filter((seat) => seats[seat - 1]!.person && !seats[seat - 1]!.dropped);
    if (players.length < 2) throw refusal('too-few-players', 'Games need two people who have not dropped.');
    return [{ type: 'pair', round: pairRound(players, matches) }];
  },
};

/** Marks the actions as this person's, who may ask for only so many. Picks have their own end. */
export function onBehalfOf({ room, person }: Asking, actions: Action[]): Action[] {
  if (actions.every(({ type }) => type === 'pick')) return actions;
  if ((room.edits.get(person) ?? 0) >= MAX_EDITS) {
    throw refusal('too-many-changes', 'You have made too many changes in this draft. Picking still works.');
  }
  return actions.map((action) => ({ ...action, by: person }));
}

/** Anything that the host does shows that they are still there, and so ends a claim. */
export function endingClaim({ room, person }: Asking, actions: Action[]): Action[] {
  const isAnswer = room.claim && room.host === person && actions.some(({ type }) => type !== 'claim');
  return isAnswer ? [{ type: 'claim', claim: null }, ...actions] : actions;
}

function pickFor(room: Room, seat: number, now: number): Action {
  const random = Random.fromSeed(room.start.watchId, room.version);
  const view = viewDraft(room.state!, seat);
  return pickAction(
    room,
    seat,
    botPick(formatOf(room.start.setup), view, random, room.seats[seat - 1]!.marked),
    now,
  );
}

/** By the draft clock: until then, no seat's time runs out unless the room changes. */
export function nextDeadline(room: Room, now: number): number {
  if (!isTicking(room)) return Infinity;
  const clocks = room.seats.flatMap((_, at) => clockOf(room, viewDraft(room.state!, at + 1), now) ?? []);
  return now + Math.min(...clocks.map(({ reviewMs, pickMs }) => reviewMs + pickMs));
}

/** A pick for each seat whose time is up: its marked cards, or else a bot's choice. */
export function overduePicks(room: Room, now: number): Action[] {
  if (!isTicking(room)) return [];
  return room.seats.flatMap((_, at) =>
    clockOf(room, viewDraft(room.state!, at + 1), now)?.pickMs === 0 ? pickFor(room, at + 1, now) : [],
  );
}

/** Applies the actions, and then lets the bots pick for as long as any has a pack. */
export function play(before: Room, asked: Action[], now: number): { room: Room; actions: Action[] } {
  const actions = [...asked];
  let room = asked.reduce(applyAction, before);
  while (room.status === 'picking' && room.pausedAt === null) {
    const { queues } = room.table;
    const seat = room.seats.findIndex((each, at) => queues[at]! > 0 && isBot(each)) + 1;
    if (seat === 0) break;
    const action = pickFor(room, seat, now);
    actions.push(action);
    room = applyAction(room, action);
  }
  return { room, actions };
}
