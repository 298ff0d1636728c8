import type { Document } from '../../tables/document.ts';
import { quote } from '../../tables/text.ts';
import { cardNumber } from '../card-number.ts';
import { cardText } from '../card-text.ts';
import { cardTypeOf } from '../card-type.ts';
import { generateCards } from '../generator/generate.ts';
import type { DepthRange } from '../generator/theme.ts';
import type { CardCounts, CardNumber, CardType, Cost, GameCard } from '../model.ts';
import { type Reading, readScript } from './reading.ts';
import type { Written } from './schema.ts';
import { type Entry, part } from './sources.ts';
import { readThemes } from './themes.ts';

const TYPE_ICONS: Record<CardType, string> = {
  attack: 'broadsword',
  guard: 'shield',
  hex: 'voodoo-doll',
  trick: 'card-random',
  rite: 'candles',
};

/** The catalogue. Designed cards are laid over the generated ones, so designing one changes no other. */
export function readCards(reading: Reading, ranges: DepthRange[]): Map<CardNumber, GameCard> {
  const { sources, colours } = reading;
  const all = generateCards(ranges, readThemes(reading), colours);
  const places = new Map<number, Document>();
  for (const entry of sources.list('cards')) {
    const { number } = entry.value;
    const earlier = places.get(number);
    if (earlier) {
      const message = `card ${cardNumber(number)} is already at ${earlier.file}:${earlier.lineOf([])}`;
      sources.fault(entry.document, 'duplicate', message, 'Give one of them another number');
    } else places.set(number, entry.document);
    const card = readCard(reading, entry, ranges);
    if (card) all[number] = card;
    else sources.markFaulty('cards', String(number));
  }

  for (const { value, document } of sources.list('unavailable')) {
    for (const number of numbersOf(reading, value, document)) if (all[number]) all[number].available = false;
  }

  const cards = new Map<CardNumber, GameCard>();
  const named = new Map<string, number>();
  all.forEach((card, number) => {
    if (!card) return;
    cards.set(card.number, card);
    const twin = named.get(card.name);
    named.set(card.name, number);
    if (twin === undefined) return;
    const message = `cards ${cardNumber(twin)} and ${card.number} are both named ${quote(card.name)}`;
    sources.warn((places.get(number) ?? places.get(twin))!, 'same-name', message, 'Rename one');
  });
  return cards;
}

function readCard(
  reading: Reading,
  entry: Entry<Written<'cards'>>,
  ranges: DepthRange[],
): GameCard | undefined {
  const { sources, art } = reading;
  const { value, document } = entry;
  const number = cardNumber(value.number);
  const range = ranges.find(({ from, to }) => from <= value.number && value.number <= to);
  if (!range && !sources.excused('ranges') && sources.has('ranges')) {
    sources.fault(
      document,
      'no-range',
      `${number} is in no range, so it has no colour`,
      'Renumber it or add a range',
    );
  }
  const does = part(document, 'does');
  const script = readScript(reading, does, 'player', ['keywords', 'effects', 'triggers']);
  const cost = range && readCost(reading, part(document, 'cost'), range.colours);
  const picture = art.of(entry, TYPE_ICONS.trick);
  if (!script) return undefined;

  const { keywords, effects, triggers } = script;
  const trigger = triggers[0];
  const fault = (message: string, cure: string) => sources.fault(does, 'bad-effect', message, cure);
  if (effects.length === 0 && !trigger) return fault('this card does nothing', 'Give it an effect');
  if (triggers.length > 1) return fault('a card can have one trigger only', 'Make it two cards');
  if (trigger?.when === 'battle')
    return fault('no card is in play when the battle starts', 'Use another moment');
  if (trigger && keywords.includes('rebound')) return fault('a rite stays in play', 'Remove "rebound"');
  const type = value.type ?? cardTypeOf({ effects, trigger });
  if ((type === 'rite') !== Boolean(trigger))
    return fault('rites, and only rites, have a trigger', 'Change its type');
  if (!range || !cost) return undefined;

  const rules = { colours: range.colours, keywords, effects, ...(trigger && { trigger }) };
  return {
    number,
    name: value.name,
    type,
    cost,
    ...rules,
    text: cardText(rules, reading.colours),
    ...picture,
    icon: value.icon ?? TYPE_ICONS[type],
    ...(value.flavour && { flavour: value.flavour }),
    available: value.available,
  };
}

function readCost({ sources, colours }: Reading, at: Document, own: string[]): Cost | undefined {
  const text = String(at.value).replace(/\s/g, '').toUpperCase();
  const allowed = colours.filter(({ id }) => own.includes(id));
  const [, any, letters] = /^(?!$)(\d{0,2})([A-Z]{0,20})$/.exec(text) ?? [];
  const pips = [...(letters ?? '')].map((letter) => allowed.find((colour) => colour.letter === letter)?.id);
  if (any !== undefined && pips.every((pip) => pip !== undefined)) return { any: Number(any), pips };
  const example = `2${allowed.map(({ letter }) => letter).join('')}`;
  const message = `${quote(String(at.value))} is not a cost for a ${allowed.map(({ name }) => name).join(' and ')} card`;
  return sources.fault(
    at,
    'bad-cost',
    message,
    `Give the any-colour energy, then its own letters, like ${example}`,
  );
}

function numbersOf(
  { sources }: Reading,
  { from, to = from }: Written<'unavailable'>,
  at: Document,
): number[] {
  if (to < from) sources.fault(at, 'bad-range', 'this range ends before it starts', 'Swap "from" and "to"');
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, offset) => from + offset);
}

export function readStarter(
  reading: Reading,
  cards: ReadonlyMap<CardNumber, GameCard>,
): Entry<CardCounts> | undefined {
  const { sources } = reading;
  const entries = sources.list('starter');
  const starter: CardCounts = {};
  const unsure = sources.excused('ranges') || sources.excused('themes') || !sources.has('ranges');
  for (const { value, document } of entries) {
    const numbers = numbersOf(reading, value, document).map(cardNumber);
    for (const number of numbers) starter[number] = (starter[number] ?? 0) + value.copies;
    const missing = numbers.find((number) => !cards.has(number) && !sources.excused('cards', number));
    if (missing && !unsure)
      sources.fault(document, 'unknown-card', `there is no card ${missing}`, 'Add it to "cards"');
  }
  return entries[0] && { value: starter, document: entries[0].document };
}
