import { CardmillError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { suggest } from '../../core/suggest.ts';
import { quote } from '../../tables/text.ts';
import type { Card } from '../card.ts';
import { fold, NORMAL, readNumber, readVariant } from '../lists/cells.ts';
import type { Plan } from '../plan/types.ts';
import { label, Places } from './places.ts';
import type { SeenCard } from './tally.ts';

type Field = 'id' | 'set' | 'number' | 'name' | 'subtitle' | 'slot' | 'source' | 'variant';
type TypedCard = Partial<Record<Field, string | null | undefined>>;

export type CardNamer = (typed: TypedCard, line: number) => SeenCard;

interface Found {
  card: Card;
  variant?: string | undefined;
}

/** Finds the card that an id, a printing's number or a name means. Cards that are typed alike are one object. */
export function cardNamer(plan: Plan, file: string | undefined): CardNamer {
  const numberKey = (text: string) => {
    const { plain, foil } = readNumber(text);
    return `${plain}${foil ? 'F' : ''}`;
  };
  const byId = groupBy(plan.cards, ({ id }) => id.toLowerCase());
  const byName = groupBy(plan.cards, ({ name }) => fold(name));
  const byTitle = groupBy(
    plan.cards.filter(({ subtitle }) => subtitle),
    ({ name, subtitle }) => titleKey(`${name} ${subtitle}`),
  );
  const printings = plan.cards.flatMap((card) =>
    card.printings.map(({ number = '', variant }) => ({ card, number, variant })),
  );
  const byNumber = groupBy(
    printings.filter(({ number }) => number),
    ({ number }) => numberKey(number),
  );
  const { routes } = new Places(plan).anywhere;
  const slots = new Set(routes.map(({ slot }) => slot.name.toLowerCase()));
  const sources = new Set(routes.map(({ source }) => plan.sources[source]!.name.toLowerCase()));

  const withId = (id: string): Found[] | undefined => {
    const cards = byId.get(id.toLowerCase());
    return (cards?.some((card) => card.id === id) ? cards.filter((card) => card.id === id) : cards)?.map(
      (card) => ({ card }),
    );
  };
  const withNumber = (text: string, set = readNumber(text).set): Found[] | undefined => {
    const { plain, foil } = readNumber(text);
    const inSet = ({ card }: Found) => !set || !card.set || card.set === set.toUpperCase();
    const found = (byNumber.get(numberKey(text)) ?? byNumber.get(plain))?.filter(inSet);
    return found?.length
      ? found.map(({ card, variant }) => ({ card, variant: variant && (foil ? foiled(variant) : variant) }))
      : undefined;
  };
  const withName = (name: string, subtitle = ''): Found[] | undefined =>
    (byTitle.get(titleKey(`${name} ${subtitle}`)) ?? byName.get(fold(name)))?.map((card) => ({ card }));

  const identify = (
    { id, set, number, name, subtitle }: TypedCard,
    line: number,
  ): { id: string; variant?: string | undefined } => {
    const written = id ?? number ?? name ?? '';
    if (!written)
      throw new CardmillError({
        code: 'unknown-card',
        file,
        line,
        message: 'a card has no id, number or name',
        cure: 'Give it one',
      });
    const found =
      (id ? withId(id) : undefined) ??
      (number ? withNumber(number, set ?? undefined) : undefined) ??
      // An id that isn't in the list may be another program's own, so its name is tried.
      (id && !name ? (withNumber(id, set ?? undefined) ?? withName(id)) : undefined) ??
      (name && !number && !readNumber(id ?? '').set ? withName(name, subtitle ?? '') : undefined) ??
      [];
    const named = found.filter(({ card }) => name && fold(card.name) === fold(name));
    const cards = [...new Set((named.length ? named : found).map(({ card }) => card))];
    if (cards.length === 1)
      return { id: cards[0]!.id, variant: found.length === 1 ? found[0]!.variant : undefined };
    // A card that isn't in the list is a finding, but a name that isn't is more likely a slip in typing.
    if (cards.length === 0 && /\d/.test(written)) return { id: written };
    const [message, cure] = cards.length
      ? [`${quote(written)} could be ${cards.slice(0, 4).map(label).join(' or ')}`, 'Give its id or number']
      : [
          `no available card is named ${quote(written)}`,
          suggest(written, new Set(plan.cards.map((card) => card.name))),
        ];
    throw new CardmillError({ code: 'unknown-card', file, line, message, cure });
  };

  const known = new Map<string, SeenCard>();
  return (typed, line) => {
    const { id, set, number, name, subtitle, slot, source, variant } = typed;
    const key = [id, set, number, name, subtitle, slot, source, variant].join('\0');
    let seen = known.get(key);
    if (!seen) {
      const found = identify(typed, line);
      // Another program has its own names for slots and sources, which say nothing here.
      const ours = (given: string | null | undefined, names: Set<string>) =>
        given && names.has(given.toLowerCase()) ? given : undefined;
      seen = {
        id: found.id,
        slot: ours(slot, slots),
        source: ours(source, sources),
        variant: variantOf(variant ? ownVariant(variant) : undefined, found.variant),
      };
      known.set(key, seen);
    }
    return seen;
  };

  function ownVariant(given: string): string {
    return routes.some(({ slot, upgrade }) => (upgrade?.variant ?? slot.variant) === given)
      ? given
      : readVariant(given);
  }
}

function foiled(variant: string): string {
  return variant.includes('Foil') ? variant : readVariant(`${variant} Foil`);
}

/** People leave the foil mark off a number, so the number alone settles the variant only when it has one. */
function variantOf(stated: string | undefined, ofNumber = NORMAL): string | undefined {
  if (stated === undefined) return ofNumber.includes('Foil') ? ofNumber : undefined;
  if (stated === 'Foil') return foiled(ofNumber);
  return stated === NORMAL ? ofNumber : stated;
}

/** `Name, Subtitle`, `Name - Subtitle` and `Name (Subtitle)` are alike. */
function titleKey(title: string): string {
  return fold(title).replace(/[-\s,|:()–—]+/g, '');
}
