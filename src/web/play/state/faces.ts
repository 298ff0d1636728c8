/** Cards' faces, fetched as they are needed: the catalogue is never downloaded whole. */
import { cardNumber } from '../../../game/cards.ts';
import type { CardNumber, ColourRange } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { request } from '../../client/http.ts';
import { useLoaded } from './loading.tsx';
import { player } from './player.ts';
import { world } from './world.ts';

const MAX_NUMBERS_PER_REQUEST = 200;
const MAX_RANGE = 2000;
const faces = new Map<CardNumber, CardFace>();
let facesOf: unknown;

function unknownAmong(numbers: CardNumber[]): CardNumber[] {
  // Availability and text may have changed with the content.
  if (facesOf !== world()) faces.clear();
  facesOf = world();
  return [...new Set(numbers)].filter((number) => !faces.has(number));
}

async function fetchFaces(path: string) {
  for (const face of (await request<{ cards: CardFace[] }>('GET', path)).cards) faces.set(face.number, face);
}

/** In the order asked for. A number that the game no longer has is left out. */
async function loadFaces(numbers: CardNumber[]): Promise<CardFace[]> {
  const unknown = unknownAmong(numbers);
  for (let at = 0; at < unknown.length; at += MAX_NUMBERS_PER_REQUEST) {
    await fetchFaces(`/api/cards?numbers=${unknown.slice(at, at + MAX_NUMBERS_PER_REQUEST)}`);
  }
  return numbers.flatMap((number) => faces.get(number) ?? []);
}

export async function loadRange({ from, to }: ColourRange): Promise<CardFace[]> {
  const numbers = Array.from({ length: to - from + 1 }, (_, at) => cardNumber(from + at));
  if (unknownAmong(numbers).length > MAX_NUMBERS_PER_REQUEST) {
    for (let first = from; first <= to; first += MAX_RANGE) {
      await fetchFaces(`/api/cards?from=${first}&to=${Math.min(to, first + MAX_RANGE - 1)}`);
    }
    return numbers.flatMap((number) => faces.get(number) ?? []);
  }
  return loadFaces(numbers);
}

export const useFaces = (numbers: CardNumber[]) => useLoaded(numbers.join(), () => loadFaces(numbers));

/** For cards that the player owns, however many: a long list is fetched with the whole collection, in one request. */
export async function loadOwnedFaces(numbers: CardNumber[]): Promise<CardFace[]> {
  if (unknownAmong(numbers).length > MAX_NUMBERS_PER_REQUEST) await fetchFaces('/api/collection/cards');
  return loadFaces(numbers);
}

/** The faces of all that the player owns, by number. */
export function useOwnedFaces() {
  const { collection, account } = player();
  const load = async () =>
    new Map((await loadOwnedFaces(Object.keys(collection).sort())).map((face) => [face.number, face]));
  return useLoaded(account.id, load, collection);
}
