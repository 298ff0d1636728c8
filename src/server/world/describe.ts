/** The content as the browser gets it. */
import type { StageDetail, World } from '../../protocol/world.ts';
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
