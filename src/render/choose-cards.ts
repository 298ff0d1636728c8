import { CardmillError } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import type { Card } from '../packs/card.ts';
import { quote } from '../tables/text.ts';

/** The cards that `1-20,SOR_059,Iron Ward` names, in that order. A name with a comma in it is given by itself. */
export function chooseCards(cards: readonly Card[], which: string): Card[] {
  const whole = cardsNamed(cards, which);
  if (whole.length > 0) return whole;
  return which.split(',').flatMap((part) => {
    const found = cardsNamed(cards, part);
    if (found.length > 0) return found;
    const cure = /^[\d\s–-]*$/.test(part)
      ? 'Check the numbers'
      : suggest(part.trim(), new Set(cards.map(({ name }) => name)));
    throw new CardmillError({ code: 'unknown-card', message: `no card is ${quote(part.trim())}`, cure });
  });
}

function cardsNamed(cards: readonly Card[], text: string): Card[] {
  const wanted = text.trim().toLowerCase();
  const named = cards.filter(({ id, name }) => id.toLowerCase() === wanted || name.toLowerCase() === wanted);
  const [, from, to = from] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(wanted) ?? [];
  if (named.length > 0 || from === undefined) return named;
  return cards.filter(({ number }) => Number(number) >= Number(from) && Number(number) <= Number(to));
}
