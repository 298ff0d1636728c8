/** Turns the cards of a list or of packs into playtest cards to print. */

import { CardmillError } from '../core/errors.ts';
import { groupBy } from '../core/groups.ts';
import { suggest } from '../core/suggest.ts';
import { slug } from '../core/words.ts';
import { type Card, type Printing, pipsOf } from '../packs/card.ts';
import { fullName } from '../packs/finder.ts';
import type { Pack } from '../packs/pack.ts';
import { findColumns } from '../tables/header.ts';
import { quote } from '../tables/text.ts';
import { paletteFor } from './colours.ts';
import type { PlaytestPrintCard } from './print-card.ts';

const COLUMNS = {
  cost: ['mana cost', 'cost', 'energy', 'casting cost', 'mana value', 'cmc'],
  text: [
    'text',
    'rules text',
    'card text',
    'oracle text',
    'front text',
    'rules',
    'effect',
    'ability',
    'description',
  ],
  flavour: ['flavour', 'flavor', 'flavour text', 'flavor text'],
};
const STATS = /^(?:power|toughness|hp|health|attack|atk|defen[cs]e|def|loyalty|strength|speed|armou?r)$/;
/** Columns that serve a program or a shop, and say nothing to a player. */
const UNPRINTED =
  /image|price|variant|(?:^|[^a-z])(?:uu?id|id|icon|art|artist|url|uri|foil|finish|layout)(?:$|[^a-z])|^(?:cost|cmc|mana value|(?:maybe)?board|color category|tradelist count|last modified)$/;
/** A card with more columns than this comes from a database, where they are not a designer's. */
const MAX_OTHER_COLUMNS = 24;

const MAX_FACT_LENGTH = 40;

export interface PackOptions {
  /** What to print for a card, in place of what its columns say. */
  faceOf?: ((card: Card, printing?: Printing) => PlaytestPrintCard) | undefined;
}

export interface ListOptions extends PackOptions {
  /** Of each card. If absent: as many as the list's count column says, or else one. */
  copies?: number | undefined;
}

export const copiesOf = (card: Card, { copies }: ListOptions): number => copies ?? card.count ?? 1;

/** The cards of a list, a deck or a pool, as playtest cards, in the order given. */
export function* listCards(cards: readonly Card[], options: ListOptions = {}): Generator<PlaytestPrintCard> {
  const { faceOf = facesOf(cards) } = options;
  for (const card of cards) {
    const printed = faceOf(card);
    for (let copy = 0; copy < copiesOf(card, options); copy++) yield printed;
  }
}

/** The cards of packs in order, each marked with its pack, so that a pile of cut cards can be sorted again. */
export function* packCards(
  packs: Iterable<Pack>,
  { faceOf = facesOf([]) }: PackOptions = {},
): Generator<PlaytestPrintCard> {
  for (const { run, pack, cards } of packs) {
    for (const [at, { card, variant, printing }] of cards.entries()) {
      const printed = faceOf(card, printing);
      const left = [printed.footer[0], variant === 'Normal' ? '' : variant].filter(Boolean).join(' · ');
      const right = `${run > 1 ? `run ${run}, ` : ''}pack ${pack} · ${at + 1}/${cards.length}`;
      yield { ...printed, footer: [left, right] };
    }
  }
}

/** Makes faces from cards' columns, in colours that tell this list's aspects apart. */
export function facesOf(list: readonly Card[]): (card: Card) => PlaytestPrintCard {
  const paint = paletteFor(list.flatMap(({ aspects }) => aspects));
  return (card) => playtestCard(card, paint);
}

function playtestCard(card: Card, paint: (aspect: string) => string): PlaytestPrintCard {
  const extra = Object.entries(card.extra).filter(([, value]) => value !== '');
  const found = findColumns(
    extra.map(([heading]) => heading),
    COLUMNS,
  );
  const field = (name: keyof typeof COLUMNS) => extra[found[name] ?? -1]?.[1];
  const rest = extra.filter((_, at) => !Object.values(found).includes(at));
  const number = [card.set, card.number].filter(Boolean).join(' ');
  return {
    design: 'playtest',
    name: card.name,
    subtitle: card.subtitle,
    colours: pipsOf(card).map(paint),
    cost: costPips(field('cost'), paint),
    typeLine: [card.type ?? '', pipsOf(card).join(', ')],
    text: [field('text')?.replaceAll('\\n', '\n'), ...otherLines(rest, card)].filter(Boolean).join('\n'),
    flavour: field('flavour'),
    stats: rest.filter(([heading]) => STATS.test(heading)).map(([label, value]) => ({ label, value })),
    footer: [[number, card.rarity].filter(Boolean).join(' · '), ''],
  };
}

