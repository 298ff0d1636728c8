import { gameCardList } from '../../game/card-list.ts';
import type { Game } from '../../game/game.ts';
import type { CardNumber, GameCard } from '../../game/model.ts';
import type { CardList } from '../../packs/card.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import type { Plan } from '../../packs/plan/types.ts';
import { distanceRecipe } from '../../packs/recipe/built-in.ts';
import { resolveRecipe } from '../../packs/recipe/parse.ts';
import type { Recipe } from '../../packs/recipe/schema.ts';
import type { PackTypeInfo } from '../../protocol/operator.ts';
import type { PackTerms } from '../../protocol/state.ts';
import { digest, newId } from '../ids.ts';
import { refusal } from '../refusal.ts';
import type { Tables } from '../store/tables.ts';
import { Recent } from './recent.ts';
import { type Wheel, wheelOf } from './wheel.ts';

export interface Overrides {
  cards: ReadonlyMap<CardNumber, boolean>;
  packs: readonly Tables['pack_types'][];
}

const DEALERS_KEPT = 160;

export function termsOf({ type, name, near }: PackTerms): PackTerms {
  return { type, name, ...(near !== undefined && { near }) };
}

/** What packs can hold at one moment: the content's defaults under the operator's overrides. It never changes. */
export class Stock {
  /** No other stock has it, in this process or any other. */
  readonly id = newId();
  readonly game: Game;
  readonly overrides: Overrides;
  readonly types: ReadonlyMap<string, PackTypeInfo>;
  private readonly dealers = new Recent<Wheel | Plan>(DEALERS_KEPT);
  private numbers: Int32Array | undefined;
  private list: CardList | undefined;
  private availabilityHash: string | undefined;

  constructor(game: Game, overrides: Overrides) {
    this.game = game;
    this.overrides = overrides;
    this.types = packTypes(game, overrides.packs);
  }

  isAvailable(card: GameCard): boolean {
    return this.overrides.cards.get(card.number) ?? card.available;
  }

  typeOf(id: string): PackTypeInfo {
    const type = this.types.get(id);
    if (!type) throw refusal('not-found', `There is no pack type ${id}.`);
    return type;
  }

  /** Throws when such a pack can't be dealt from the cards available. */
  dealerOf(terms: PackTerms): Wheel | Plan {
    const recipe = this.recipeOf(terms);
    return this.dealers.get(JSON.stringify(recipe), () => {
      this.numbers ??= Int32Array.from(this.availableCards(), ({ number }) => Number(number));
      const wheel = wheelOf(recipe, this.numbers);
      if (wheel) return wheel;
      this.list ??= gameCardList(this.game, (card) => this.isAvailable(card));
      return planPacks(this.list, { recipe });
    });
  }

  /** Whether `dealerOf` would answer at once. */
  isReady(terms: PackTerms): boolean {
    return this.dealers.has(JSON.stringify(this.recipeOf(terms)));
  }

  /** The same for two packs just when they have the same recipe and the same cards to draw on. */
  editionOf(terms: PackTerms): string {
    this.availabilityHash ??= digest(
      this.availableCards()
        .map(({ number, colours, type }) => `${number} ${colours} ${type}`)
        .join(),
    );
    return digest(this.availabilityHash + JSON.stringify(this.recipeOf(terms))).slice(0, 12);
  }

  private availableCards(): GameCard[] {
    return [...this.game.cards.values()].filter((card) => this.isAvailable(card));
  }

  /** A distance pack keeps the starting number that it was promised with, even if its type has moved or gone. */
  private recipeOf({ type, near }: PackTerms): Recipe {
    const original = this.game.packs.get(type);
    if (near !== undefined && original?.near === undefined) return resolveRecipe(distanceRecipe(near));
    if (!original) throw refusal('unknown-pack-type', `The game no longer has the pack type ${type}.`);
    if (near === undefined || near === original.near) return original.recipe;
    const sources = Object.entries(original.recipe.sources).map(([name, source]) => [
      name,
      source.kind === 'distance' && source.start === original.near ? { ...source, start: near } : source,
    ]);
    return { ...original.recipe, sources: Object.fromEntries(sources) };
  }
}

function packTypes(game: Game, overrides: Overrides['packs']): Map<string, PackTypeInfo> {
  const types = new Map<string, PackTypeInfo>();
  for (const { id, name, near } of game.packs.values()) {
    const defaults = { name, near, price: game.shop.offers.find(({ pack }) => pack === id)?.price ?? null };
    types.set(id, { type: id, ...defaults, stages: [], defaults, overridden: false });
  }
  for (const { id, name, near, price_set, price } of overrides) {
    const base = types.get(id);
    // An adjustment to a type that the content has since dropped.
    if (!base && near === null) continue;
    types.set(id, {
      type: id,
      name: name ?? base?.name ?? id,
      near: base && base.near === undefined ? undefined : (near ?? base?.near),
      price: price_set ? price : (base?.price ?? null),
      stages: [],
      defaults: base?.defaults ?? null,
      overridden: true,
    });
  }
  for (const stage of game.stages.values()) types.get(stage.pack)?.stages.push(stage.id);
  return types;
}
