/** Stored dice cards. Each is kept as the text that was sent, so its key order, numbers and other fields survive. */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { applyEdits, parseTree } from 'jsonc-parser';
import { CardmillError } from '../../../core/errors.ts';
import { groupBy } from '../../../core/groups.ts';
import { detailsOf } from '../../../dice/baseball/player.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import type { BuiltCard } from '../../../dice/card.ts';
import { asBuiltCard } from '../../../dice/card-file.ts';
import type { CardPage, CardSummary, Imported, Saved, SaveRequest } from '../../../protocol/card-store.ts';
import { isRecord, parseJson } from '../../../tables/json.ts';
import { quote } from '../../../tables/text.ts';
import { refusal } from '../../base/errors.ts';
import { digest, newId } from '../../base/ids.ts';
import { type Db, inChunks, listOf, rowsOf } from '../../database/sql.ts';
import type { Tables } from '../../database/tables.ts';
import { addContract, asContract } from './contracts.ts';
import { chooseDefault, describeSet, findSet, lockSet, setOverride, touchSet } from './sets.ts';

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

/** Blank texts are passed over. A problem's line is the place of its text in the list. */
export async function checkCardTexts(texts: readonly string[]): Promise<CardRow[]> {
  const rows: CardRow[] = [];
  for (const [at, text] of texts.entries()) {
    if (!text.trim()) continue;
    if (rows.push(checkCardText(text, at + 1)) > MAX_CARDS) throw tooManyCards();
    if (rows.length % 20 === 0) await yieldToOthers();
  }
  return rows;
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
function onOneLine(json: string): string {
  return json
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .join('');
}

/** The text of an object with some of its members given new values, and every other character left alone. */
export function withMembers(json: string, members: ReadonlyMap<string, unknown>): string {
  const edits = parseTree(json)!.children!.flatMap(({ children: [key, value] = [] }) =>
    members.has(key!.value)
      ? [{ offset: value!.offset, length: value!.length, content: JSON.stringify(members.get(key!.value)) }]
      : [],
  );
  return applyEdits(json, edits);
}

const MAX_CARDS = 20_000;
const PAGE = 100;

export async function readCard(db: Db, cardset: string, id: string): Promise<string> {
  const row = await db.get<{
    body: string;
  }>`select body from dice_cards where cardset = ${cardset} and id = ${id}`;
  if (!row) throw refusal('not-found', `There is no card ${quote(id)} in the set ${quote(cardset)}.`);
  return row.body;
}

export async function listCards(db: Db, cardset: string, after: string, limit: number): Promise<CardPage> {
  await findSet(db, cardset);
  const rows = await db.all<{ id: string; summary: string }>`
    select id, summary from dice_cards where cardset = ${cardset} and id > ${after} order by id limit ${limit + 1}`;
  const cards = rows.slice(0, limit).map(({ id, summary }) => ({ id, ...JSON.parse(summary) }));
  return { cards, next: rows.length > limit ? cards.at(-1).id : null };
}

/** A set's cards in the order that they were added, some at a time. */
export async function* eachPage(db: Db, cardset: string): AsyncGenerator<{ id: string; body: string }[]> {
  for (let after = ''; ; ) {
    const page: { id: string; body: string }[] = await db.all`
      select id, body from dice_cards where cardset = ${cardset} and id > ${after} order by id limit ${PAGE}`;
    if (page.length === 0) return;
    yield page;
    after = page.at(-1)!.id;
  }
}

export async function* linesOf(db: Db, cardset: string): AsyncGenerator<string> {
  for await (const page of eachPage(db, cardset))
    yield page.map(({ body }) => `${onOneLine(body)}\n`).join('');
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
  await tx.run`delete from dice_cards where id = ${id}`;
}

/**
 * Each card takes the place of the same player's stored card, or is added, so a repeat changes nothing.
 * Where namesakes can't be told apart, identical cards are matched first, and then the rest in order.
 */
export async function importCards(tx: Db, cardset: string, cards: readonly CardRow[]): Promise<Imported> {
  await touchSet(tx, cardset, { make: true });
  const stored = await tx.all<Tables['dice_cards']>`
    select id, identity, digest from dice_cards where cardset = ${cardset} order by id`;
  const same = pairUp(cards, stored, 'digest');
  const changed = pairUp(same.newLeft, same.storedLeft, 'identity');
  for (const [card, { id }] of changed.pairs) await overwrite(tx, id, card);
  await insert(tx, cardset, changed.newLeft);
  return { added: changed.newLeft.length, replaced: changed.pairs.length, unchanged: same.pairs.length };
}

/** All that an editor changed, in the caller's one transaction. A save that changes nothing keeps the revision. */
export async function saveSet(
  tx: Db,
  name: string,
  request: SaveRequest,
  cards: readonly CardRow[],
): Promise<Saved> {
  const { contract, contracts = [], overrides = [], remove = [] } = request;
  const before = await lockSet(tx, name, request.revision);
  for (const each of contracts) await addContract(tx, asContract(each), request.replaceContracts);
  const removed =
    await tx.run`delete from dice_cards where cardset = ${name} and id in ${listOf(tx, remove)}`;
  const imported = await importCards(tx, name, cards);
  if (contract !== undefined) await chooseDefault(tx, name, contract);
  for (const override of overrides) await setOverride(tx, name, override.player, override.contract);

  const after = await describeSet(tx, name);
  const hasChanged =
    removed + imported.added + imported.replaced > 0 ||
    !isDeepStrictEqual({ ...after, revision: before.revision }, before);
  if (!hasChanged) await tx.run`update dice_sets set revision = ${before.revision} where name = ${name}`;
  return { ...imported, removed, set: hasChanged ? after : before };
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
  await tx.run`update dice_cards
    set player = ${card.player}, identity = ${card.identity}, digest = ${card.digest}, summary = ${card.summary},
      body = ${card.body}
    where id = ${id}`;
}

async function insert(tx: Db, cardset: string, cards: readonly CardRow[]): Promise<string[]> {
  if ((await describeSet(tx, cardset)).cards + cards.length > MAX_CARDS) throw tooManyCards();
  const rows = cards.map((card) => ({ id: newId(), cardset, ...card }));
  for (const chunk of inChunks(rows, PAGE)) await tx.run`insert into ${rowsOf('dice_cards', ...chunk)}`;
  return rows.map(({ id }) => id);
}

const tooManyCards = (): Error =>
  refusal('too-large', `A card set holds at most ${MAX_CARDS} cards. Give each season a set of its own.`);
