const OWNER = 'account_id text not null references accounts (id) on delete cascade';

export const game = [
  'create table settings (name text primary key, value text not null)',

  `create table accounts (
    id text primary key,
    key_hash text not null unique,
    key_saved integer not null,
    currency bigint not null check (currency >= 0),
    created_at bigint not null
  )`,
  `create table sessions (id text primary key, ${OWNER}, via text not null, used_at bigint not null)`,
  'create index sessions_by_account on sessions (account_id)',
  'create index sessions_by_use on sessions (used_at)',
  `create table addresses (hash text not null, ${OWNER}, opted_in integer not null, primary key (hash, account_id))`,
  'create index addresses_by_account on addresses (account_id)',

  `create table collections (
    ${OWNER},
    card text not null,
    copies bigint not null check (copies > 0),
    primary key (account_id, card)
  ) /* without rowid */`,
  `create table decks (
    ${OWNER},
    id text not null,
    name text not null,
    cards text not null,
    created_at bigint not null,
    primary key (account_id, id)
  )`,
  `create table stage_wins (
    ${OWNER}, stage text not null, wins integer not null, primary key (account_id, stage)
  ) /* without rowid */`,
  `create table relics (${OWNER}, relic text not null, primary key (account_id, relic)) /* without rowid */`,
  `create table ledger (
    ${OWNER},
    kind text not null,
    reference text not null,
    at bigint not null,
    cards text not null,
    currency bigint not null,
    packs text not null,
    primary key (account_id, kind, reference)
  )`,

  `create table battles (
    id text primary key,
    ${OWNER},
    stage text not null,
    enemy text not null,
    status text not null,
    ending text,
    replay text,
    started_at bigint not null,
    ended_at bigint
  )`,
  'create index battles_by_account on battles (account_id, id)',
  `create table battle_setups (
    ${OWNER} primary key, seed text not null, prize text not null, setup text not null
  )`,
  `create table live_battles (
    ${OWNER} primary key,
    battle_id text not null,
    step integer not null,
    actions text not null
  )`,

  `create table packs (
    id text primary key,
    ${OWNER},
    type text not null,
    name text not null,
    near integer,
    source text not null,
    battle_id text unique,
    stage text,
    granted_at bigint not null,
    opened_at bigint,
    cards text,
    fresh text,
    edition text
  )`,
  'create index packs_by_account on packs (account_id, opened_at)',
  'create index packs_by_type on packs (type, edition, id) where edition is not null',
  'create table belts (type text primary key, state text)',

  'create table card_availability (card text primary key, available integer not null)',
  'create table pack_types (id text primary key, name text, near integer, price_set integer not null, price bigint)',

  `create table incidents (
    id text primary key,
    reference text not null unique,
    account_id text references accounts (id) on delete set null,
    address_hash text,
    pack_id text not null,
    pack text not null,
    enemy text,
    error text not null,
    attempts integer not null,
    at bigint not null,
    last_at bigint not null,
    resolved_at bigint,
    note text,
    granted text
  )`,
  'create unique index open_incidents on incidents (pack_id) where resolved_at is null',
  'create index incidents_by_account on incidents (account_id)',
  `create table operator_acts (
    id text primary key, at bigint not null, via text not null, act text not null, details text not null
  )`,
  'create table notices (at bigint not null, body text not null)',
];
