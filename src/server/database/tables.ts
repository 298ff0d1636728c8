/**
 * The tables, as the migrations leave them. Columns are text or whole numbers, so that a row reads alike from both
 * databases and can be copied between them: times are milliseconds since 1970, flags are 0 or 1, and JSON is text.
 */
export interface Tables {
  migrations: { number: number; name: string; applied_at: number };
  settings: {
    name:
      | 'installation'
      | 'secret-check'
      | 'operator-token'
      | 'content'
      | 'catalogue'
      | 'overrides'
      | 'probe';
    value: string;
  };

  accounts: {
    id: string;
    key_hash: string;
    key_saved: number;
    currency: number;
    created_at: number;
    /** The deck that the player fights with, on every device. */
    chosen_deck: string | null;
  };
  /** `id` is the hash of the cookie. */
  sessions: { id: string; account_id: string; via: 'creation' | 'key' | 'address'; used_at: number };
  /** `opted_in` is 0 for a tie made unasked, at the account's creation. */
  addresses: { hash: string; account_id: string; opted_in: number };

  collections: { account_id: string; card: string; copies: number };
  decks: {
    account_id: string;
    id: string;
    name: string;
    cards: string;
    created_at: number;
    revision: number;
  };
  stage_wins: { account_id: string; stage: string; wins: number };
  relics: { account_id: string; relic: string };
  /** Every change to a collection or a balance. Its key is also how a repeated request is known. */
  ledger: {
    account_id: string;
    kind: 'starter' | 'opening' | 'purchase' | 'salvage' | 'grant' | 'run';
    reference: string;
    at: number;
    /** The change in copies, by card. */
    cards: string;
    currency: number;
    /** The ids of the packs that it gave. */
    packs: string;
  };

  battles: {
    id: string;
    account_id: string;
    stage: string;
    enemy: string;
    status: 'active' | 'won' | 'lost';
    /** Once it is over: the last view, and what `cardmill game replay` reads. */
    ending: string | null;
    replay: string | null;
    started_at: number;
    ended_at: number | null;
    /** While it is under way. In `setup`, each large part is a hash from `setup_parts`. */
    seed: string | null;
    prize: string | null;
    setup: string | null;
  };
  setup_parts: { hash: string; body: string; used_at: number };
  /** The actions of each game under way, as JSON Lines; `step` counts them. A log with an owner goes with the account. */
  action_logs: { id: string; account_id: string | null; step: number; actions: string };

  /** Every set that a run was played with, as JSON. */
  run_sets: { version: string; body: string };
  /** Each daily run, by its date in UTC. */
  run_days: { day: string; seed: string; set_version: string };
  runs: {
    id: string;
    account_id: string;
    set_version: string;
    /** A `RunChoice`. */
    choice: string;
    seed: string;
    stake: number;
    /** For a daily run: its date, and the name to show on its table. */
    daily: string | null;
    name: string | null;
    status: 'active' | 'won' | 'lost';
    started_at: number;
    /** The rest is null until it is over. `ending` is the last view, and `replay` what `cardmill game replay` reads. */
    ended_at: number | null;
    score: number | null;
    fights_won: number | null;
    colours: string | null;
    ending: string | null;
    replay: string | null;
  };

  packs: {
    id: string;
    account_id: string;
    type: string;
    name: string;
    near: number | null;
    source: 'win' | 'purchase' | 'grant' | 'run';
    battle_id: string | null;
    stage: string | null;
    granted_at: number;
    opened_at: number | null;
    cards: string | null;
    /** Those of its cards that were new to the player. */
    fresh: string | null;
    /** The version of the odds that it was opened under. */
    edition: string | null;
  };
  /** A collator's saved state. All players draw from the same belts. */
  belts: { type: string; state: string | null };

  /** The content's defaults, as of the last start. `colours` is ids with spaces between. */
  cards: { number: string; name: string; colours: string; type: string; available: number };
  pack_defaults: { id: string; name: string; near: number | null; price: number | null };
  /** The last recipe of every pack type that the content has had, other than distance packs. */
  pack_recipes: { id: string; recipe: string };
  /** The operator's overrides of the defaults. A null name or starting number is the default. */
  card_availability: { card: string; available: number };
  pack_types: {
    id: string;
    name: string | null;
    near: number | null;
    price_set: number;
    price: number | null;
  };

  incidents: {
    id: string;
    reference: string;
    account_id: string | null;
    address_hash: string | null;
    pack_id: string;
    pack: string;
    enemy: string | null;
    error: string;
    attempts: number;
    at: number;
    last_at: number;
    resolved_at: number | null;
    note: string | null;
    granted: string | null;
    /** 1 from when the operator opens the pack until the player has been shown its cards. */
    unseen: number;
  };
  operator_acts: { id: string; at: number; via: 'route' | 'command'; act: string; details: string };
  /** SQLite's stand-in for NOTIFY. */
  notices: { at: number; body: string };

  /** All that happens in a draft is in its action log, from which `status` and `ticking` are copied. */
  drafts: {
    id: string;
    /** Of the format of its setup and its actions. */
    version: 1;
    watch_id: string;
    /** Who made it, for the limit on drafts. The host may be another by now. */
    account_id: string | null;
    title: string;
    mode: string;
    status: 'lobby' | 'picking' | 'building';
    /** 1 while its clocks run. */
    ticking: number;
    created_at: number;
    /** The last sweep that found the log grown, and the log's step then. */
    active_at: number;
    active_step: number;
    secret: string;
    setup_hash: string;
  };
  /** Apart from `drafts`, because it is large and never changes. */
  draft_setups: { draft_id: string; setup: string };
  /** Everyone whom a draft's log names. A null account has been deleted, and is about to be taken out of the log. */
  draft_people: { draft_id: string; person: string; account_id: string | null; present: number };
  draft_clock: { id: 1; elapsed: number; at: number };

  dice_contracts: { name: string; body: string };
  /** The revision changes with every write to the set. */
  dice_sets: { name: string; contract: string; revision: string };
  /** `body` is the text that was sent. `player`, `identity` and `digest` are hashes to find it by. */
  dice_cards: Record<'id' | 'cardset' | 'player' | 'identity' | 'digest' | 'summary' | 'body', string>;
  dice_overrides: { cardset: string; player: string; contract: string };
}
