/** Fills in what a list doesn't say of its cards from other lists, matching by id, by set and number, or by name. */
import { counted, slug } from '../../core/words.ts';
import { headingKey } from '../../tables/header.ts';
import { type Card, isPictureColumn, picturesOf } from '../card.ts';
import { readNumber, UNKNOWN_CARD } from './cells.ts';
import { type ReadingLog, someOf } from './summary.ts';

export interface DetailSource {
  file: string | undefined;
  formatName: string;
  cards: Card[];
}

/** Columns that hold an id which other files may know the card by. */
const ID_COLUMNS = new Set(['id', 'uuid', 'cardid', 'scryfallid', 'mtgoid']);
/** Columns that describe a row of the other file, and not the card. */
const ROW_COLUMNS = /^(?:status|tags|notes|condition|language|owned|booster|board|maybeboard)$|\./;

/** The list's own word always stands, and its ids and counts never change. Earlier sources come before later ones. */
export function fillDetails(cards: Card[], sources: DetailSource[], log: ReadingLog): void {
  const unmatched = new Set(cards);
  log.facts.details = sources.map(({ file, formatName, cards: known }) => {
    const find = matcher(known);
    let matched = 0;
    for (const card of cards) {
      const match = find(card);
      if (!match) continue;
      fill(card, match);
      unmatched.delete(card);
      matched++;
    }
    return { ...(file && { file }), formatName, matched };
  });
  // A set file describes its own cards, and needs the other files only for those that it lacks.
  const names = [...unmatched]
    .filter((card) => log.facts.boosters === undefined || isNameless(card))
    .map((card) => (isNameless(card) ? card.id : card.name));
  log.facts.unmatched = names;
  if (names.length === 0) return;
  const message = `${counted(names.length, 'card matches', 'cards match')} nothing in the files of card details: ${someOf(names, 20)}`;
  log.warn({ code: 'unmatched-card', message, cure: 'Check the spelling, or add a file that has them' });
}

function isNameless({ id, name }: Card): boolean {
  return name === UNKNOWN_CARD || name === `Card ${id}`;
}

function idKeys({ id, extra }: Card): string[] {
  const others = Object.entries(extra).filter(([heading]) => ID_COLUMNS.has(headingKey(heading)));
  // A bare figure means something only beside another from a column of the same kind.
  return [
    id,
    ...others.map(([heading, value]) => (/^\d+$/.test(value) ? `${headingKey(heading)} ${value}` : value)),
  ].map((key) => key.toLowerCase());
}

function numberKeys({ set, number, printings }: Card): string[] {
  const numbers = new Set([number, ...printings.map((printing) => printing.number)]);
  return [...numbers].flatMap((each) =>
    set && each ? [`${set.toLowerCase()} ${readNumber(each, set).plain}`] : [],
  );
}

/** The whole name, then its shorter forms: without the subtitle, or the front face alone. */
function nameKeys({ name, subtitle = '' }: Card): string[] {
  return [
    ...new Set([`${name} ${subtitle}`, name, name.split(/ ?\/\/? ?/)[0]!].map((form) => slug(form) || form)),
  ];
}

function indexBy(cards: Card[], keysOf: (card: Card) => string[]): Map<string, Card[]> {
  const index = new Map<string, Card[]>();
  for (const card of cards)
    for (const key of keysOf(card)) index.get(key)?.push(card) ?? index.set(key, [card]);
  return index;
}

interface Match {
  known: Card;
  /** It is the same printing, and not just a card of the same name. */
  exact: boolean;
}

function matcher(known: Card[]): (card: Card) => Match | undefined {
  const [byId, byNumber, byName] = [
    indexBy(known, idKeys),
    indexBy(known, numberKeys),
    indexBy(known, nameKeys),
  ];
  const lookUp = (index: Map<string, Card[]>, keys: string[]) =>
    keys.flatMap((key) => index.get(key)?.slice(0, 1) ?? []);
  return (card) => {
    const names = nameKeys(card);
    const byPrinting = lookUp(byNumber, numberKeys(card));
    const candidates = [...lookUp(byId, idKeys(card)), ...byPrinting];
    const agrees = (other: Card) =>
      isNameless(card) || isNameless(other) || nameKeys(other).some((key) => names.includes(key));
    const exact = candidates.find(agrees);
    if (exact) return { known: exact, exact: true };
    const namesakes = names.map((key) => byName.get(key)).find(Boolean) ?? [];
    const named = isNameless(card) ? undefined : bestNamesake(card, namesakes);
    if (named) return { known: named, exact: false };
    // A name in another language still has its set and number.
    return byPrinting[0] && { known: byPrinting[0], exact: true };
  };
}

/** One of the same set and in boosters, where there is a choice. Namesakes with different subtitles are no match. */
function bestNamesake(card: Card, namesakes: Card[]): Card | undefined {
  const preferences = [
    (other: Card) => nameKeys(other)[0] === nameKeys(card)[0],
    (other: Card) => !card.type || other.type?.toLowerCase() === card.type.toLowerCase(),
    (other: Card) => other.set === card.set,
    (other: Card) => other.available,
  ];
  const best = preferences.reduce(
    (left, prefer) => (left.some(prefer) ? left.filter(prefer) : left),
    namesakes,
  );
  const [first] = best;
  const subtitleDiffers = ({ subtitle }: Card) =>
    subtitle !== first?.subtitle || (card.subtitle && subtitle && slug(subtitle) !== slug(card.subtitle));
  return best.some(subtitleDiffers) ? undefined : first;
}

function fill(card: Card, { known, exact }: Match): void {
  if (isNameless(card) && !isNameless(known)) {
    if (card.name === UNKNOWN_CARD) delete card.subtitle;
    card.name = known.name;
  }
  const fields = ['type', 'rarity', ...(exact ? (['set', 'number'] as const) : [])] as const;
  for (const field of fields) if (known[field]) card[field] ??= known[field];
  if (known.subtitle && slug(card.name) === slug(known.name)) card.subtitle ??= known.subtitle;
  if (card.aspects.length === 0)
    Object.assign(card, { aspects: [...known.aspects] }, known.pips && { pips: [...known.pips] });

  const [own, theirs] = [picturesOf(card), picturesOf(known)];
  const ownKeys = new Set(Object.keys(card.extra).map(headingKey));
  const details = Object.entries(known.extra).filter(
    ([heading]) =>
      !ownKeys.has(headingKey(heading)) && !isPictureColumn(heading) && !ROW_COLUMNS.test(heading),
  );
  if (theirs.front && !own.front) details.push(['image', theirs.front]);
  if (theirs.back && !own.back) details.push(['back image', theirs.back]);
  const added = Object.fromEntries(details);
  card.extra = { ...card.extra, ...added };
  for (const printing of card.printings) printing.extra = { ...added, ...printing.extra };
}
