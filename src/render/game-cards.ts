import { capitalised } from '../core/words.ts';
import type { Colour, GameCard } from '../game/model.ts';
import { NEUTRAL } from './colours.ts';
import type { PlaytestPrintCard } from './print-card.ts';

/** A card of the game, in its own colours. */
export function gameCardFace(card: GameCard, colours: readonly Colour[]): PlaytestPrintCard {
  const colourOf = (id: string) =>
    colours.find((colour) => colour.id === id) ?? { name: id, letter: '?', hex: NEUTRAL };
  const { any, pips } = card.cost;
  return {
    design: 'playtest',
    name: card.name,
    colours: card.colours.map((id) => colourOf(id).hex),
    cost: [
      ...(any > 0 || pips.length === 0 ? [{ text: String(any) }] : []),
      ...pips.map(colourOf).map(({ letter, hex }) => ({ text: letter, colour: hex })),
    ],
    typeLine: [capitalised(card.type), card.colours.map((id) => colourOf(id).name).join(', ')],
    text: card.text,
    flavour: card.flavour,
    footer: [card.number, ''],
  };
}
