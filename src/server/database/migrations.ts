/**
 * The schema, as the steps that build it. A released migration is never edited: add another to `MIGRATIONS`, and
 * describe its tables in `tables.ts`. Write SQL that both databases take, and make a table after those it refers to.
 */
import { CardmillError } from '../../core/errors.ts';
import { digest } from '../base/ids.ts';
import { type Db, raw, sql } from './sql.ts';

type Step = string | ((tx: Db) => Promise<void>);

const OWNER = 'account_id text not null references accounts (id) on delete cascade';

const game = [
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

const SET = 'cardset text not null references dice_sets (name) on delete cascade';

const dice = [
  'create table dice_contracts (name text primary key, body text not null)',
  'create table dice_sets (name text primary key, contract text not null, revision text not null)',
  `create table dice_cards (
    id text primary key,
    ${SET},
    player text not null,
    identity text not null,
    digest text not null,
    summary text not null,
    body text not null
  )`,
  'create index dice_cards_by_set on dice_cards (cardset, id)',
  `create table dice_overrides (${SET}, player text not null, contract text not null, primary key (cardset, player))`,
];

const catalogue = [
  `create table cards (
    number text primary key,
    name text not null,
    colours text not null,
    type text not null,
    available integer not null
  ) /* without rowid */`,
  'create table pack_defaults (id text primary key, name text not null, near integer, price bigint)',
];

const actionLogs: Step[] = [
  `create table action_logs (
    id text primary key,
    account_id text references accounts (id) on delete cascade,
    step integer not null,
    actions text not null
  )`,
  'create index action_logs_by_account on action_logs (account_id)',
  'create table setup_parts (hash text primary key, used_at bigint not null, body text not null)',
  'alter table battles add column seed text',
  'alter table battles add column prize text',
  'alter table battles add column setup text',
  `create unique index active_battles on battles (account_id) where status = 'active'`,
  moveLiveBattles,
  'drop table live_battles',
  'drop table battle_setups',
  'alter table decks add column revision integer not null default 1',
  'alter table accounts add column chosen_deck text',
  'alter table incidents add column unseen integer not null default 0',
  'create index dice_cards_by_player on dice_cards (cardset, player)',
];

/** Before this, each battle under way had a whole copy of its setup, and its actions each followed a comma. */
async function moveLiveBattles(tx: Db): Promise<void> {
  type Old = Record<'battle_id' | 'actions' | 'seed' | 'prize' | 'setup', string>;
  for (const { account_id } of await tx.all<{ account_id: string }>`select account_id from live_battles`) {
    const old = (await tx.get<Old>`select battle_id, actions, seed, prize, setup
      from live_battles join battle_setups using (account_id) where account_id = ${account_id}`)!;
    const setup = JSON.parse(old.setup);
    for (const part of ['rules', 'colours', 'monster', 'relics', 'cards']) {
      const body = JSON.stringify(setup[part]);
      const ofEach = () => Object.values(setup.cards).map((card) => digest(JSON.stringify(card)));
      setup[part] = digest(part === 'cards' ? ofEach().join() : body);
      await tx.run`insert into setup_parts (hash, used_at, body) values (${setup[part]}, ${Date.now()}, ${body})
        on conflict do nothing`;
    }
    await tx.run`update battles set seed = ${old.seed}, prize = ${old.prize}, setup = ${JSON.stringify(setup)}
      where id = ${old.battle_id}`;
    const actions: unknown[] = JSON.parse(`[${old.actions.slice(1)}]`);
    const lines = actions.map((action) => `${JSON.stringify(action)}\n`).join('');
    await tx.run`insert into action_logs (id, account_id, step, actions)
      values (${old.battle_id}, ${account_id}, ${actions.length}, ${lines})`;
  }
}

const drafts = [
  `create table drafts (
    id text primary key,
    version integer not null,
    watch_id text not null unique,
    account_id text references accounts (id) on delete set null,
    title text not null,
    mode text not null,
    status text not null,
    ticking integer not null,
    created_at bigint not null,
    active_at bigint not null,
    active_step integer not null,
    secret text not null,
    setup_hash text not null
  )`,
  'create index drafts_by_account on drafts (account_id)',
  'create index drafts_ticking on drafts (ticking)',
  `create table draft_setups (
    draft_id text primary key references drafts (id) on delete cascade,
    setup text not null
  )`,
  `create table draft_people (
    draft_id text not null references drafts (id) on delete cascade,
    person text not null,
    account_id text references accounts (id) on delete set null,
    present integer not null,
    primary key (draft_id, person)
  )`,
  'create index draft_people_by_person on draft_people (person)',
  'create index draft_people_by_account on draft_people (account_id)',
  'create table draft_clock (id integer primary key, elapsed bigint not null, at bigint not null)',
];

const runs: Step[] = [
  'create table run_sets (version text primary key, body text not null)',
  `create table run_days (
    day text primary key,
    seed text not null,
    set_version text not null references run_sets (version)
  )`,
  `create table runs (
    id text primary key,
    account_id text not null references accounts (id) on delete cascade,
    set_version text not null references run_sets (version),
    choice text not null,
    seed text not null,
    stake integer not null,
    daily text,
    name text,
    status text not null,
    started_at bigint not null,
    ended_at bigint,
    score integer,
    fights_won integer,
    colours text,
    ending text,
    replay text
  )`,
  'create index runs_by_account on runs (account_id, id)',
  `create unique index active_runs on runs (account_id) where status = 'active'`,
  'create unique index daily_runs on runs (daily, account_id) where daily is not null',
];

/** Numbered from 1 by their place. */
const MIGRATIONS: [name: string, steps: Step[]][] = [
  ['game', game],
  ['dice', dice],
  ['catalogue', catalogue],
  ['action logs', actionLogs],
  ['drafts', drafts],
  ['pack recipes', ['create table pack_recipes (id text primary key, recipe text not null)']],
  ['runs', runs],
];

/** Any number will do, so long as every process uses the same. */
const MIGRATION_LOCK = 20_000;

/** How many migrations a database has had. One from a newer cardmill is refused. */
export async function schemaVersion(db: Db): Promise<number> {
  const present =
    db.kind === 'sqlite'
      ? sql`select 1 from sqlite_master where name = 'migrations'`
      : sql`select 1 from pg_tables where tablename = 'migrations' and schemaname = current_schema()`;
  if (!(await db.get`${present}`)) return 0;
  const version =
    (await db.get<{ last: number | null }>`select max(number) as last from migrations`)?.last ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new CardmillError({
    code: 'newer-database',
    message: `the database is at version ${version}, from a newer cardmill; this one knows up to ${MIGRATIONS.length}, and has left it untouched`,
    cure: 'Upgrade cardmill, or restore a backup made by this version',
  });
}

/** Applies what is missing within the caller's transaction. Processes that start together take turns. */
export async function migrate(tx: Db, upTo = MIGRATIONS.length): Promise<void> {
  if (tx.kind === 'postgres') await tx.run`select pg_advisory_xact_lock(${MIGRATION_LOCK})`;
  const version = await schemaVersion(tx);
  if (version === 0) {
    await tx.run`create table if not exists migrations (
      number integer primary key, name text not null, applied_at bigint not null
    )`;
  }
  for (let number = version + 1; number <= upTo; number++) {
    const [name, steps] = MIGRATIONS[number - 1]!;
    for (const step of steps) {
      if (typeof step === 'function') await step(tx);
      // SQLite can keep a narrow table inside its key's index, at half the size.
      else
        await tx.run`${raw(tx.kind === 'sqlite' ? step.replace('/* without rowid */', 'without rowid') : step)}`;
    }
    await tx.run`insert into migrations (number, name, applied_at) values (${number}, ${name}, ${Date.now()})`;
  }
}
