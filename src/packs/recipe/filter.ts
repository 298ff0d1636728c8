import { headingKey } from '../../tables/header.ts';
import type { Card } from '../card.ts';
import { hasAspect } from '../card.ts';
import type { Filter } from './filter-schema.ts';

type Test = (card: Card) => boolean;

/** The card's number as a number; NaN when it has none. */
export function numberOf(card: Card): number {
  return Number.parseInt(card.number ?? '', 10);
}

function oneOf(wanted: unknown, read: (card: Card) => string | undefined): Test {
  const values = new Set([wanted].flat().map((value) => String(value).trim().toLowerCase()));
  return (card) => values.has(read(card)?.toLowerCase() ?? '');
}

function columnReader(heading: string): (card: Card) => string | undefined {
  const key = headingKey(heading);
  return ({ extra }) => Object.entries(extra).find(([name]) => headingKey(name) === key)?.[1];
}

export function matcher(filter: Filter): Test {
  const tests: Test[] = [];
  for (const field of ['rarity', 'type', 'set', 'id', 'name'] as const) {
    if (filter[field] !== undefined) tests.push(oneOf(filter[field], (card) => card[field]));
  }
  if (filter.aspect !== undefined) {
    const aspects = [filter.aspect].flat().map(String);
    tests.push((card) => aspects.some((aspect) => hasAspect(card, aspect)));
  }
  if (filter.number) {
    const [from, to] = [
      Number(filter.number.from ?? 0),
      Number(filter.number.to ?? Number.POSITIVE_INFINITY),
    ];
    tests.push((card) => numberOf(card) >= from && numberOf(card) <= to);
  }
  for (const [heading, wanted] of Object.entries(filter.columns ?? {})) {
    tests.push(oneOf(wanted, columnReader(heading)));
  }
  if (filter.any) {
    const choices = filter.any.map(matcher);
    tests.push((card) => choices.some((fits) => fits(card)));
  }
  for (const excluded of [filter.not ?? []].flat().map(matcher)) tests.push((card) => !excluded(card));
  return (card) => tests.every((fits) => fits(card));
}
