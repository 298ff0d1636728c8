import { CardmillError } from '../../core/errors.ts';
import { cardNumber } from '../../game/card-number.ts';
import type { Game } from '../../game/game.ts';
import type { GameCard } from '../../game/model.ts';
import { loadGameFolder } from '../../node/game-folder.ts';
import { warn } from '../output.ts';

export type NumberRange = [from: number, to: number];

export async function loadGame(dir: string | undefined): Promise<Game> {
  const game = await loadGameFolder(dir);
  warn(game.warnings);
  return game;
}

export function cardsIn(game: Game, [from, to]: NumberRange = [1, Infinity]): GameCard[] {
  const cards = [...game.cards.values()].filter(
    ({ number }) => from <= Number(number) && Number(number) <= to,
  );
  if (cards.length > 0) return cards;
  const message = `the game has no card from ${cardNumber(from)} to ${cardNumber(to)}`;
  throw new CardmillError({ code: 'unknown-card', message, cure: 'See `cardmill game cards`' });
}
