import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import type { PlayerDetails } from './player.ts';

type Named = { name: string } & PlayerDetails;

/** A name without case, accents, full stops or odd spacing. */
export const foldName = (text: unknown) =>
  String(text)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f.]/g, '')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .trim();

/** The cards of the player with this id or name, or else of those whose names contain it. Accents don't matter. */
export function findPlayer<Card extends Named>(
  cards: readonly Card[],
  wanted: string,
  noun = 'player',
): Card[] {
  const text = foldName(wanted);
  const tests: ((card: Card) => boolean)[] = [
    ({ id }) => id !== undefined && foldName(id) === text,
    ({ name }) => foldName(name) === text,
    ({ name }) => foldName(name).includes(text),
  ];
  for (const test of tests) {
    const found = cards.filter(test);
    if (found.length > 0) return found;
  }
  const cure =
    cards.length > 0 ? suggest(wanted, new Set(cards.map(({ name }) => name))) : `Add a file of ${noun}s`;
  throw new CardmillError({ code: 'unknown-player', message: `there is no ${noun} "${wanted}"`, cure });
}

/** The same where it must be one player, who may have several cards. */
export function findOnePlayer<Card extends Named>(
  cards: readonly Card[],
  wanted: string,
  noun = 'player',
): Card[] {
  const found = findPlayer(cards, wanted, noun);
  const people = [...new Set(found.map(({ name, id }) => (id === undefined ? name : `${id} (${name})`)))];
  if (people.length === 1) return found;
  const cure = `Name one of: ${people.slice(0, 8).join(', ')}${people.length > 8 ? ', …' : ''}`;
  throw new CardmillError({
    code: 'ambiguous-player',
    message: `"${wanted}" fits ${people.length} ${noun}s`,
    cure,
  });
}
