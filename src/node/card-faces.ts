/** Playtest faces with pictures, which the pure renderer can't look up for itself. */
import type { Game } from '../game/model.ts';
import type { Card } from '../packs/card.ts';
import { gameCardFace } from '../render/game-cards.ts';
import { facesOf } from '../render/playtest-cards.ts';
import type { PlaytestPrintCard } from '../render/print-card.ts';
import { ICON_SIZE, loadIcons } from './icons.ts';

type FaceOf = (card: Card) => PlaytestPrintCard;

const CREDIT = 'icons from game-icons.net, CC BY 3.0';

/** Where a list's `icon` column names one of the game-icons set, that is the card's picture. */
export async function listFaces(cards: readonly Card[]): Promise<FaceOf> {
  const faceOf = facesOf(cards);
  if (!cards.some(({ extra }) => extra.icon)) return faceOf;
  const artOf = await loadArt();
  return (card) => ({ ...faceOf(card), art: artOf(card.extra.icon ?? '') });
}

export async function gameFaces(game: Game): Promise<FaceOf> {
  const artOf = await loadArt();
  return ({ id }) => {
    const card = game.cards.get(id)!;
    return { ...gameCardFace(card, game.colours), art: artOf(card.icon) };
  };
}

async function loadArt(): Promise<(name: string) => PlaytestPrintCard['art']> {
  const icons = await loadIcons();
  return (name) => {
    const path = / d="([^"]+)"/.exec(icons.get(name.toLowerCase()) ?? '')?.[1];
    return path === undefined ? undefined : { path, size: ICON_SIZE, credit: CREDIT };
  };
}