/** A designer's own columns are printed too, since there is no telling which of them matter. Short ones share a line. */
function otherLines(columns: readonly [string, string][], { type }: Card): string[] {
  const facts = (columns.length > MAX_OTHER_COLUMNS ? [] : columns)
    .filter(([heading]) => !STATS.test(heading) && !UNPRINTED.test(heading))
    .filter(
      ([, value]) => !/^(?:\w+:\/\/|false$)/i.test(value) && value.toLowerCase() !== type?.toLowerCase(),
    )
    .map(([heading, value]) =>
      /^true$/i.test(value) ? heading : `${heading}: ${value.replaceAll('|', ', ')}`,
    );
  const isLong = (fact: string) => fact.length > MAX_FACT_LENGTH;
  return [...facts.filter(isLong), facts.filter((fact) => !isLong(fact)).join(' · ')];
}

/** `{2}{W}` is two pips; any other cost is one. */
function costPips(cost: string | undefined, paint: (aspect: string) => string): PlaytestPrintCard['cost'] {
  if (cost === undefined) return [];
  if (!/^(?:\{[^{}]+\})+$/.test(cost)) return [{ text: cost }];
  const symbols = cost.slice(1, -1).split('}{');
  return symbols.map((text) => ({ text, colour: /^[WUBRG]$/.test(text) ? paint(text) : undefined }));
}

/** The most commas that a name with its subtitle is taken to hold. */
const MAX_COMMAS = 5;

/** The cards that `1-20,SOR_059,Luke Skywalker, Jedi Knight` names, in that order. The longest name that fits is taken. */
export function chooseCards(cards: readonly Card[], which: string): Card[] {
  const find = cardLookup(cards);
  const parts = which.split(',');
  const chosen: Card[][] = [];
  for (let at = 0; at < parts.length; ) {
    let end = Math.min(parts.length, at + 1 + MAX_COMMAS);
    while (end > at && find(parts.slice(at, end).join(',')).length === 0) end--;
    if (end === at) {
      const part = parts[at]!.trim();
      const cure = /^[\d\s–-]*$/.test(part)
        ? 'Check the numbers'
        : suggest(part, new Set(cards.map(({ name }) => name)));
      throw new CardmillError({ code: 'unknown-card', message: `no card is ${quote(part)}`, cure });
    }
    chosen.push(find(parts.slice(at, end).join(',')));
    at = end;
  }
  return chosen.flat();
}

/** By id, name or name and subtitle; then by number or range; then by name without its accents and punctuation. */
function cardLookup(cards: readonly Card[]): (text: string) => Card[] {
  const indexBy = (keysOf: (card: Card) => string[]) =>
    groupBy(
      cards.flatMap((card) => [...new Set(keysOf(card))].map((key) => ({ key, card }))),
      ({ key }) => key,
    );
  const loosely = (text: string) => slug(text).replaceAll('-', '');
  const exact = indexBy((card) => [card.id, card.name, fullName(card)].map((key) => key.toLowerCase()));
  const loose = indexBy((card) => [card.name, fullName(card)].map(loosely).filter(Boolean));
  return (text) => {
    const wanted = text.trim().toLowerCase();
    const [, from, to = from] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(wanted) ?? [];
    if (!exact.has(wanted) && from !== undefined)
      return cards.filter(({ number }) => Number(number) >= Number(from) && Number(number) <= Number(to));
    // "Card 1, 2" is two cards, though it reads as "Card 12" without its comma.
    const mayBeLoose = !/,\s*\d/.test(wanted);
    const found = exact.get(wanted) ?? (mayBeLoose ? loose.get(loosely(wanted)) : undefined);
    return found?.map(({ card }) => card) ?? [];
  };
}
