import { groupBy } from '../../core/groups.ts';
import type { CardPage, Imported } from '../../protocol/dice-store.ts';
import { quote } from '../../tables/text.ts';
import { newId } from '../ids.ts';
import { refusal } from '../refusal.ts';
import { inChunks } from '../store/kysely.ts';
import type { Db } from '../store/store.ts';
import type { CardRow } from './card-text.ts';
import { describeSet, findSet, touchSet } from './sets.ts';

export const MOST_CARDS = 20_000;
const PAGE = 100;

const cardsOf = (db: Db, cardset: string) => db.selectFrom('dice_cards').where('cardset', '=', cardset);

export async function readCard(db: Db, cardset: string, id: string): Promise<string> {
  const row = await cardsOf(db, cardset).select('body').where('id', '=', id).executeTakeFirst();
  if (!row) throw refusal('not-found', `There is no card ${quote(id)} in the set ${quote(cardset)}.`);
  return row.body;
}

export async function listCards(db: Db, cardset: string, after: string, limit: number): Promise<CardPage> {
  await findSet(db, cardset);
  const query = cardsOf(db, cardset).select(['id', 'summary']).where('id', '>', after).orderBy('id');
  const rows = await query.limit(limit + 1).execute();
  const cards = rows.slice(0, limit).map(({ id, summary }) => ({ id, ...JSON.parse(summary) }));
  return { cards, next: rows.length > limit ? cards.at(-1).id : null };
}

/** A set's cards in the order that they were added, some at a time. */
export async function* eachPage(db: Db, cardset: string): AsyncGenerator<{ id: string; body: string }[]> {
  for (let after = ''; ; ) {
    const query = cardsOf(db, cardset).select(['id', 'body']).where('id', '>', after).orderBy('id');
    const page = await query.limit(PAGE).execute();
    if (page.length === 0) return;
    yield page;
    after = page.at(-1)!.id;
  }
}

export async function addCard(tx: Db, cardset: string, card: CardRow): Promise<string> {
  await touchSet(tx, cardset, { make: true });
  return (await insert(tx, cardset, [card]))[0]!;
}

export async function replaceCard(tx: Db, cardset: string, id: string, card: CardRow): Promise<void> {
  await touchSet(tx, cardset);
  await readCard(tx, cardset, id);
  await overwrite(tx, id, card);
}

export async function deleteCard(tx: Db, cardset: string, id: string): Promise<void> {
  await touchSet(tx, cardset);
  await readCard(tx, cardset, id);
  await tx.deleteFrom('dice_cards').where('id', '=', id).execute();
}

/**
 * Each card takes the place of the same player's stored card, or is added, so a repeat changes nothing.
 * Where namesakes can't be told apart, identical cards are matched first, and then the rest in order.
 */
export async function importCards(tx: Db, cardset: string, cards: readonly CardRow[]): Promise<Imported> {
  await touchSet(tx, cardset, { make: true });
  const stored = await cardsOf(tx, cardset).select(['id', 'identity', 'digest']).orderBy('id').execute();
  const same = pairUp(cards, stored, 'digest');
  const changed = pairUp(same.newLeft, same.storedLeft, 'identity');
  for (const [card, { id }] of changed.pairs) await overwrite(tx, id, card);
  await insert(tx, cardset, changed.newLeft);
  return { added: changed.newLeft.length, replaced: changed.pairs.length, unchanged: same.pairs.length };
}

function pairUp<Stored extends Pick<CardRow, 'identity' | 'digest'>>(
  cards: readonly CardRow[],
  stored: readonly Stored[],
  by: 'identity' | 'digest',
) {
  const waiting = groupBy(stored, (row) => row[by]);
  const pairs: [CardRow, Stored][] = [];
  const newLeft = cards.filter((card) => {
    const match = waiting.get(card[by])?.shift();
    if (match) pairs.push([card, match]);
    return !match;
  });
  const taken = new Set(pairs.map(([, row]) => row));
  return { pairs, newLeft, storedLeft: stored.filter((row) => !taken.has(row)) };
}

export async function overwrite(tx: Db, id: string, card: CardRow): Promise<void> {
  await tx.updateTable('dice_cards').set(card).where('id', '=', id).execute();
}

async function insert(tx: Db, cardset: string, cards: readonly CardRow[]): Promise<string[]> {
  if ((await describeSet(tx, cardset)).cards + cards.length > MOST_CARDS) throw tooManyCards();
  const rows = cards.map((card) => ({ id: newId(), cardset, ...card }));
  for (const chunk of inChunks(rows, PAGE)) await tx.insertInto('dice_cards').values(chunk).execute();
  return rows.map(({ id }) => id);
}

export const tooManyCards = (): Error =>
  refusal('too-large', `A card set holds at most ${MOST_CARDS} cards. Give each season a set of its own.`);
