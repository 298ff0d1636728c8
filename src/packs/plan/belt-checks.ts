import type { Problem } from '../../core/errors.ts';
import { counted } from '../../core/words.ts';
import { BootMaker } from '../belt/boots.ts';
import { beltRules } from '../belt/rules.ts';
import type { Card } from '../card.ts';
import type { BeltSource } from './types.ts';

const MOST_COVERED_ASPECTS = 30;

/** Finds a boot that shows that the belt's rules can be met, or says why there is none. */
export function proveBelt(belt: BeltSource, cards: readonly Card[]): number[] | Problem {
  const refusal = (message: string, cure: string) => ({
    code: 'cannot-cover',
    message: `belt ${belt.name} ${message}`,
    cure,
  });
  if (belt.cover.length > MOST_COVERED_ASPECTS) {
    return refusal(`covers more than the limit of ${MOST_COVERED_ASPECTS} aspects`, 'Cover fewer');
  }
  const rules = beltRules(belt, cards);
  const length = rules.deck.length;

  const mostOnACard = rules.masks.reduce(
    (most, mask) => Math.max(most, mask.toString(2).replaceAll('0', '').length),
    1,
  );
  for (const { every } of belt.cover) {
    const demanded = belt.cover.filter((rule) => rule.every <= every).map((rule) => rule.aspect);
    if (demanded.length <= every * mostOnACard) continue;
    return refusal(
      `can't fit ${demanded.length} aspects (${demanded.join(', ')}) into every ${counted(every, 'card')}, ` +
        `as no card has more than ${mostOnACard} of them`,
      `Cover every ${demanded.length} cards or more, or cover fewer aspects`,
    );
  }
  for (const [at, { aspect, every }] of belt.cover.entries()) {
    const [needed, held] = [Math.ceil(length / every), rules.supply[at]!];
    if (held >= needed) continue;
    return refusal(
      `needs ${counted(needed, `${aspect} card`)} to cover every ${every} of its ${length}, and has ${held}`,
      cards.some((card) => card.aspects.length > 0)
        ? `Put more ${aspect} cards on it, take others off, or cover a longer run`
        : 'No card of the list has an aspect: head their column "aspects" or "colours"',
    );
  }

  const proof = new BootMaker(rules).prove();
  if (proof) return Array.from(proof);
  const counts = belt.cover.map(
    ({ aspect, every }, at) => `${rules.supply[at]} ${aspect} for every ${every}`,
  );
  return refusal(
    `has enough cards by count (${[`${length} in all`, ...counts].join(', ')}), ` +
      'but a bounded search found no order that meets its coverage and spacing together',
    'Cover a longer run, add cards of a single colour, or lower its spacing',
  );
}
