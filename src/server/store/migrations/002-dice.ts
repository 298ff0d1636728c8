const SET = 'cardset text not null references dice_sets (name) on delete cascade';

export const dice = [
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
