import { CardmillError } from '../../../core/errors.ts';
import { groupBy } from '../../../core/groups.ts';
import { detailsOf } from '../../../dice/baseball/player.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import type { BuiltCard } from '../../../dice/card.ts';
import { asBuiltCard } from '../../../dice/check.ts';
import type { CardPage, CardSummary, Imported } from '../../../protocol/card-store.ts';
import { isRecord, parseJson } from '../../../tables/json.ts';
import { quote } from '../../../tables/text.ts';
import { refusal } from '../../base/errors.ts';
import { digest, newId } from '../../base/ids.ts';
import { type Db, inChunks } from '../../database/store.ts';
import type { Tables } from '../../database/tables.ts';
import { describeSet, findSet, touchSet } from './sets.ts';

/** A card is kept as the text that was sent, so that its key order, number spelling and unknown fields survive. */

export const MAX_CARD_BYTES = 256 * 1024;

/** A checked card's text, and what it is found by. */
export type CardRow = Omit<Tables['dice_cards'], 'id' | 'cardset'>;

/** Strict JSON, with no key twice: whatever reads the text later must find what was checked here. */
export function readJson(text: string, line?: number): unknown {
  const value = parseJson(text, line ? { line } : {});
  try {
    JSON.parse(text);
  } catch {
    const cure = 'Remove comments and trailing commas';
    throw new CardmillError({ code: 'bad-json', line, message: 'this is not strict JSON', cure });
  }
  return value;
}

export function checkCardText(body: string, line?: number): CardRow {
  if (Buffer.byteLength(body) > MAX_CARD_BYTES) {
    const message = `the card is larger than the limit of ${MAX_CARD_BYTES / 1024} KB`;
    throw new CardmillError({ code: 'too-large', line, message, cure: 'Remove some of its further fields' });
  }
  const value = readJson(body, line);
  // Batters and pitchers are held to baseball's outcomes; any other kind brings its own.
  const isBaseball = isRecord(value) && baseball.kinds.some(({ name }) => name === value.kind);
  return rowOf(asBuiltCard(value, { line, vocabulary: isBaseball ? baseball : undefined }), body);
}

function rowOf(card: BuiltCard, body: string): CardRow {
  const { side = null, team = null, year } = detailsOf(card);
  const { name, kind, contract } = card;
  const player = playerOf(card);
  const summary: Omit<CardSummary, 'id'> = { player, name, kind, side, team, contract };
  // An id follows a player to a new team; a bare name may belong to another player there.
  const identity = [player, kind, side ?? 'all', year, player === name ? team : null];
  return {
    player: digest(player),
    identity: digest(JSON.stringify(identity)),
    digest: digest(onOneLine(body)),
    summary: JSON.stringify(summary),
    body,
  };
}

export function playerOf(card: BuiltCard & { id?: unknown }): string {
  return typeof card.id === 'number' ? String(card.id) : (detailsOf(card).id ?? card.name);
}

/** JSON can break a line only between its tokens, so this changes no value. */
export function onOneLine(json: string): string {
  return json
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .join('');
}

/** The text of an object with some of its members given new values, and every other character left alone. */
export function withMembers(json: string, members: ReadonlyMap<string, unknown>): string {
  let [depth, copied, start, result] = [0, 0, 0, ''];
  let key: string | undefined;
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g)) {
    if (depth === 1 && (token === ',' || token === '}')) {
      if (key !== undefined && members.has(key)) {
        result += json.slice(copied, start) + JSON.stringify(members.get(key));
        copied = index;
      }
      key = undefined;
    } else if (depth === 1 && token === ':') start = index + 1;
    else if (depth === 1) key ??= JSON.parse(token);
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
  }
  return result + json.slice(copied);
}

export const MAX_CARDS = 20_000;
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
  if ((await describeSet(tx, cardset)).cards + cards.length > MAX_CARDS) throw tooManyCards();
  const rows = cards.map((card) => ({ id: newId(), cardset, ...card }));
  for (const chunk of inChunks(rows, PAGE)) await tx.insertInto('dice_cards').values(chunk).execute();
  return rows.map(({ id }) => id);
}

export const tooManyCards = (): Error =>
  refusal('too-large', `A card set holds at most ${MAX_CARDS} cards. Give each season a set of its own.`);
