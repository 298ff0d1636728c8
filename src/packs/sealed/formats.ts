/** A sealed deck as text, as CSV, and as the JSON that SWUDB imports. */
import { CardmillError } from '../../core/errors.ts';
import { csvLine } from '../../tables/csv.ts';
import { fullName } from '../finder.ts';
import { type Copies, checkDeck, isLed, type Pool, partsOf, type SealedDeck } from './deck.ts';

const UNNAMED = 'Sealed deck';
const SWUDB_ID = /^[A-Z\d]+_\d{3,}$/;

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

function sectionsOf(deck: SealedDeck, pool: Pool): [title: string, cards: Copies[]][] {
  const { leader, base, main, sideboard } = partsOf(deck, pool);
  return [
    ['Leader', leader ? [{ card: leader, count: 1 }] : []],
    ['Base', base ? [{ card: base, count: 1 }] : []],
    ['Deck', main],
    ['Sideboard', sideboard],
  ];
}

/** Lines such as `2 Name, Subtitle (SET) 059`, under a heading for each part of the deck. */
export function makeDeckText(deck: SealedDeck, pool: Pool): string {
  const line = ({ card, count }: Copies) =>
    oneLine(`${count} ${fullName(card)} ${card.set ? `(${card.set}) ${card.number ?? ''}` : ''}`);
  const title = `# ${oneLine(deck.name) || UNNAMED}${oneLine(deck.author) && `, by ${oneLine(deck.author)}`}`;
  const sections = sectionsOf(deck, pool)
    .filter(([, cards]) => cards.length > 0)
    .map(([heading, cards]) => [heading, ...cards.map(line)].join('\n'));
  return `${[title, ...sections].join('\n\n')}\n`;
}

/** A row for each card of the pool that can be played, with its copies in the deck (`count`) and in the sideboard. */
export function makeDeckCsv(deck: SealedDeck, pool: Pool): string {
  const rows = new Map<string, Copies & { spare: number }>();
  for (const [section, cards] of sectionsOf(deck, pool)) {
    for (const { card, count } of cards) {
      const row = rows.get(card.id) ?? { card, count: 0, spare: 0 };
      rows.set(card.id, section === 'Sideboard' ? { ...row, spare: count } : { ...row, count });
    }
  }
  const lines = [...rows.values()].map(({ card, count, spare }) => {
    const { id, set = '', number = '', name, subtitle = '', type = '', rarity = '', aspects } = card;
    return [count, spare, id, set, number, name, subtitle, type, rarity, aspects.join('|')];
  });
  const header = 'count sideboard id set number name subtitle type rarity aspects'.split(' ');
  return `${[header, ...lines].map(csvLine).join('\n')}\n`;
}

/** SWUDB knows decks with a leader and a base, and cards by set and number. */
export const suitsSwudb = (pool: Pool): boolean => isLed(pool) && pool.every(({ id }) => SWUDB_ID.test(id));

/** Ids are those of the Normal printing, whatever variant was opened. It refuses a deck that isn't legal. */
export function makeSwudbDeck(deck: SealedDeck, pool: Pool): string {
  if (!suitsSwudb(pool)) {
    const message = 'SWUDB takes only cards with a set and a number, in a deck with a leader and a base';
    throw new CardmillError({ code: 'not-for-swudb', message, cure: 'Export text or CSV' });
  }
  const problems = checkDeck(deck, pool);
  if (problems.length > 0) throw new CardmillError(problems);
  const { leader, base, main, sideboard } = partsOf(deck, pool);
  const entry = ({ card, count }: Copies) => ({ id: card.id, count });
  const file = {
    metadata: { name: deck.name.trim() || UNNAMED, author: deck.author.trim() },
    leader: { id: leader!.id, count: 1 },
    base: { id: base!.id, count: 1 },
    deck: main.map(entry),
    sideboard: sideboard.map(entry),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
