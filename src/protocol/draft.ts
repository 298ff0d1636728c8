/** Drafts: their routes, their commands and the view of a table. docs/draft-protocol.md is the written specification. */
import { z } from 'zod';
import type { Problem } from '../core/errors.ts';
import type { LimitedDeck } from '../draft/deck.ts';
import type { SeatView } from '../draft/draft.ts';
import type { DraftFormat } from '../draft/rules.ts';
import type { DraftMode } from '../draft/setup.ts';
import type { Match, Standing } from '../draft/swiss.ts';
import type { TimerName } from '../draft/timers.ts';
import { command, identifier, label } from './fields.ts';

/** The whole body of `POST /api/drafts`. A list of 5 MB fits twice over, as text or in base64. */
export const MAX_UPLOAD_BYTES = 24 * 2 ** 20;
export const MAX_NAME_LENGTH = 30;
export const MAX_TITLE_LENGTH = 80;
/** How long a host has to answer a player who asks to take over. */
export const CLAIM_HOURS = 48;

const timer = z.enum(['off', 'relaxed', 'tournament'] satisfies TimerName[]);
const mode = z.enum(['booster', 'sealed', 'grid', 'winston'] satisfies DraftMode[]);
const fileName = label(200);

/** A file: its text, or its bytes in base64. */
const upload = z.union([
  z.object({ name: fileName.optional(), text: z.string() }),
  z.object({ name: fileName.optional(), base64: z.string() }),
]);
/** The name of a built-in recipe, or a recipe or belt assignment as a file. */
const recipe = z.union([identifier, upload]);

/** `POST /api/drafts`. Give one of `list`, `sample` and `season`. */
export const newDraftSchema = z
  .object({
    list: z.union([z.string(), upload]).optional(),
    fileName: fileName.optional(),
    /** A made-up list that comes with cardmill. */
    sample: z.enum(['ember', 'baseball']).optional(),
    /** The statistics of a baseball season, as `dice season` takes them. */
    season: z.array(upload).min(1).max(8).optional(),
    /** These four are the options of `packs open`. */
    cards: z.array(upload).max(8).optional(),
    set: identifier.optional(),
    sheet: identifier.optional(),
    booster: identifier.optional(),
    recipe: recipe.optional(),
    assignment: upload.optional(),
    near: z.int().min(0).optional(),
    ratings: upload.optional(),
    /** Another list or recipe for the first round, the second and so on; null for the main ones. */
    rounds: z
      .array(z.object({ list: upload.optional(), recipe: recipe.optional() }).nullable())
      .max(12)
      .optional(),
    title: label(MAX_TITLE_LENGTH).optional(),
    mode: mode.optional(),
    seats: z.int().optional(),
    timer: timer.default('off'),
    /** The name of built-in draft rules, in place of those that go with the recipe. */
    rules: identifier.optional(),
    packs: z.int().optional(),
    take: z.int().optional(),
    burn: z.int().optional(),
    deckSize: z.int().optional(),
  })
  .refine(
    ({ list, sample, season }) => [list, sample, season].filter((given) => given !== undefined).length === 1,
    'Give one of "list", "sample" and "season"',
  );

export type Upload = z.infer<typeof upload>;
export type NewDraft = z.input<typeof newDraftSchema>;

export interface NewDraftAnswer {
  draft: Draft;
  /** How the list was read, as `packs list` says it. */
  summary: string[];
  warnings: Problem[];
}

/** `GET /api/drafts`: those that the caller hosts or sits at, the unfinished and then the latest first. */
export interface MyDrafts {
  /** False where the operator has switched hosting off. */
  mayHost: boolean;
  drafts: (Pick<Draft, 'id' | 'title' | 'mode' | 'status'> & {
    createdAt: number;
    myTurn: boolean;
  })[];
}

/** `GET /api/drafts/:id/cards`: the rules and every card of the lists, dealt or not. It never changes. */
export type DraftCards = DraftFormat;

const count = z.int().min(0);
const seat = z.int().min(1).max(12);
const keys = z.array(count).max(3000);
const games = z.int().min(0).max(9);
const draft = identifier;

const deckText = z.union([z.string().trim().length(0), label(80)]);
const deck = z.object({
  name: deckText.optional(),
  author: deckText.optional(),
  leader: identifier.optional(),
  base: identifier.optional(),
  cards: z.array(identifier).max(500),
  lands: z.record(identifier, count.max(500)).optional(),
});

