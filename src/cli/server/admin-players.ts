import type { Command } from 'commander';
import { CardmillError } from '../../core/errors.ts';
import { cardNumber } from '../../game/card-number.ts';
import type { CardCounts } from '../../game/model.ts';
import { uuid } from '../../protocol/fields.ts';
import { grantSchema, type Incident, resolveSchema } from '../../protocol/operator.ts';
import { issueRecoveryKey, listAccounts } from '../../server/admin/accounts.ts';
import { withDesk, withStore } from '../../server/admin/desk.ts';
import { grant } from '../../server/operator/grants.ts';
import {
  grantForIncident,
  listIncidents,
  readIncident,
  resolveIncident,
  retryIncident,
} from '../../server/operator/incidents.ts';
import { check } from '../../server/refusal.ts';
import { printable } from '../output.ts';
import { tableLines } from '../table.ts';
import { show, when } from './admin-output.ts';
import { cardRanges } from './card-ranges.ts';
import { placesOf } from './places.ts';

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
  return withStore(placesOf(command), async ({ db }) => {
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
  const result = await withDesk(placesOf(command), (desk) => retryIncident(desk, reference));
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
    const result = await withDesk(placesOf(command), (desk) => grant(desk, given));
    return show(command, result, [`Granted to ${whom}.`]);
  }
  if (count || cards || currency)
    command.error("error: an incident is granted one pack. For more, give the account's id.");
  const result = await withDesk(placesOf(command), (desk) => grantForIncident(desk, whom, pack));
  await show(command, result, [
    printable(`The player has been granted ${result.pack.name}, ${result.pack.id}.`),
  ]);
}

export async function resolve(command: Command, reference: string): Promise<void> {
  const { note } = check(resolveSchema, { note: command.opts().note });
  const incident = await withStore(placesOf(command), (store) =>
    resolveIncident({ store, via: 'command' }, reference, note),
  );
  await show(command, { incident }, [`${incident.reference} is resolved.`]);
}

export async function accounts(command: Command): Promise<void> {
  const accounts = await withStore(placesOf(command), ({ db }) => listAccounts(db, command.opts().limit));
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
  const places = placesOf(command);
  const privkey = await withStore(places, (store) => issueRecoveryKey(store, places, account));
  await show(command, { privkey }, [privkey]);
}
