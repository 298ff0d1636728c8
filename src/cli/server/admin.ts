/** What each `cardmill admin` command does and prints. They are declared in `commands.ts`. */

import type { Command } from 'commander';
import { CardmillError } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { cardNumber } from '../../game/cards.ts';
import type { CardCounts } from '../../game/model.ts';
import { uuid } from '../../protocol/fields.ts';
import {
  type Availability,
  type AvailabilityPreview,
  grantSchema,
  type Incident,
  packTypeSchema,
  resolveSchema,
} from '../../protocol/operator.ts';
import type { OddsSummary } from '../../protocol/world.ts';
import { check } from '../../server/base/errors.ts';
import { databaseOf } from '../../server/base/options.ts';
import type { Copied } from '../../server/database/copy.ts';
import { requireUndamaged } from '../../server/database/damage.ts';
import { isPostgres } from '../../server/database/open.ts';
import { backUp, copyTo, restore } from '../../server/features/operator/backup.ts';
import { checkBooks } from '../../server/features/operator/books.ts';
import {
  describeAvailability,
  previewAvailability,
  resetPackTypes,
  setAvailability,
  setPackType,
} from '../../server/features/operator/catalogue.ts';
import {
  grantForIncident,
  listIncidents,
  readIncident,
  resolveIncident,
  retryIncident,
} from '../../server/features/operator/incidents.ts';
import { asOperator, withStore } from '../../server/features/operator/offline.ts';
import { grant, issueRecoveryKey, listAccounts } from '../../server/features/operator/players.ts';
import { observedPulls } from '../../server/features/operator/pulls.ts';
import { initOperatorToken, replaceOperatorToken } from '../../server/features/operator/token.ts';
import { listActs } from '../../server/features/operator-log.ts';
import { printable, warn, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { pathsOf } from './paths.ts';

/** The result as JSON, or else as these lines. */
function show(command: Command, result: unknown, lines: string[]): Promise<void> {
  return writeLines(command.opts().format === 'json' ? [JSON.stringify(result)] : lines);
}

/** In UTC, like the log. */
function when(time: number | null): string {
  return time === null ? '' : `${new Date(time).toISOString().slice(0, 19)}Z`;
}

/** `1-200,00417x2`. */
function cardRanges(command: Command, text: string): { from: number; to: number; copies: number }[] {
  if (text === 'all') return [{ from: 1, to: 99_999, copies: 1 }];
  return text.split(',').map((part) => {
    const [, from, to = from, copies = 1] =
      /^(\d{1,5})(?:[-–](\d{1,5}))?(?:x(\d{1,6}))?$/.exec(part.trim()) ?? [];
    if (!(Number(from) >= 1 && Number(to) >= Number(from))) {
      command.error(`error: "${part}" is not a card number or a range such as 00001-00200.`);
    }
    return { from: Number(from), to: Number(to), copies: Number(copies) };
  });
}

function incidentLines(incident: Incident): string[] {
  const { reference, status, account, addressHash, pack, enemy, error, attempts, granted, note } = incident;
  const facts = {
    Reference: reference,
    Status: status,
    Time: when(incident.at),
    Attempts: `${attempts}, the last at ${when(incident.lastAt)}`,
    Account: account ?? 'deleted',
    Address: addressHash,
    Pack: `${pack.name} (${pack.type}${pack.near ? `, near ${cardNumber(pack.near)}` : ''}), ${pack.id}`,
    Enemy: enemy,
    Granted: granted,
    Note: note,
    Error: error.code,
  };
  const lines = Object.entries(facts).flatMap(([name, value]) => (value ? [name.padEnd(11) + value] : []));
  return [...lines, ...(error.stack ?? error.message).split('\n')].map(printable);
}

export function incidents(command: Command, reference?: string): Promise<void> {
  const { all, limit } = command.opts();
  return withStore(pathsOf(command), async ({ db }) => {
    if (reference) {
      const incident = await readIncident(db, reference);
      return show(command, { incident }, incidentLines(incident));
    }
    const { incidents } = await listIncidents(db, { limit, status: all ? 'all' : 'open' });
    const rows = incidents.map((row) => [
      row.reference,
      when(row.at),
      row.status,
      row.pack.name,
      row.enemy ?? '',
      row.error.message.slice(0, 70),
    ]);
    const table = tableLines(['Reference', 'Time', 'Status', 'Pack', 'Enemy', 'Error'], rows);
    return show(
      command,
      { incidents },
      rows.length > 0 ? table : [`There are no ${all ? '' : 'open '}incidents.`],
    );
  });
}

export async function retry(command: Command, reference: string): Promise<void> {
  const result = await asOperator(pathsOf(command), (operator) => retryIncident(operator, reference));
  if (!result.cards) {
    throw new CardmillError({
      code: 'pack-failed',
      message: `the pack failed again: ${result.incident.error.message}`,
    });
  }
  await show(command, result, [`The pack is open, and the player has ${result.cards.join(', ')}.`]);
}

function cardsToGive(command: Command, text: string | undefined): CardCounts | 'all' | undefined {
  if (text === undefined || text === 'all') return text;
  const cards: CardCounts = {};
  for (const { from, to, copies } of cardRanges(command, text)) {
    for (let number = from; number <= to; number++)
      cards[cardNumber(number)] = (cards[cardNumber(number)] ?? 0) + copies;
  }
  return cards;
}

export async function give(command: Command, whom: string): Promise<void> {
  const { pack, count, cards, currency } = command.opts();
  if (uuid.safeParse(whom).success) {
    const given = check(grantSchema, {
      account: whom,
      pack,
      count,
      currency,
      cards: cardsToGive(command, cards),
    });
    const result = await asOperator(pathsOf(command), (operator) => grant(operator, given));
    return show(command, result, [`Granted to ${whom}.`]);
  }
  if (count || cards || currency)
    command.error("error: an incident is granted one pack. For more, give the account's id.");
  const result = await asOperator(pathsOf(command), (operator) => grantForIncident(operator, whom, pack));
  await show(command, result, [
    printable(`The player has been granted ${result.pack.name}, ${result.pack.id}.`),
  ]);
}

export async function resolve(command: Command, reference: string): Promise<void> {
  const { note } = check(resolveSchema, { note: command.opts().note });
  const incident = await withStore(pathsOf(command), (store) =>
    resolveIncident({ store, via: 'command' }, reference, note),
  );
  await show(command, { incident }, [`${incident.reference} is resolved.`]);
}

export async function accounts(command: Command): Promise<void> {
  const accounts = await withStore(pathsOf(command), ({ db }) => listAccounts(db, command.opts().limit));
  const rows = accounts.map(({ id, createdAt, seenAt, wins, cards }) => [
    id,
    when(createdAt),
    when(seenAt).slice(0, 10),
    wins,
    cards,
  ]);
  await show(command, { accounts }, tableLines(['Account', 'Made', 'Last seen', 'Wins', 'Cards'], rows));
}

export async function newKey(command: Command, account: string): Promise<void> {
  const paths = pathsOf(command);
  const privkey = await withStore(paths, (store) => issueRecoveryKey(store, paths, account));
  await show(command, { privkey }, [privkey]);
}

function availabilityLines({ cards, available, ranges }: Availability): string[] {
  const rows = ranges.map((range) => [
    cardNumber(range.from),
    cardNumber(range.to),
    range.available ? 'yes' : 'no',
    range.overridden ? 'operator' : 'content',
  ]);
  return [
    ...tableLines(['From', 'To', 'Available', 'Set by'], rows),
    '',
    `${available} of ${cards} cards are available.`,
  ];
}

function previewLines({ switched, packs }: AvailabilityPreview): string[] {
  const near = ({ distance, possible }: OddsSummary) => distance?.within ?? possible;
  const rows = packs
    .filter(({ moved }) => moved >= 0.0005)
    .map(({ pack, before, after, moved }) => [
      pack.type,
      `${(moved * 100).toFixed(1)}%`,
      near(before),
      near(after),
      after.problem ?? after.warnings.join(' '),
    ]);
  const summary = `${switched} cards would be switched; ${packs.length - rows.length} pack types would barely change. Nothing was saved.`;
  return [
    ...tableLines(['Pack type', 'Odds moved', 'Cards in reach', 'After', 'Warning'], rows),
    '',
    summary,
  ];
}

export function availability(
  command: Command,
  setting?: 'on' | 'off' | 'reset',
  cards?: string,
): Promise<void> {
  if (setting && setting !== 'reset' && !cards)
    command.error('error: name the cards, such as 1-200,00417, or all.');
  const available = setting === 'reset' ? null : setting === 'on';
  const changes = cardRanges(command, cards ?? 'all').map(({ from, to }) => ({ from, to, available }));
  return asOperator(pathsOf(command), async (operator) => {
    const catalogue = await operator.catalogue.current(operator.store.db);
    if (setting && command.opts().preview) {
      const preview = await previewAvailability(catalogue, changes);
      return show(command, preview, previewLines(preview));
    }
    const result = setting ? await setAvailability(operator, changes) : describeAvailability(catalogue);
    return show(command, result, availabilityLines(result));
  });
}

export async function packs(command: Command, type?: string): Promise<void> {
  const { name, near, price, reset } = command.opts();
  const changing = [name, near, price].some((value) => value !== undefined);
  if (changing && (!type || reset))
    command.error('error: --name, --near and --price need a pack type, and no --reset.');
  const change = check(packTypeSchema, { name, near, price: price === false ? null : price });
  const packs = await asOperator(pathsOf(command), async (operator) => {
    if (changing) return [await setPackType(operator, type!, change)];
    if (reset)
      return (await resetPackTypes(operator, type)).filter((pack) => pack.type === (type ?? pack.type));
    const catalogue = await operator.catalogue.current(operator.store.db);
    return type ? [catalogue.typeOf(type)] : [...catalogue.types.values()];
  });
  const rows = packs.map((pack) => [
    pack.type,
    pack.name,
    pack.near ? cardNumber(pack.near) : '',
    pack.price ?? '',
    pack.overridden ? 'operator' : 'content',
  ]);
  await show(
    command,
    { packs },
    rows.length > 0 ? tableLines(['Type', 'Name', 'Near', 'Price', 'Set by'], rows) : ['Removed.'],
  );
}

export async function pulls(command: Command, type?: string): Promise<void> {
  const result = await asOperator(pathsOf(command), async ({ store: { db }, catalogue }) =>
    observedPulls(db, await catalogue.current(db), type),
  );
  const rows = result.groups.map(({ label, observed, expected }) => [label, observed, expected.toFixed(1)]);
  const verdict = result.pValue === null ? 'Too few to test.' : `p = ${result.pValue.toPrecision(2)}.`;
  const summary = `${result.packs} packs were opened under today's odds, and ${result.earlier} under earlier ones. ${verdict}`;
  await show(command, result, [...tableLines(['Cards', 'Dealt', 'Expected'], rows), '', summary]);
}

export async function log(command: Command): Promise<void> {
  const { acts } = await withStore(pathsOf(command), ({ db }) =>
    listActs(db, { limit: command.opts().limit }),
  );
  const rows = acts.map(({ at, via, act, details }) => [
    when(at),
    via,
    act,
    JSON.stringify(details).slice(0, 200),
  ]);
  await show(command, { acts }, tableLines(['Time', 'By', 'Act', 'Details'], rows));
}

export async function token(command: Command): Promise<void> {
  const paths = pathsOf(command);
  const token = await withStore(paths, async (store) =>
    command.opts().replace
      ? replaceOperatorToken(store, paths, 'command')
      : (paths.operatorToken ?? initOperatorToken(store, paths)),
  );
  if (!token) {
    const message = 'the token in force is not in this folder, and the database has only its hash';
    throw new CardmillError({
      code: 'no-token',
      file: paths.data,
      message,
      cure: 'Make a new one with --replace',
    });
  }
  await show(command, { token }, [token]);
}

export async function checkData(command: Command): Promise<void> {
  const paths = pathsOf(command);
  // First, since damage can hide in rows that the books never read.
  if (!paths.database) await requireUndamaged(databaseOf(paths));
  const result = await withStore(paths, checkBooks);
  const faults = result.faults.map(({ account, fault }) => `${account}: ${fault}.`);
  const totals = tableLines(Object.keys(result.totals), [Object.values(result.totals)]);
  await show(command, result, [...totals, '', ...(faults.length > 0 ? faults : ['The books balance.'])]);
  if (faults.length > 0) process.exitCode = 1;
}

function showCopied(command: Command, rows: Copied, verb: string, ...advice: string[]): Promise<void> {
  return show(command, { rows }, [
    `${verb} ${counted(rows.accounts!, 'account')}, ${counted(sum(Object.values(rows)), 'row')} in all.`,
    ...advice,
  ]);
}

export async function backup(command: Command, file: string): Promise<void> {
  const paths = pathsOf(command);
  const copied = await withStore(paths, (store) => backUp(store, paths, file, command.opts().force), {
    readOnly: true,
  });
  await showCopied(command, copied, 'Backed up', "The file holds the server's secret: keep it private.");
}

export async function restoreBackup(command: Command, file: string): Promise<void> {
  const { rows, setAside } = await restore(pathsOf(command), file, command.opts().force);
  if (setAside)
    warn([{ code: 'damaged-database', message: `the damaged database has been set aside as ${setAside}` }]);
  await showCopied(command, rows, 'Restored');
}

export async function copy(command: Command, url: string): Promise<void> {
  if (!isPostgres(url)) command.error('error: give a URL that starts with postgres://.');
  // CARDMILL_DATABASE may already name the new database; the source is always the file.
  const paths = { ...pathsOf(command), database: undefined };
  const copied = await withStore(paths, (store) => copyTo(store, url, command.opts().force), {
    readOnly: true,
  });
  await showCopied(
    command,
    copied,
    'Copied',
    'Start the server with --database, and the same --data, which still holds the secret.',
  );
}
