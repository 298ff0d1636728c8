/** A draft's life: making one, listing and exporting a person's, its log, and deleting what is no longer wanted. */
import { randomBytes, randomUUID } from 'node:crypto';
import { counted } from '../../../core/words.ts';
import { type DraftLog, makeDraftLog } from '../../../draft/log.ts';
import type { MyDrafts, NewDraftAnswer } from '../../../protocol/draft.ts';
import { refusal } from '../../base/errors.ts';
import { type Db, rowsOf } from '../../database/sql.ts';
import { type Session, writeAsPlayer } from '../../sessions/sessions.ts';
import type { Services } from '../services.ts';
import { seedOf } from './commands.ts';
import { asHost } from './moves.ts';
import { type Action, FORMER_PLAYER, type Person, personOf, type Room, seatOf, viewRoom } from './room.ts';
import { addPerson, WATCH_PREFIX } from './rooms.ts';

const DAY_MS = 86_400_000;
/** How long a draft is kept after the last thing that happened in it. */
const LOBBY_LIFE_MS = 3 * DAY_MS;
const DRAFT_LIFE_MS = 90 * DAY_MS;
/** Finished drafts are kept too, so an account may have this many times its limit in all. */
const KEPT_FOR_EACH_OPEN = 10;
const MAX_LISTED = 50;

/** Refuses unless this account may make another draft. */
export async function checkMayHost({ options }: Services, db: Db, account: string): Promise<void> {
  if (options.maxDrafts === 0) throw refusal('forbidden', 'This server does not host new drafts.');
  const made = await db.all<{ status: string }>`select status from drafts where account_id = ${account}`;
  const open = made.filter(({ status }) => status !== 'building').length;
  if (open >= options.maxDrafts) {
    throw refusal(
      'too-many-drafts',
      `You have ${counted(open, 'unfinished draft')}. Finish or delete one first.`,
    );
  }
  if (made.length >= KEPT_FOR_EACH_OPEN * options.maxDrafts) {
    throw refusal(
      'too-many-drafts',
      `You have made ${made.length} drafts that are still kept. Delete one first.`,
    );
  }
}

/** `body` is the request's, unread: even parsing it is left to the other thread. */
export async function createDraft(
  services: Services,
  session: Session,
  body: Uint8Array,
): Promise<NewDraftAnswer> {
  const { store, drafts } = services;
  const { setup, setupHash, mode, title, timer, summary, warnings } = await drafts.planner.run(
    session.account,
    'plan',
    body,
  );
  const random = (bytes: number) => randomBytes(bytes).toString('hex');
  const [id, person, now] = [random(12), personOf(session), Date.now()];
  const first: Action[] = [
    { type: 'host', person },
    { type: 'timer', timer, at: 0 },
  ];
  await writeAsPlayer(store, session, async (tx) => {
    await checkMayHost(services, tx, session.account);
    await tx.run`insert into ${rowsOf('drafts', {
      id,
      version: 1,
      watch_id: WATCH_PREFIX + random(12),
      account_id: session.account,
      title,
      mode,
      status: 'lobby',
      ticking: 0,
      created_at: now,
      active_at: now,
      active_step: first.length,
      secret: random(32),
      setup_hash: setupHash,
    })}`;
    await tx.run`insert into draft_setups (draft_id, setup) values (${id}, ${setup})`;
    await addPerson(tx, id, session);
    await drafts.games.create(tx, id, null, first);
  });
  return { draft: viewRoom(await drafts.find(id), person, 0), summary, warnings };
}

function draftsOf(db: Db, person: Person) {
  return db.all<Omit<MyDrafts['drafts'][number], 'myTurn'>>`
    select id, title, mode, status, created_at as "createdAt" from drafts
    where id in (select draft_id from draft_people where person = ${person} and present = 1)
    order by case when status = 'building' then 1 else 0 end, created_at desc`;
}

export async function listDrafts(
  { store, drafts, scheduler }: Services,
  session: Session,
): Promise<MyDrafts['drafts']> {
  const person = personOf(session);
  const listed: MyDrafts['drafts'] = [];
  for (const row of (await draftsOf(store.db, person)).slice(0, MAX_LISTED)) {
    const room =
      row.status === 'picking' && (await scheduler.run(session.account, () => drafts.games.read(row.id)));
    listed.push({ ...row, myTurn: !!room && viewRoom(room, person, 0).pack !== null });
  }
  return listed;
}

