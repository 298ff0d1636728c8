import type { Card } from '../packs/card.ts';
import type { Pack } from '../packs/pack.ts';
import { findColumns } from '../tables/columns.ts';
import { colourOfAspect } from './colours.ts';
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
  /(?:^|[^a-z])(?:uu)?id$|image|icon|art|url|price|finish|foil|variant|layout|promo|frame|border|^(?:cost|cmc|mana value)$/;

export interface ListOptions {
  /** Of each card. If absent: as many as the list's count column says, or else one. */
  copies?: number | undefined;
}

export const copiesOf = (card: Card, { copies }: ListOptions): number => copies ?? card.count ?? 1;

/** The cards of a list, a deck or a pool, as playtest cards, in the order given. */
export function* listCards(cards: Iterable<Card>, options: ListOptions = {}): Generator<PlaytestPrintCard> {
  for (const card of cards) {
    const printed = playtestCard(card);
    for (let copy = 0; copy < copiesOf(card, options); copy++) yield printed;
  }
}

/** The cards of packs in order, each marked with its pack, so that a pile of cut cards can be sorted again. */
export function* packCards(packs: Iterable<Pack>): Generator<PlaytestPrintCard> {
  for (const { run, pack, cards } of packs) {
    for (const [at, { card, variant }] of cards.entries()) {
      const printed = playtestCard(card);
      const left = [printed.footer[0], variant === 'Normal' ? '' : variant].filter(Boolean).join(' · ');
      yield {
        ...printed,
        footer: [left, `${run > 1 ? `run ${run}, ` : ''}pack ${pack} · ${at + 1}/${cards.length}`],
      };
    }
  }
}

function playtestCard(card: Card): PlaytestPrintCard {
  const extra = Object.entries(card.extra).filter(([, value]) => value !== '');
  const found = findColumns(
    extra.map(([heading]) => heading),
    COLUMNS,
  );
  const field = (name: keyof typeof COLUMNS) => extra[found[name] ?? -1]?.[1];
  const rest = extra.filter((_, at) => !Object.values(found).includes(at));
  // A designer's own columns are printed too, since there is no telling which of them matter.
  const others = rest
    .filter(
      ([heading, value]) =>
        !STATS.test(heading) && !UNPRINTED.test(heading) && !/^(?:\w+:\/\/|false$)/i.test(value),
    )
    .map(([heading, value]) => `${heading}: ${value.replaceAll('|', ', ')}`);
  const number = [card.set, card.number].filter(Boolean).join(' ');
  return {
    design: 'playtest',
    name: card.name,
    subtitle: card.subtitle,
    colours: card.aspects.map(colourOfAspect),
    cost: pipsOf(field('cost')),
    typeLine: [card.type ?? '', card.aspects.join(', ')],
    text: [field('text')?.replaceAll('\\n', '\n'), others.join(' · ')].filter(Boolean).join('\n'),
    flavour: field('flavour'),
    stats: rest.filter(([heading]) => STATS.test(heading)).map(([label, value]) => ({ label, value })),
    footer: [[number, card.rarity].filter(Boolean).join(' · '), ''],
  };
}

/** `{2}{W}` is two pips; any other cost is one. */
function pipsOf(cost: string | undefined): PlaytestPrintCard['cost'] {
  if (cost === undefined) return [];
  if (!/^(?:\{[^{}]+\})+$/.test(cost)) return [{ text: cost }];
  const symbols = cost.slice(1, -1).split('}{');
  return symbols.map((text) => ({ text, colour: /^[WUBRG]$/.test(text) ? colourOfAspect(text) : undefined }));
}
