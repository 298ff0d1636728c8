/**
 * Reads what a game's cards come from: its colours and their ranges, designed cards, the generator's themes, the
 * starter deck, and relics.
 */
import type { Document } from '../../tables/document.ts';
import { quote } from '../../tables/text.ts';
import { cardText, cardTypeOf, triggerText } from '../card-text.ts';
import { cardNumber } from '../cards.ts';
import type { CardCounts, CardNumber, CardType, Colour, Cost, GameCard, Relic } from '../model.ts';
import { effectWorth } from '../power.ts';
import type { DepthRange, Motif, Theme } from './generator.ts';
import { generateCards, hasThemes, Template } from './generator.ts';
import type { Written } from './schema.ts';
import { type ArtChecker, type Entry, type Loader, part, readScript, type Sources } from './sources.ts';

export function readColours(sources: Sources, art: ArtChecker): Colour[] {
  const letters = new Set<string>();
  const colours = sources.byId('colours', sources.list('colours'), ({ value, document }) => {
    if (letters.has(value.letter)) {
      sources.fault(
        part(document, 'letter'),
        'duplicate',
        `two colours have the letter ${value.letter}`,
        'Change one',
      );
    }
    letters.add(value.letter);
    art.icon(value.icon, part(document, 'icon'));
    return value;
  });
  return [...colours.values()];
}

/** In order of number, and without those at fault. */
export function readRanges({ sources, colours }: Loader): DepthRange[] {
  const known = new Map(colours.map((colour) => [colour.id, colour]));
  const ranges: DepthRange[] = [];
  for (const { value, document } of sources.list('ranges').sort((a, b) => a.value.from - b.value.from)) {
    const found = value.colours.filter((id) => sources.find(known, 'colours', id, part(document, 'colours')));
    const before = ranges.at(-1);
    const fault = (message: string, cure: string) => sources.fault(document, 'bad-range', message, cure);
    if (value.to < value.from) fault('this range ends before it starts', 'Swap "from" and "to"');
    else if (found.length === 2 && found[0] === found[1])
      fault('this range has one colour twice', 'Name it once');
    else if (before && value.from <= before.to) {
      fault(
        `this range overlaps ${cardNumber(before.from)}–${cardNumber(before.to)}`,
        'Give each number one range',
      );
    } else if (found.length === value.colours.length) ranges.push(value);
    if (ranges.at(-1) !== value) sources.markFaulty('ranges', '');
  }
  return ranges;
}

const TYPE_ICONS: Record<CardType, string> = {
  attack: 'broadsword',
  guard: 'shield',
  hex: 'voodoo-doll',
  trick: 'card-random',
  rite: 'candles',
};

/** The ranges of the games that `game init` copies. Their files can't name their first ranges without changing their hash. */
const SHIPPED_RANGES = [
  [1, 2001, 4001, 6001, 8001, ...Array.from({ length: 11 }, (_, at) => 10_001 + 1000 * at)],
  [1, 101, 201, 251],
].map((edges) => edges.slice(1).map((next, at) => ({ from: edges[at]!, to: next - 1 })));

/** The starting numbers of the ranges that are generated together. */
function firstRanges({ sources }: Loader, ranges: DepthRange[], generated: DepthRange[]): number[] {
  const written = sources.setting('firstRanges');
  if (written?.value) {
    for (const from of written.value.filter((from) => !ranges.some((range) => range.from === from))) {
      if (sources.excused('ranges')) break;
      sources.fault(
        written.document,
        'bad-range',
        `no range starts at ${cardNumber(from)}`,
        'Give each range’s "from"',
      );
    }
    return written.value;
  }
  const shipped = SHIPPED_RANGES.find((all) =>
    all.every(({ from, to }) => ranges.some((range) => range.from === from && range.to === to)),
  );
  const first = (shipped ?? generated).map(({ from }) => from);
  if (!shipped && first.length > 0) {
    const message = 'adding a range would rewrite the generated cards of these';
    const cure = `Add "firstRanges: [${first.join(', ')}]", which keeps them as they are`;
    sources.warn(sources.sections('ranges')[0]!, 'open-ranges', message, cure);
  }
  return first;
}

