/** A limited deck as text, as CSV, as the list that MTG Arena imports, and as the JSON that SWUDB imports. */
import { CardmillError } from '../core/errors.ts';
import { groupBy } from '../core/groups.ts';
import { sum } from '../core/stats.ts';
import { fullName } from '../packs/finder.ts';
import { csvLine } from '../tables/csv.ts';
import {
  basicLands,
  type Copies,
  checkDeck,
  deckParts,
  type LimitedDeck,
  type Pool,
  rolesIn,
} from './deck.ts';
import type { DraftFormat } from './rules.ts';

const UNNAMED = 'Limited deck';
const SWUDB_ID = /^[A-Z\d]+_\d{3,}$/;

const oneLine = (text = '') => text.replace(/\s+/g, ' ').trim();

type Section = [heading: string, lines: string[]];

function joinSections(sections: Section[]): string {
  const filled = sections.filter(([, lines]) => lines.length > 0);
  return `${filled.map(([heading, lines]) => [heading, ...lines.map(oneLine)].join('\n')).join('\n\n')}\n`;
}

/** Lines such as `2 Name, Subtitle (SET) 059`, under a heading for each part of the deck. */
export function makeDeckText(format: DraftFormat, deck: LimitedDeck, pool: Pool): string {
  const { leader, base, main, lands, sideboard } = deckParts(format, deck, pool);
  const line = ({ card, count }: Copies) =>
    `${count} ${fullName(card)} ${card.set ? `(${card.set}) ${card.number ?? ''}` : ''}`;
  const author = oneLine(deck.author);
  return `# ${oneLine(deck.name) || UNNAMED}${author && `, by ${author}`}\n\n${joinSections([
    ['Leader', leader ? [line({ card: leader, count: 1 })] : []],
    ['Base', base ? [line({ card: base, count: 1 })] : []],
    ['Deck', [...main.map(line), ...lands.map(([name, count]) => `${count} ${name}`)]],
    ['Sideboard', sideboard.map(line)],
  ])}`;
}

/** Arena's lists suit any game with basic lands, and most other Magic programs read them too. */
export const suitsArena = (format: DraftFormat): boolean => basicLands(format).length > 0;

/** Cards go by name alone, so that Arena takes whichever printing it has. */
export function makeArenaDeck(format: DraftFormat, deck: LimitedDeck, pool: Pool): string {
  const { main, lands, sideboard } = deckParts(format, deck, pool);
  // Arena knows a card with two faces or an adventure by its front. Split cards and Rooms keep both names.
  const named = ({ card: { name, type = '' }, count }: Copies): [string, number] => [
    /^(?:Instant|Sorcery|$)(?!.*Land)|\bRoom\b/.test(type) ? name : name.split(' // ')[0]!,
    count,
  ];
  const lines = (entries: [string, number][]) =>
    [...groupBy(entries, ([name]) => name)].map(
      ([name, same]) => `${sum(same.map(([, count]) => count))} ${name}`,
    );
  return joinSections([
    ['Deck', lines([...main.map(named), ...lands])],
    ['Sideboard', lines(sideboard.map(named))],
  ]);
}

/** A row for each card that can be played, with its copies in the deck (`count`) and in the sideboard. */
export function makeDeckCsv(format: DraftFormat, deck: LimitedDeck, pool: Pool): string {
  const { leader, base, main, lands, sideboard } = deckParts(format, deck, pool);
  const givers = [leader, base].flatMap((card) => (card ? [{ card, count: 1 }] : []));
  const rows = new Map([...givers, ...main].map((copies) => [copies.card.id, { ...copies, spare: 0 }]));
  for (const { card, count } of sideboard)
    rows.set(card.id, { card, count: 0, ...rows.get(card.id), spare: count });
  const lines = [...rows.values()].map(({ card, count, spare }) => {
    const { id, set = '', number = '', name, subtitle = '', type = '', rarity = '', aspects } = card;
    return [count, spare, id, set, number, name, subtitle, type, rarity, aspects.join('|')];
  });
  const landLines = lands.map(([name, count]) => [count, 0, '', '', '', name, '', 'Basic Land', '', '']);
  const header = 'count sideboard id set number name subtitle type rarity aspects'.split(' ');
  return `${[header, ...lines, ...landLines].map(csvLine).join('\n')}\n`;
}

/** SWUDB knows decks with a leader and a base, and cards by set and number. */
export function suitsSwudb(format: DraftFormat, pool: Pool): boolean {
  return rolesIn(format).length === 2 && pool.every(({ id }) => SWUDB_ID.test(id));
}

/** Ids are those of the Normal printing, whatever variant was opened. It refuses a deck that isn't legal. */
export function makeSwudbDeck(format: DraftFormat, deck: LimitedDeck, pool: Pool): string {
  if (!suitsSwudb(format, pool)) {
    const message = 'SWUDB takes only cards with a set and a number, in a deck with a leader and a base';
    throw new CardmillError({ code: 'not-for-swudb', message, cure: 'Export text or CSV' });
  }
  const problems = checkDeck(format, deck, pool);
  if (problems.length > 0) throw new CardmillError(problems);
  const { leader, base, main, sideboard } = deckParts(format, deck, pool);
  const entry = ({ card, count }: Copies) => ({ id: card.id, count });
  const file = {
    metadata: { name: oneLine(deck.name) || UNNAMED, author: oneLine(deck.author) },
    leader: { id: leader!.id, count: 1 },
    base: { id: base!.id, count: 1 },
    deck: main.map(entry),
    sideboard: sideboard.map(entry),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
