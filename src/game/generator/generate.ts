/**
 * Fills the ranges with cards. Players keep these for good, so the result must never change: it rests on
 * integers and the four exact operations alone, and on no wording.
 */
import { Random } from '../../core/random.ts';
import { cardNumber } from '../card-number.ts';
import { cardText } from '../card-text.ts';
import { cardTypeOf } from '../card-type.ts';
import type { Colour, GameCard } from '../model.ts';
import { chooseDesign, type Design } from './design.ts';
import type { DepthRange, Motif, Theme } from './theme.ts';

const LONGEST_NAME = 23;
const PEAK = 0.85;

/** Depth climbs through a range and falls away at its end, as those numbers share packs with the next range's first. */
function depthOf(number: number, { from, to }: DepthRange): number {
  const along = (number - from) / Math.max(1, to - from);
  return Math.round(100 * Math.min(along / PEAK, (1 - along) / (1 - PEAK)));
}

/** The cards at their numbers' places. A range is filled only if each of its colours has a theme. */
export function generateCards(
  ranges: readonly DepthRange[],
  themes: ReadonlyMap<string, Theme>,
  colours: readonly Colour[],
): (GameCard | undefined)[] {
  const cards = Array<GameCard | undefined>((ranges.at(-1)?.to ?? 0) + 1).fill(undefined);
  const taken = { rules: new Set<number>(), names: new Set<string>() };
  let open = ranges
    .filter((range) => range.colours.every((colour) => themes.has(colour)))
    .map((range) => ({
      range,
      themes: range.colours.map((colour) => themes.get(colour)!),
      random: Random.fromSeed('cards', range.from),
    }));
  // The ranges take turns, so that the simplest designs and names go to the shallow cards of every colour.
  for (let offset = 0; open.length > 0; offset++) {
    for (const { range, themes, random } of open) {
      const number = range.from + offset;
      const depth = depthOf(number, range);
      const power = range.power[0] + ((range.power[1] - range.power[0]) * depth) / 100;
      const design = chooseDesign(random, { colours: range.colours, themes, depth, power }, taken.rules);
      const { name, icon } = chooseName(random, design, themes, taken.names);
      const { cost, keywords, effects, trigger } = design;
      const card: GameCard = {
        number: cardNumber(number),
        name,
        type: cardTypeOf(design),
        cost,
        colours: range.colours,
        keywords,
        effects,
        text: '',
        icon,
        available: true,
      };
      if (trigger) card.trigger = trigger;
      card.text = cardText(card, colours);
      cards[number] = card;
    }
    if (open.some(({ range }) => range.from + offset === range.to)) {
      open = open.filter(({ range }) => range.from + offset < range.to);
    }
  }
  return cards;
}

/** `Ashen Blade` or `Blade of Embers`; both halves for a two-colour card, or once the short names run out. */
function chooseName(
  random: Random,
  design: Design,
  themes: Theme[],
  taken: Set<string>,
): { name: string } & Motif {
  const nouns = design.theme.nouns.get(design.subject)!;
  const other = themes.find((theme) => theme !== design.theme);
  for (let tries = 0; ; tries++) {
    const { noun, icon } = random.pick(nouns);
    const adjective = random.pick(design.theme.adjectives);
    const realm = random.pick((other ?? design.theme).realms);
    let name = `${adjective} ${noun} of ${realm}`;
    if (!other && tries < 12) name = random.below(3) > 0 ? `${adjective} ${noun}` : `${noun} of ${realm}`;
    // A theme with few words runs out of names altogether.
    if (tries >= 60) name = `${adjective} ${noun} ${taken.size + tries}`;
    else if (name.length > LONGEST_NAME && tries < 40) continue;
    if (taken.has(name)) continue;
    taken.add(name);
    return { name, noun, icon };
  }
}
