/** Cards as the browser shows them. A whole collection is megabytes, so a long list is written as it is read. */
import type { FastifyInstance, FastifyReply } from 'fastify';
import { cardNumber } from '../../game/card-number.ts';
import { cardStats } from '../../game/card-stats.ts';
import type { CardNumber, GameCard } from '../../game/model.ts';
import { cardRating } from '../../game/power.ts';
import { type CardFace, cardsQuerySchema } from '../../protocol/world.ts';
import { asciiJson } from '../ascii-json.ts';
import { callerOf } from '../http/caller.ts';
import { JSON_TYPE, makeResource, sendPieces, sendResource } from '../http/resource.ts';
import { limitKey } from '../http/visitor.ts';
import { readCollection } from '../play/collection.ts';
import { check, refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { inChunks } from '../store/kysely.ts';
import type { Stock } from './stock.ts';

const LONGEST_RANGE = 2000;
const COSTLY_RANGE = 500;
const FACES_A_PIECE = 200;

export function addFaceRoutes(app: FastifyInstance, services: Services): void {
  const { store, turns } = services;

  /** `{ cards: CardFace[] }`. A number that the game doesn't have is left out. */
  async function sendFaces(reply: FastifyReply, sorted: CardNumber[]) {
    const stock = await services.stock.current(store.db);
    const numbers = sorted.filter((number) => stock.game.cards.has(number));
    if (numbers.length <= FACES_A_PIECE) {
      return sendResource(reply, await makeResource(JSON_TYPE, `{"cards":[${facesJson(stock, numbers)}]}`));
    }
    const caller = limitKey(reply.request);
    async function* pieces() {
      let before = '{"cards":[';
      for (const some of inChunks(numbers, FACES_A_PIECE)) {
        yield await turns.take(caller, () => before + facesJson(stock, some));
        before = ',';
      }
      yield ']}';
    }
    return sendPieces(reply, JSON_TYPE, `${stock.id} ${numbers}`, pieces());
  }

  app.get('/api/cards', async (request, reply) => {
    const { numbers, from = 1, to = 0 } = check(cardsQuerySchema, request.query);
    if (numbers) return sendFaces(reply, [...new Set(numbers)].sort());
    const length = to - from + 1;
    if (length < 1 || length > LONGEST_RANGE) {
      const cure = `Give numbers=00001,00002 or a range of up to ${LONGEST_RANGE}, such as from=1&to=100.`;
      throw refusal('bad-request', cure);
    }
    if (length > COSTLY_RANGE) await app.limits.costlyReads.spend(request);
    const range = Array.from({ length }, (_, at) => cardNumber(from + at));
    return sendFaces(reply, range);
  });

  app.get('/api/collection/cards', async (request, reply) => {
    const { account } = (await callerOf(services, request)).session;
    await app.limits.costlyReads.spend(request);
    const owned = async () => Object.keys(await readCollection(store.db, account)).sort();
    return sendFaces(reply, await turns.take(limitKey(request), owned));
  });
}

/** Each face's JSON is made once, without its closing brace. */
const faces = new WeakMap<GameCard, string>();

function faceJson(stock: Stock, card: GameCard): string {
  let text = faces.get(card);
  if (!text) {
    const { effects: _effects, trigger: _trigger, available: _available, ...shown } = card;
    const rating = Math.round(cardRating(card) * 100) / 100;
    const face: Omit<CardFace, 'available'> = { ...shown, ...cardStats(card), rating };
    text = asciiJson(face).slice(0, -1);
    faces.set(card, text);
  }
  return `${text},"available":${stock.isAvailable(card)}}`;
}

function facesJson(stock: Stock, numbers: CardNumber[]): string {
  return numbers.map((number) => faceJson(stock, stock.game.cards.get(number)!)).join();
}
