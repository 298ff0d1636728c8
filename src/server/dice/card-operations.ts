import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { CardmillError } from '../../core/errors.ts';
import { asPlayerRecord } from '../../dice/baseball/record-file.ts';
import * as api from '../../protocol/dice-store.ts';
import { isRecord } from '../../tables/json.ts';
import { check, refusal } from '../refusal.ts';
import type { Db } from '../store/store.ts';
import { type CardRow, checkCardText, MOST_CARD_BYTES, onOneLine, readJson } from './card-text.ts';
import * as cards from './cards.ts';
import { asContract, findContract } from './contracts.ts';
import { type Call, JSON_LINES, type Operation, PARAMETERS } from './operation.ts';
import { findSet } from './sets.ts';

const MOST_OUTCOMES = 100;
const ONE_CARD = { schema: api.builtCard, mostBytes: MOST_CARD_BYTES };

export const cardOperations: Operation[] = [
  {
    id: 'previewCard',
    method: 'POST',
    path: '/preview',
    summary: 'Build a card from chances, and store nothing',
    access: 'limited',
    takes: { schema: api.previewRequest, mostBytes: 64 * 1024 },
    answers: { schema: api.builtCard },
    run: preview,
  },
  {
    id: 'listCards',
    method: 'GET',
    path: '/cardsets/:set/cards',
    summary: "List a set's cards, oldest first",
    access: 'open',
    query: ['after', 'limit'],
    answers: { schema: api.cardPage },
    run: ({ store, set, after, limit }) => cards.listCards(store.db, set, after, limit),
  },
  {
    id: 'addCard',
    method: 'POST',
    path: '/cardsets/:set/cards',
    summary: 'Store a built card as it is, making the set if need be',
    access: 'operator',
    takes: ONE_CARD,
    answers: { schema: api.cardId, status: 201 },
    async run({ store, set, body, reply }) {
      const card = checkCardText(body);
      const id = await store.write((tx) => cards.addCard(tx, set, card));
      reply.header('location', `/api/dice/cardsets/${encodeURIComponent(set)}/cards/${id}`);
      return { id };
    },
  },
  {
    id: 'getCard',
    method: 'GET',
    path: '/cardsets/:set/cards/:id',
    summary: 'A card, exactly as it was sent',
    access: 'open',
    answers: { schema: api.builtCard },
    run: ({ store, set, id }) => cards.readCard(store.db, set, id),
  },
  {
    id: 'replaceCard',
    method: 'PUT',
    path: '/cardsets/:set/cards/:id',
    summary: 'Put another built card in its place',
    access: 'operator',
    takes: ONE_CARD,
    answers: { schema: api.cardId },
    async run({ store, set, id, body }) {
      const card = checkCardText(body);
      await store.write((tx) => cards.replaceCard(tx, set, id, card));
      return { id };
    },
  },
  {
    id: 'deleteCard',
    method: 'DELETE',
    path: '/cardsets/:set/cards/:id',
    summary: 'Delete a card',
    access: 'operator',
    run: ({ store, set, id }) => store.write((tx) => cards.deleteCard(tx, set, id)),
  },
  {
    id: 'drawCard',
    method: 'GET',
    path: '/cardsets/:set/cards/:id/svg',
    summary: 'A card as a picture, drawn from its stored cells',
    access: 'limited',
    query: ['size', 'bleed'],
    answers: { type: 'image/svg+xml' },
    async run({ store, set, id, size, bleed }) {
      const card = JSON.parse(await cards.readCard(store.db, set, id));
      // The fonts cost memory that a server which draws no cards needn't spend.
      const [{ diceCard }, { cardSvg }] = await Promise.all([
        import('../../render/dice-cards.ts'),
        import('../../render/svg.ts'),
      ]);
      return cardSvg(diceCard([card]), { size, bleed });
    },
  },
  {
    id: 'exportCards',
    method: 'GET',
    path: '/cardsets/:set/export',
    summary: 'Every card of a set, one a line, oldest first',
    access: 'limited',
    answers: { type: JSON_LINES, schema: api.builtCard },
    async run({ store, set }) {
      await findSet(store.db, set);
      return Readable.from(linesOf(store.db, set), { objectMode: false });
    },
  },
  {
    id: 'importCards',
    method: 'POST',
    path: '/cardsets/:set/import',
    summary: "Store built cards, all or none, each in place of the same player's; safe to repeat",
    access: 'operator',
    takes: { type: JSON_LINES, schema: api.builtCard, mostBytes: 64 * 2 ** 20 },
    answers: { schema: api.imported },
    async run({ store, set, body }) {
      const rows = await checkLines(body);
      return store.write((tx) => cards.importCards(tx, set, rows));
    },
  },
];

async function preview({ store, fitter, body }: Call): Promise<unknown> {
  const value = readJson(body);
  const { contract: given, maxSplits, ...fields } = isRecord(value) ? value : {};
  // Each unknown outcome would get its own "did you mean", worked out on the thread that runs the game.
  if (Object.values(fields).some((field) => isRecord(field) && Object.keys(field).length > MOST_OUTCOMES)) {
    throw refusal('too-large', `A record has at most ${MOST_OUTCOMES} outcomes.`);
  }
  const record = asPlayerRecord(fields);
  const choice = isRecord(given) ? asContract(given) : check(PARAMETERS.name, given ?? 'standard');
  const named = typeof choice === 'string' && choice !== 'auto';
  const result = await fitter.fitUnlessBusy({
    record,
    contract: named ? await findContract(store.db, choice, 'unknown-contract') : choice,
    ...check(api.previewRequest.pick({ maxSplits: true }), { maxSplits }),
  });
  if ('problems' in result) throw new CardmillError(result.problems);
  return result.card;
}

async function* linesOf(db: Db, set: string): AsyncGenerator<string> {
  for await (const page of cards.eachPage(db, set))
    yield page.map(({ body }) => `${onOneLine(body)}\n`).join('');
}

async function checkLines(body: string): Promise<CardRow[]> {
  const rows: CardRow[] = [];
  for (const [at, line] of body.split(/\r?\n/).entries()) {
    if (!line.trim()) continue;
    if (rows.push(checkCardText(line, at + 1)) > cards.MOST_CARDS) throw cards.tooManyCards();
    // Players' commands get their turns meanwhile.
    if (rows.length % 20 === 0) await setImmediate();
  }
  if (rows.length === 0) throw refusal('no-cards', 'There are no cards in this request. Send one a line.');
  return rows;
}