/** The caller's view of each of their drafts, with their own picks and no one else's. */
export async function* exportDrafts(
  { store, drafts, scheduler }: Services,
  session: Session,
): AsyncGenerator<object[]> {
  const person = personOf(session);
  for (const { id, createdAt } of await draftsOf(store.db, person)) {
    const room = await scheduler.run(session.account, () => drafts.games.read(id));
    if (!room) continue;
    const view = viewRoom(room, person, drafts.clock.now());
    yield [{ ...view, createdAt, picks: (view.seat && room.state?.seats[view.seat - 1]?.picks) ?? [] }];
  }
}

export function logOf(room: Room): DraftLog {
  if (room.status !== 'building') throw refusal('conflict', 'The log is secret until the picking is over.');
  const { setup, secret, commitment, setupHash } = room.start;
  const proof = { secret, commitment, setupHash, entropy: room.seats.map(({ entropy }) => entropy) };
  return makeDraftLog({
    setup,
    state: room.state!,
    seed: seedOf(room),
    proof,
    names: room.seats.map(({ name }) => name!),
  });
}

const othersIn = ({ seats }: Room, person: Person) =>
  seats.filter((seat) => seat.person && seat.person !== person);

/** Once a draft has started, it is its other players' too. */
export async function deleteDraft({ drafts }: Services, session: Session, id: string): Promise<void> {
  const person = personOf(session);
  const isGone = await drafts.delete((await drafts.find(id)).start.id, session, (room) => {
    asHost({ room, person });
    return room.status === 'lobby' || othersIn(room, person).length === 0;
  });
  if (!isGone) throw refusal('conflict', 'Other people have cards in this draft, so it is kept for them.');
}

/** Takes a person's id, name and deck names out of a log. Each line stays in its place, with its meaning. */
function withoutPerson(lines: string, person: Person): string {
  const standIn = randomUUID();
  const rewrite = (line: string) => {
    const action = JSON.parse(line);
    if (action.by === person && action.type === 'deck') action.deck = {};
    if (action.by === person && action.type === 'join') action.name = FORMER_PLAYER;
    for (const key of ['by', 'person']) if (action[key] === person) action[key] = standIn;
    return JSON.stringify(action);
  };
  return lines
    .split('\n')
    .map((line) => (line.includes(person) ? rewrite(line) : line))
    .join('\n');
}

/**
 * Removes the people whose accounts have been deleted. A draft goes with them unless others sit at it. There a bot
 * takes the seat, the picks stay under no name, and hosting passes on.
 */
export async function forgetDeletedPeople({ store, drafts }: Services): Promise<void> {
  const gone = await store.db.all<{ id: string; person: Person }>`
    select draft_id as id, person from draft_people where account_id is null`;
  for (const { id, person } of gone) {
    if (
      await drafts.delete(
        id,
        null,
        (room) => othersIn(room, person).length === 0 && [person, null].includes(room.host),
      )
    )
      continue;
    const leave = (room: Room): Action[] => {
      const seat = seatOf(room, person);
      const host = room.host === person ? othersIn(room, person)[0]!.person : room.host;
      const vacate: Action[] =
        seat === null ? [] : [{ type: room.status === 'lobby' ? 'leave' : 'forget', seat }];
      return [...vacate, { type: 'host', person: host }];
    };
    await drafts.change(id, null, leave, {
      async also(tx) {
        await drafts.games.rewrite(tx, id, (lines) => withoutPerson(lines, person));
        await tx.run`delete from draft_people where draft_id = ${id} and person = ${person}`;
      },
    });
  }
}

/** Deletes abandoned lobbies and old drafts. A log that has grown since the last sweep shows a draft to be in use. */
export async function sweepDrafts(services: Services): Promise<void> {
  const { store, drafts } = services;
  const now = Date.now();
  await store.write(
    (tx) => tx.run`update drafts set active_at = ${now}, active_step = step
      from action_logs where action_logs.id = drafts.id and step <> active_step`,
  );
  const idle = await store.db.all<{ id: string; step: number }>`
    select id, active_step as step from drafts
    where active_at < ${now - DRAFT_LIFE_MS} or (status = 'lobby' and active_at < ${now - LOBBY_LIFE_MS})`;
  for (const { id, step } of idle) await drafts.delete(id, null, ({ version }) => version === step);
  await forgetDeletedPeople(services);
}