/** The catalogue. Designed cards are laid over the generated ones, so designing one changes no other. */
export function readCards(loader: Loader, ranges: DepthRange[]): Map<CardNumber, GameCard> {
  const { sources, colours } = loader;
  const themes = readThemes(loader);
  const generated = ranges.filter((range) => hasThemes(range, themes));
  const first = firstRanges(loader, ranges, generated);
  const all = generateCards(ranges, ({ from }) => first.includes(from), themes, colours);
  const places = new Map<number, Document>();
  for (const entry of sources.list('cards')) {
    const { number } = entry.value;
    const earlier = places.get(number);
    if (earlier) {
      const message = `card ${cardNumber(number)} is already at ${earlier.file}:${earlier.lineOf([])}`;
      sources.fault(entry.document, 'duplicate', message, 'Give one of them another number');
    } else places.set(number, entry.document);
    const card = readCard(loader, entry, rangeColours(loader, entry, ranges));
    if (card) all[number] = card;
    else sources.markFaulty('cards', String(number));
  }

  for (const { value, document } of sources.list('unavailable')) {
    for (const number of numbersOf(loader, value, document)) if (all[number]) all[number].available = false;
  }

  const cards = new Map<CardNumber, GameCard>();
  const named = new Map<string, number>();
  all.forEach((card, number) => {
    if (!card) return;
    cards.set(card.number, card);
    const twin = named.get(card.name);
    named.set(card.name, number);
    // Two ranges that were added later can't see each other's names, which is no fault of the author's.
    const place = twin !== undefined && (places.get(number) ?? places.get(twin));
    if (!place) return;
    const message = `cards ${cardNumber(twin)} and ${card.number} are both named ${quote(card.name)}`;
    sources.warn(place, 'same-name', message, 'Rename one');
  });
  return cards;
}

function rangeColours(
  { sources }: Loader,
  { value, document }: Entry<Written<'cards'>>,
  ranges: DepthRange[],
): string[] | undefined {
  const range = ranges.find(({ from, to }) => from <= value.number && value.number <= to);
  if (!range && !sources.excused('ranges') && sources.has('ranges')) {
    const message = `${cardNumber(value.number)} is in no range, so it has no colour`;
    sources.fault(document, 'no-range', message, 'Renumber it or add a range');
  }
  return range?.colours;
}

/** Without its colours, a card is only checked. */
export function readCard(
  loader: Loader,
  entry: Entry<Written<'cards'>>,
  colours: string[] | undefined,
): GameCard | undefined {
  const { sources, art } = loader;
  const { value, document } = entry;
  const number = cardNumber(value.number);
  const does = part(document, 'does');
  const script = readScript(loader, does, 'player', ['keywords', 'effects', 'triggers']);
  const cost = colours && readCost(loader, part(document, 'cost'), colours);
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
  if (!colours || !cost) return undefined;

  const rules = { colours, keywords, effects, ...(trigger && { trigger }) };
  return {
    number,
    name: value.name,
    type,
    cost,
    ...rules,
    text: cardText(rules, loader.colours),
    ...picture,
    icon: value.icon ?? TYPE_ICONS[type],
    ...(value.flavour && { flavour: value.flavour }),
    available: value.available,
  };
}

function readCost({ sources, colours }: Loader, at: Document, own: string[]): Cost | undefined {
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

export function numbersOf(
  { sources }: Loader,
  { from, to = from }: Written<'unavailable'>,
  at: Document,
): number[] {
  if (to < from) sources.fault(at, 'bad-range', 'this range ends before it starts', 'Swap "from" and "to"');
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, offset) => from + offset);
}

export function readStarter(
  loader: Loader,
  cards: ReadonlyMap<CardNumber, GameCard>,
): Entry<CardCounts> | undefined {
  const { sources } = loader;
  const entries = sources.list('starter');
  const starter: CardCounts = {};
  const unsure = sources.excused('ranges') || sources.excused('themes') || !sources.has('ranges');
  for (const { value, document } of entries) {
    const numbers = numbersOf(loader, value, document).map(cardNumber);
    for (const number of numbers) starter[number] = (starter[number] ?? 0) + value.copies;
    const missing = numbers.find((number) => !cards.has(number) && !sources.excused('cards', number));
    if (missing && !unsure)
      sources.fault(document, 'unknown-card', `there is no card ${missing}`, 'Add it to "cards"');
  }
  return entries[0] && { value: starter, document: entries[0].document };
}

