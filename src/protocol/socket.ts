/** The socket's commands, the one answer to each, and pushes. docs/protocol.md is the written specification. */

import { z } from 'zod';
import type { Problem } from '../core/errors.ts';
import type { CardCounts, CardNumber } from '../game/model.ts';
import type { BattleEvent } from '../game/view.ts';
import { DRAFT_COMMANDS, type Draft, type DraftPush, type DraftResults } from './draft.ts';
import { cardCounts, command, identifier, label, uuid } from './fields.ts';
import { RUN_COMMANDS, type Run, type RunResults, type RunUpdate } from './run.ts';
import type { Battle, Deck, OpenedPack, Pack, State, WholeBattle } from './state.ts';

/** What a client may send on the socket. docs/protocol.md is the written specification. */

const deckName = label(80);
/** The hashes of the setup parts that the client holds. */
const have = z.array(z.string().max(100)).max(200).optional();

export const MAX_PACKS_AT_ONCE = 100;

export const commandSchema = z.discriminatedUnion('type', [
  command('ping', {}),
  command('sync', { have }),
  command('deck.save', {
    deck: z.object({ id: uuid, name: deckName, cards: cardCounts }),
    revision: z.int().min(0).optional(),
  }),
  command('deck.choose', { deck: identifier }),
  command('deck.rename', { deck: identifier, name: deckName }),
  command('deck.copy', { deck: identifier, to: uuid, name: deckName }),
  command('deck.delete', { deck: identifier }),
  command('deck.suggest', { colours: z.array(identifier).max(20).optional() }),
  command('battle.start', {
    stage: identifier,
    deck: identifier,
    relics: z.array(identifier).max(50).optional(),
    have,
  }),
  // The rules check the action itself, against the legal ones.
  command('battle.act', {
    battle: identifier,
    step: z.int().min(0),
    action: z.looseObject({ type: z.string() }),
  }),
  command('battle.concede', { battle: identifier }),
  command('battle.log', { battle: identifier }),
  command('pack.open', { pack: identifier }),
  command('packs.open', { packs: z.array(identifier).min(1).max(MAX_PACKS_AT_ONCE) }),
  command('shop.buy', { request: uuid, pack: identifier, price: z.int().optional() }),
  command('cards.salvage', { request: uuid, cards: cardCounts }),
  ...RUN_COMMANDS,
  ...DRAFT_COMMANDS,
]);

export type Command = z.infer<typeof commandSchema>;
export type CommandType = Command['type'];
/** A command's own fields. */
export type Fields<Type extends CommandType> = Omit<Extract<Command, { type: Type }>, 'id' | 'type'>;

export interface Results extends RunResults, DraftResults {
  ping: object;
  sync: { state: State };
  'deck.save': { deck: Deck };
  'deck.rename': { deck: Deck };
  'deck.copy': { deck: Deck };
  'deck.choose': object;
  'deck.delete': object;
  'deck.suggest': { cards: CardCounts };
  /** `resumed`: a battle was under way, and this is that one. */
  'battle.start': { battle: WholeBattle; events: BattleEvent[]; resumed: boolean };
  'battle.act': { battle: Battle; events: BattleEvent[] };
  'battle.concede': { battle: Battle; events: BattleEvent[] };
  /** All that has happened so far in the battle under way. */
  'battle.log': { step: number; events: BattleEvent[] };
  /** `owned`, here and below, is the copies now held of the cards concerned. */
  'pack.open': OpenedPack & { owned: CardCounts };
  'packs.open': { opened: OpenedPack[]; owned: CardCounts; failed: { pack: string; error: Failure }[] };
  /** `currency` is the balance now. */
  'shop.buy': { pack: Pack; currency: number };
  'cards.salvage': { gained: number; currency: number; owned: CardCounts };
}

/** Why a command or a request failed. Over HTTP the body is `{ error }`. */
export interface Failure {
  /** Listed in docs/protocol.md. */
  code: string;
  /** In plain words, fit to show to the player. */
  message: string;
  /** Each rule that was broken, with the cards at fault. */
  problems?: (Problem & { cards?: CardNumber[] })[];
  /** Of the incident, when a pack failed to open. */
  reference?: string;
  retryAfterMs?: number;
}

export interface Failed {
  ok: false;
  error: Failure;
  /** The current view, with a refusal by a draft's rules. */
  draft?: Draft;
  /** The current view, with `stale-step`, `illegal-action` and `battle-over`. */
  battle?: Battle;
  /** The current view, with `stale-step` and `illegal-action`. */
  run?: Run;
  /** With `stale-deck`: the deck as it is stored, or null if it has been deleted. */
  deck?: Deck | null;
}

/** `id` is null when the message had none that could be read. */
export type Answer<Type extends CommandType = CommandType> = { id: number | string | null } & (
  | ({ ok: true } & Results[Type])
  | Failed
);

export type Push =
  | DraftPush
  /** Another tab acted. `events` is empty when it did so through another server process. */
  | { type: 'battle'; battle: Battle; events: BattleEvent[] }
  | ({ type: 'run' } & RunUpdate)
  /** Something else of the player's changed: send `sync`. */
  | { type: 'changed' }
  /** Pack types or odds changed: fetch them again. */
  | { type: 'world' };

export const CLOSE_CODES = {
  /** The server is stopping: reconnect. */
  restarting: 1012,
  /** Signed out, expired, the key was replaced or the account deleted: don't reconnect. */
  sessionEnded: 4401,
  flooding: 4429,
} as const;
