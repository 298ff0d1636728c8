import type { Card } from '../card.ts';
import {
  copiesIn,
  FEWEST_CARDS,
  isLed,
  missingAspects,
  type Pool,
  type Role,
  roleOf,
  type SealedDeck,
} from './deck.ts';

const MOST_ASPECTS_TRIED = 12;

const isCommon = ({ rarity }: Card) => Number(rarity === 'Common');

/** A legal start, chosen by aspect and then rarity: it knows nothing of what a card does. */
export function suggestDeck(pool: Pool, size = FEWEST_CARDS): Pick<SealedDeck, 'leader' | 'base' | 'cards'> {
  const led = isLed(pool);
  const playable = pool.filter((card) => !(led && roleOf(card)));
  const tries = (led ? leadersWithBases(pool) : aspectPairs(pool)).map((givers) => {
    const ranked = playable
      .map((card) => ({ card, missing: missingAspects(card, givers).length }))
      .sort((one, other) => one.missing - other.missing || isCommon(one.card) - isCommon(other.card))
      .slice(0, size);
    return { givers, ranked, missing: ranked.reduce((total, { missing }) => total + missing, 0) };
  });
  const { givers, ranked } = tries.reduce((best, next) => (next.missing < best.missing ? next : best));
  return {
    leader: led ? givers[0]!.id : undefined,
    base: led ? givers[1]!.id : undefined,
    cards: ranked.map(({ card }) => card.id),
  };
}

function leadersWithBases(pool: Pool): Card[][] {
  const all = (role: Role) => copiesIn(pool.filter((card) => roleOf(card) === role)).map(({ card }) => card);
  return all('leader').flatMap((leader) => all('base').map((base) => [leader, base]));
}

/** A card of one aspect stands for that aspect. */
function aspectPairs(pool: Pool): Card[][] {
  const plain = new Map(
    pool.filter(({ aspects }) => aspects.length === 1).map((card) => [card.aspects[0], card]),
  );
  const givers = [...plain.values()].slice(0, MOST_ASPECTS_TRIED);
  return [[], ...givers.flatMap((one, at) => givers.slice(at).map((other) => [one, other]))];
}
