/** The socket's draft commands. Each answers with the caller's view, and makes the socket follow the draft. */
import { CardmillError } from '../../../core/errors.ts';
import { capitalised } from '../../../core/words.ts';
import { seedFrom } from '../../../draft/log.ts';
import type { Draft, DraftCommandType } from '../../../protocol/draft.ts';
import type { Fields } from '../../../protocol/socket.ts';
import { refusal } from '../../base/errors.ts';
import { requireSession } from '../../sessions/sessions.ts';
import type { Player, Services } from '../services.ts';
import { type Asking, asHost, endingClaim, MOVES, onBehalfOf } from './moves.ts';
import { type Action, packDeal, personOf, type Room } from './room.ts';
import { readSetupText, WATCH_PREFIX } from './rooms.ts';

type Handler<Type extends DraftCommandType> = (
  services: Services,
  player: Player,
  fields: Fields<Type>,
) => Promise<{ draft: Draft }>;

/** Dealing takes a thread for a moment, and counts as this many commands against the rate limit. */
const COST_OF_A_DEAL = 20;
const MAX_DEALS = 5;

async function sync({ drafts, store }: Services, player: Player, { draft: id }: { draft: string }) {
  await requireSession(store.db, player.session);
  const room = await drafts.find(id);
  return {
    draft: drafts.followers.follow(player, room, id === room.start.id ? personOf(player.session) : null),
  };
}

/** A refusal by the rules comes with the view as it stands, since it often means that the caller's is old. */
async function ask({ drafts }: Services, player: Player, id: string, decide: (asking: Asking) => Action[]) {
  if (id.startsWith(WATCH_PREFIX)) throw refusal('not-seated', "A spectators' link is only for watching.");
  const person = personOf(player.session);
  let refusedIn: Room | undefined;
  const decideOrNote = (room: Room, now: number) => {
    refusedIn = room;
    const asking = { room, person, now, date: Date.now() };
    const actions = endingClaim(asking, onBehalfOf(asking, decide(asking)));
    refusedIn = undefined;
    return actions;
  };
  try {
    const room = await drafts.change(id, player.session, decideOrNote, { from: player });
    return { draft: drafts.followers.follow(player, room, person) };
  } catch (error) {
    if (!refusedIn || !(error instanceof CardmillError) || ['signed-out', 'not-found'].includes(error.code))
      throw error;
    throw refusal(error.code, capitalised(error.message), {
      draft: drafts.followers.follow(player, refusedIn, person),
    });
  }
}

export const seedOf = ({ start, seats }: Room): string =>
  seedFrom({ ...start, entropy: seats.map(({ entropy }) => entropy) });

/** The packs are dealt off the main thread, and again if someone has added randomness meanwhile. */
async function start(services: Services, player: Player, { draft: id }: { draft: string }) {
  const { drafts, store } = services;
  for (let deal = 0; deal < MAX_DEALS; deal++) {
    const lobby = await drafts.find(id);
    asHost({ room: lobby, person: personOf(player.session) });
    if (lobby.status !== 'lobby') return sync(services, player, { draft: id });
    player.spend(COST_OF_A_DEAL);
    const seed = seedOf(lobby);
    const setup = await readSetupText(store.db, id);
    const dealt = await drafts.planner.run(player.session.account, 'deal', { setup, seed });
    const packs = packDeal(lobby.start.setup, dealt);
    const answer = await ask(services, player, id, (asking) => {
      const { room, person, now } = asking;
      asHost(asking);
      if (room.status !== 'lobby' || seedOf(room) !== seed) return [];
      // A host may run a draft without playing in it, but not one that no one plays in.
      const sitDown: Action[] = room.seats.some((seat) => seat.person)
        ? []
        : [{ type: 'join', seat: 1, person, name: 'Host', entropy: '' }];
      return [...sitDown, { type: 'start', packs, at: now }];
    });
    if (answer.draft.status !== 'lobby') return answer;
  }
  throw refusal('conflict', 'People keep sitting down or standing up. Start again in a moment.');
}

const moveHandlers = Object.entries(MOVES).map(([type, move]) => [
  type,
  (services: Services, player: Player, fields: { draft: string }) =>
    ask(services, player, fields.draft, (asking) => move(asking, fields as never)),
]);

export const DRAFT_HANDLERS: { [Type in DraftCommandType]: Handler<Type> } = {
  ...Object.fromEntries(moveHandlers),
  'draft.sync': sync,
  'draft.start': start,
};
