/** Sets the accounts that the bots expect against the raw tables. Nothing of the server is imported. */
import { isDeepStrictEqual } from 'node:util';
import { applyFact, type ExpectedAccount, type Holdings, initialHoldings } from './expected.ts';

/** For a backup: of an account's facts, how many were answered before it began, and how many sent before it ended. */
export type Span = (expected: ExpectedAccount) => [least: number, most: number];

const whole: Span = ({ facts }) => [facts.length, facts.length];

/** What the tables say that each account has, and their rows that belong to no account or battle. */
async function readHoldings(query) {
  const accounts = new Map<string, Holdings>();
  const strays: string[] = [];
  for (const { id, currency } of await query('select id, currency from accounts')) {
    accounts.set(id, { ...initialHoldings(), currency: Number(currency) });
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
  await each('runs', 'id, status, replay', (held, { id, status, replay }) => {
    held.runs[id] = { status, actions: JSON.parse(replay)?.actions };
  });
  await each('action_logs', 'id, step, actions', (held, row) => {
    const game = held.battles[row.id] ?? held.runs[row.id];
    const actions = row.actions
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    if (game?.status === 'active' && actions.length === row.step) game.actions = actions;
    else strays.push(`the log of ${row.id} doesn't fit its step, or its battle or run`);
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

/** The tables must be just as expected after one of the facts within the span. */
function mismatch(
  expected: ExpectedAccount,
  stored: Holdings,
  [least, most]: [number, number],
): string | undefined {
  const held = initialHoldings(expected.starter);
  for (const fact of expected.facts.slice(0, least)) applyFact(held, fact);
  const first = difference(held, stored);
  if (!first) return undefined;
  for (const fact of expected.facts.slice(least, most)) {
    applyFact(held, fact);
    if (isDeepStrictEqual(held, stored)) return undefined;
  }
  return first;
}

/** Every way in which the books fail to balance. */
export async function auditBooks(
  query,
  expectedAccounts: ExpectedAccount[],
  span = whole,
): Promise<string[]> {
  const { accounts, strays: failures } = await readHoldings(query);
  for (const expected of expectedAccounts) {
    const stored = accounts.get(expected.account);
    const fault = stored ? mismatch(expected, stored, span(expected)) : 'answered an account, stored nothing';
    if (fault) failures.push(`${expected.account} ${fault}`);
    accounts.delete(expected.account);
  }
  // An account whose making went unanswered may exist, but only whole and untouched.
  for (const [account, stored] of accounts) {
    const fault = difference(initialHoldings(expectedAccounts[0].starter), stored);
    if (fault) failures.push(`${account}, which nobody played, ${fault}`);
  }
  return failures;
}