/** The generator's material, by colour. A theme with a fault is left out. */
function readThemes(loader: Loader): Map<string, Theme> {
  const { sources, art } = loader;
  const colours = new Map(loader.colours.map((colour) => [colour.id, colour]));
  const motifs = sources.list('motifs').map(({ value, document }) => {
    if (value.colour) sources.find(colours, 'colours', value.colour, part(document, 'colour'));
    const nouns = Object.entries(value.nouns).map(
      ([noun, icon]): Motif => ({ noun, icon: art.icon(icon, part(document, 'nouns', noun)) }),
    );
    return { ...value, nouns };
  });

  const themes = new Map<string, Theme>();
  for (const { value, document } of sources.list('themes')) {
    const faultsBefore = sources.problems.length;
    const known = sources.find(colours, 'colours', value.colour, part(document, 'colour'));
    if (themes.has(value.colour))
      sources.fault(document, 'duplicate', `${value.colour} has two themes`, 'Keep one');
    const nouns = new Map<string, Motif[]>();
    for (const motif of motifs.filter(({ colour = value.colour }) => colour === value.colour)) {
      for (const subject of motif.for) nouns.set(subject, [...(nouns.get(subject) ?? []), ...motif.nouns]);
    }
    const templates = (role: 'leads' | 'specials' | 'riders') =>
      Object.entries(value[role]).flatMap(([text, weight]) => {
        const at = part(document, role, text);
        const template = readTemplate(loader, at, text, role);
        const subject = template?.when ? 'rite' : template?.op;
        if (subject && role !== 'riders' && !nouns.get(subject)?.length && !sources.excused('motifs')) {
          sources.fault(at, 'no-motif', `no motif has nouns for "${subject}"`, 'Add it to a motif’s "for"');
        }
        return template ? Array<Template>(weight).fill(template) : [];
      });
    const theme: Theme = {
      ...value,
      leads: templates('leads'),
      specials: templates('specials'),
      riders: templates('riders'),
      drawbacks: value.drawbacks.flatMap(
        (text, index) => readTemplate(loader, part(document, 'drawbacks', index), text, 'drawbacks') ?? [],
      ),
      nouns,
    };
    if (Object.keys(value.leads).length === 0)
      sources.fault(document, 'bad-theme', 'this theme has no leads', 'Add one');
    if (known && sources.problems.length === faultsBefore && !sources.excused('motifs'))
      themes.set(value.colour, theme);
    else sources.markFaulty('themes', value.colour);
  }
  return themes;
}

function readTemplate(loader: Loader, at: Document, text: string, role: string): Template | undefined {
  const isMain = role === 'leads' || role === 'specials';
  const script = readScript(loader, at, 'player', isMain ? ['effects', 'triggers'] : ['effects'], text);
  if (!script) return undefined;
  const [effect, ...others] = [...script.effects, ...script.triggers.flatMap(({ effects }) => effects)];
  const when = script.triggers[0]?.when;
  const fault = (cause: string, cure: string) =>
    loader.sources.fault(at, 'bad-theme', `${quote(text)} ${cause}`, cure);
  if (!effect || others.length > 0)
    return fault('is not a single effect', 'Give each effect an entry of its own');
  if (when === 'battle') return fault('comes before any card is played', 'Use another moment');
  if (role === 'drawbacks')
    return effectWorth(effect) < 0 ? new Template(effect) : fault('is no drawback', 'Make it a rider');
  return effectWorth(effect) > 0
    ? new Template(effect, when)
    : fault('does the player no good', 'Make it a drawback');
}

export function readRelics(loader: Loader): Map<string, Relic> {
  const { sources, art, colours } = loader;
  return sources.byId('relics', sources.list('relics'), (entry, id) => {
    const { name, flavour } = entry.value;
    const picture = art.of(entry, 'glowing-artifact');
    const does = part(entry.document, 'does');
    const triggers = readScript(loader, does, 'player', ['triggers'])?.triggers;
    if (!triggers) return undefined;
    if (triggers.length === 0)
      return sources.fault(does, 'bad-effect', 'this relic does nothing', 'Give it a trigger');
    const text = triggers.map((trigger) => triggerText(trigger, { voice: 'player', colours })).join(' ');
    return { id, name, triggers, text, ...picture, ...(flavour && { flavour }) };
  });
}