/** Each is answered with `{ draft }`, and is safe to send twice. */
export const DRAFT_COMMANDS = [
  /** Also makes this socket follow the draft, as every draft command does. */
  command('draft.sync', { draft }),
  command('draft.join', { draft, name: label(MAX_NAME_LENGTH), entropy: label(200).optional() }),
  /** In the lobby only. Later, `draft.bot` hands one's own seat to a bot. */
  command('draft.leave', { draft }),
  command('draft.pick', { draft, step: count, cards: keys, burn: keys.optional() }),
  /** The cards to take if the clock runs out. */
  command('draft.mark', { draft, step: count, cards: keys }),
  /** All the cards of the pool that are set aside. */
  command('draft.sideboard', { draft, cards: keys }),
  /** An unfinished deck may be saved too. */
  command('draft.deck', { draft, deck }),
  /** By the host, or for one's own seat: a bot stands in, or gives the seat back. */
  command('draft.bot', { draft, seat, bot: z.boolean() }),
  /** By the host, or for one's own seat: leaves the later rounds of games, or comes back. */
  command('draft.drop', { draft, seat, dropped: z.boolean() }),
  /** By the host or either player: the games won by the match's first seat, won by its second, and drawn. */
  command('draft.report', {
    draft,
    round: z.int().min(1),
    seat,
    result: z.tuple([games, games, games]).nullable(),
  }),
  /** A player asks to take over from a host who seems to be gone. That player or the host can end it with false. */
  command('draft.claim', { draft, claim: z.boolean() }),
  // The rest are the host's.
  command('draft.start', { draft }),
  /** In the lobby: frees a seat. */
  command('draft.remove', { draft, seat }),
  command('draft.pause', { draft, paused: z.boolean() }),
  command('draft.timer', { draft, timer }),
  /** Hands hosting to the person in a seat. Once a claim is due, any player may take it for their own. */
  command('draft.host', { draft, seat }),
  /** Makes this many rounds of games be paired: one more than there are, or one fewer to take the last back. */
  command('draft.pair', { draft, rounds: count.max(20) }),
] as const;

export type DraftCommandType = z.infer<(typeof DRAFT_COMMANDS)[number]>['type'];
export type DraftResults = Record<DraftCommandType, { draft: Draft }>;

export interface DraftSeat {
  /** Null for an empty seat of the lobby. */
  name: string | null;
  /** `away` is a person for whom a bot stands in. */
  kind: 'empty' | 'person' | 'away' | 'bot';
  host?: true;
  dropped?: true;
  /** Once the picking is over: it has saved a legal deck. */
  ready?: true;
}

/** Milliseconds left when the view was made. They stand still while the draft is paused. */
export interface DraftClock {
  /** To look over the pool between rounds, before the pick's own time starts. The seat may pick meanwhile. */
  reviewMs: number;
  pickMs: number;
  /** The whole of the pick's own time. */
  totalMs: number;
}

/** A player's request to take over hosting, which the host has not answered. */
export interface HostClaim {
  seat: number;
  /** From this time, in milliseconds since 1970, any player may take over. */
  dueAt: number;
}

/** A table as one person may see it. Someone with no seat gets no card, mark or deck. */
export interface Draft extends Omit<SeatView, 'status'> {
  /** A spectator who came by the spectators' link gets that link's id. */
  id: string;
  /** It grows with every change: ignore a view or a push that is older than the one in hand. */
  version: number;
  status: 'lobby' | 'picking' | 'building';
  title: string;
  timer: TimerName;
  paused: boolean;
  /** The caller is the host. */
  host: boolean;
  claim?: HostClaim;
  /** `/draft/` and this is the spectators' link, with which no one can sit down. */
  watchId: string;
  seats: DraftSeat[];
  /** Null when the timer is off or the seat waits. */
  clock: DraftClock | null;
  /** Keys. */
  marked: number[];
  sideboard: number[];
  /** The hashes of the secret and of the setup, and the randomness that this seat added. */
  proof: { commitment: string; setupHash: string; entropy: string | null };
  /** Null until the seat saves one; `suggestDeck` gives one to start from. */
  deck: LimitedDeck | null;
  /** The games afterwards, round by round. */
  matches: Match[][];
  standings: Standing[];
}

export type DraftPush =
  /** Something of the caller's or of the whole table's changed. */
  | { type: 'draft'; draft: Draft }
  /** A pack arrived, or only the queues changed. Lay `changes` over a view of version `after` or later. */
  | { type: 'draft.update'; draft: string; after: number; changes: Partial<Draft> }
  | { type: 'draft.deleted'; draft: string };
