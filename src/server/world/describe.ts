/** The content as the browser gets it. */
import { cardStats } from '../../game/card-stats.ts';
import type { GameCard } from '../../game/model.ts';
import { cardRating } from '../../game/power.ts';
import type { CardFace, StageDetail, World } from '../../protocol/world.ts';
import { refusal } from '../refusal.ts';
import { type Stock, termsOf } from './stock.ts';

export function describeWorld(stock: Stock): World {
  const { title, version, colours, ranges, rules, deckRules, regions, cards, stages, relics, shop } =
    stock.game;
  return {
    title,
    version,
    colours,
    ranges,
    cards: cards.size,
    rules,
    deckRules,
    regions,
    stages: Array.from(stages.keys(), (stageId) => {
      const stage = describeStage(stock, stageId);
      const { id, name, icon, image, boss, blurb, hp } = stage.monster;
      return { ...stage, monster: { id, name, icon, image, boss, blurb, hp } };
    }),
    relics: Array.from(relics.values(), ({ triggers: _, ...relic }) => relic),
    shop: {
      currency: shop.currency,
      salvage: shop.salvage,
      offers: [...stock.types.values()].flatMap((type) => {
        const pack = termsOf(type);
        // A distance pack's starting number says it all, and the operator may have moved it.
        const description = pack.near ? undefined : stock.game.packs.get(pack.type)?.recipe.description;
        return type.price === null ? [] : [{ pack, price: type.price, description }];
      }),
    },
  };
}

export function describeStage(stock: Stock, id: string): StageDetail {
  const stage = stock.game.stages.get(id);
  if (!stage) throw refusal('not-found', 'There is no such stage.');
  return { ...stage, pack: termsOf(stock.typeOf(stage.pack)) };
}

/** Each face's JSON is made once, without its closing brace: a whole collection is then a join. */
const faces = new WeakMap<GameCard, string>();

function faceJson(stock: Stock, card: GameCard): string {
  let text = faces.get(card);
  if (!text) {
    const { effects: _effects, trigger: _trigger, available: _available, ...shown } = card;
    const rating = Math.round(cardRating(card) * 100) / 100;
    const face: Omit<CardFace, 'available'> = { ...shown, ...cardStats(card), rating };
    text = JSON.stringify(face).slice(0, -1);
    faces.set(card, text);
  }
  return `${text},"available":${stock.isAvailable(card)}}`;
}

/** `{ cards: CardFace[] }`. A number that the game doesn't have is left out. */
export function facesJson(stock: Stock, numbers: Iterable<string>): string {
  const cards = [...new Set(numbers)].sort().flatMap((number) => stock.game.cards.get(number) ?? []);
  return `{"cards":[${cards.map((card) => faceJson(stock, card)).join()}]}`;
}
