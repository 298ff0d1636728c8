export const catalogue = [
  `create table cards (
    number text primary key,
    name text not null,
    colours text not null,
    type text not null,
    available integer not null
  ) /* without rowid */`,
  'create table pack_defaults (id text primary key, name text not null, near integer, price bigint)',
];
