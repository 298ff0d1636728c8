/** Sets the players' diaries against the raw tables. Nothing of the server is imported. */
import { isDeepStrictEqual } from 'node:util';
import { type Diary, enter, type Holdings, openingHoldings } from './diary.ts';

/** For a backup: of a diary's facts, how many were answered before it began, and how many sent before it ended. */
export type Span = (diary: Diary) => [least: number, most: number];

const whole: Span = ({ facts }) => [facts.length, facts.length];

/** What the tables say that each account has, and their rows that belong to no account or battle. */
async function readHoldings(query) {
  const accounts = new Map<string, Holdings>();
  const strays: string[] = [];
  for (const { id, currency } of await query('select id, currency from accounts')) {
    accounts.set(id, { ...openingHoldings(), currency: Number(currency) });
  }
  async function each(table, columns, take: (held: Holdings, row) => unknown) {
    for (const row of await query(`select account_id, ${columns} from ${table}`)) {
      // The log of a game that several players share has no owner.
      if (table === 'action_logs' && row.account_id === null) continue;
      const held = accounts.get(row.account_id);
      if (held) take(held, row);
      else strays.push(`${table} has a row of ${row.account_id}, which is no account`);
    }
  }
  await each('collections', 'card, copies', (held, row) => (held.collection[row.card] = Number(row.copies)));
  await each('decks', 'name', (held, row) => held.deckNames.push(row.name));
  await each('stage_wins', 'wins', (held, row) => (held.wins += row.wins));
  await each('ledger', 'kind, reference', (held, { kind, reference }) => {
    if (kind !== 'starter') held.ledger[reference] = kind;
  });
  await each('packs', 'id, source, cards', (held, { id, source, cards }) => {
    held.packs[id] = { source, cards: JSON.parse(cards) };
  });
  await each('battles', 'id, status, replay', (held, { id, status, replay }) => {
    held.battles[id] = { status, actions: JSON.parse(replay)?.actions };
  });
  await each('action_logs', 'id, step, actions', (held, row) => {
    const battle = held.battles[row.id];
    const actions = row.actions
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    if (battle?.status === 'active' && actions.length === row.step) battle.actions = actions;
    else strays.push(`the live battle ${row.id} doesn't fit its step or its battle`);
  });
  return { accounts, strays };
}

function difference(answered, stored, path: string[] = []): string | undefined {
  if (isDeepStrictEqual(answered, stored)) return undefined;
  if (![answered, stored].every((value) => typeof value === 'object' && value !== null)) {
    const show = (value) => JSON.stringify(value)?.slice(0, 100) ?? 'nothing';
    return `${path.join('.')}: answered ${show(answered)}, stored ${show(stored)}`;
  }
  const key = Object.keys({ ...answered, ...stored }).find(
    (key) => !isDeepStrictEqual(answered[key], stored[key]),
  );
  return difference(answered[key], stored[key], [...path, key]);
}

/** The tables must be just as the diary was after one of the facts within the span. */
function mismatch(diary: Diary, stored: Holdings, [least, most]: [number, number]): string | undefined {
  const held = openingHoldings(diary.starter);
  for (const fact of diary.facts.slice(0, least)) enter(held, fact);
  const first = difference(held, stored);
  if (!first) return undefined;
  for (const fact of diary.facts.slice(least, most)) {
    enter(held, fact);
    if (isDeepStrictEqual(held, stored)) return undefined;
  }
  return first;
}

/** Every way in which the books fail to balance. */
export async function auditBooks(query, diaries: Diary[], span = whole): Promise<string[]> {
  const { accounts, strays: breaches } = await readHoldings(query);
  for (const diary of diaries) {
    const stored = accounts.get(diary.account);
    const fault = stored ? mismatch(diary, stored, span(diary)) : 'answered an account, stored nothing';
    if (fault) breaches.push(`${diary.account} ${fault}`);
    accounts.delete(diary.account);
  }
  // An account whose making went unanswered may exist, but only whole and untouched.
  for (const [account, stored] of accounts) {
    const fault = difference(openingHoldings(diaries[0].starter), stored);
    if (fault) breaches.push(`${account}, which nobody played, ${fault}`);
  }
  return breaches;
}
