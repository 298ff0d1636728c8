/** What packs can hold: the content's cards and pack types, under the operator's overrides. */

import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { CardmillError } from '../../core/errors.ts';
import { gameCardList } from '../../game/cards.ts';
import type { CardNumber, Game, GameCard } from '../../game/model.ts';
import { createPlanner } from '../../packs/plan/plan.ts';
import type { Plan } from '../../packs/plan/types.ts';
import { distanceRecipe, resolveRecipe } from '../../packs/recipe/parse.ts';
import type { Recipe } from '../../packs/recipe/schema.ts';
import type { PackTypeInfo } from '../../protocol/operator.ts';
import type { PackTerms } from '../../protocol/state.ts';
import { refusal } from '../base/errors.ts';
import { digest, newId } from '../base/ids.ts';
import { type Db, inChunks, raw, rowsOf } from '../database/sql.ts';
import { readSetting, writeSetting } from '../database/store.ts';
import type { Tables } from '../database/tables.ts';

export interface Overrides {
  cards: ReadonlyMap<CardNumber, boolean>;
  packs: readonly Tables['pack_types'][];
}

const MAX_PLANS = 160;

export function termsOf({ type, name, near }: PackTerms): PackTerms {
  return { type, name, ...(near !== undefined && { near }) };
}

/** The catalogue at one moment. It never changes. */
export class PackCatalogue {
  /** No other catalogue has it, in this process or any other. */
  readonly id = newId();
  readonly game: Game;
  readonly overrides: Overrides;
  readonly types: ReadonlyMap<string, PackTypeInfo>;
  private readonly plans = new LRUCache<string, Plan>({ max: MAX_PLANS });
  private planner: ReturnType<typeof createPlanner> | undefined;
  private availabilityHash: string | undefined;
  /** Of pack types that the content has had, so that a pack outlives its type. */
  private readonly pastRecipes: ReadonlyMap<string, Recipe>;

  constructor(game: Game, overrides: Overrides, pastRecipes = new Map<string, Recipe>()) {
    this.pastRecipes = pastRecipes;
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
  planOf(terms: PackTerms): Plan {
    const recipe = this.recipeOf(terms);
    const key = JSON.stringify(recipe);
    this.planner ??= createPlanner(gameCardList(this.game, (card) => this.isAvailable(card)));
    if (!this.plans.has(key)) this.plans.set(key, this.planner({ recipe }));
    return this.plans.get(key)!;
  }

  canDeal(terms: PackTerms): boolean {
    try {
      return Boolean(this.planOf(terms));
    } catch (error) {
      if (error instanceof CardmillError) return false;
      throw error;
    }
  }

  /** Whether `planOf` would answer at once. */
  isReady(terms: PackTerms): boolean {
    return this.plans.has(JSON.stringify(this.recipeOf(terms)));
  }

  /** The same for two packs just when they have the same recipe and the same cards to draw on. */
  oddsVersionOf(terms: PackTerms): string {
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
    if (!original) {
      const past = this.pastRecipes.get(type);
      if (past) return past;
      throw refusal('unknown-pack-type', `The game no longer has the pack type ${type}.`);
    }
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

/** Keeps the catalogue in memory, but asks the database at each use whether it still holds. */
export class CatalogueCache {
  private readonly game: Game;
  private cached: { revision: string | undefined; catalogue: PackCatalogue } | undefined;

  constructor(game: Game) {
    this.game = game;
  }

  async current(db: Db): Promise<PackCatalogue> {
    let revision = await readSetting(db, 'overrides');
    while (!this.cached || this.cached.revision !== revision) {
      const catalogue = await readCatalogue(db, this.game);
      // If the overrides changed while they were read, these may be half old and half new.
      const before = revision;
      revision = await readSetting(db, 'overrides');
      if (revision === before) this.cached = { revision, catalogue };
    }
    return this.cached.catalogue;
  }
}

export async function readCatalogue(db: Db, game: Game): Promise<PackCatalogue> {
  const cards = await db.all<Tables['card_availability']>`select * from card_availability`;
  const packs = await db.all<Tables['pack_types']>`select * from pack_types order by id`;
  const recipes = await db.all<Tables['pack_recipes']>`select * from pack_recipes`;
  return new PackCatalogue(
    game,
    { cards: new Map(cards.map(({ card, available }) => [card, available === 1])), packs },
    new Map(recipes.map(({ id, recipe }) => [id, JSON.parse(recipe)])),
  );
}

/** Comes first in a transaction that changes overrides: its lock makes such transactions take turns. */
export function reviseCatalogue(tx: Db): Promise<void> {
  return writeSetting(tx, 'overrides', randomUUID());
}

/**
 * Stores the content's cards and pack types beside the operator's overrides, so that a database or a backup says
 * by itself what its numbers mean. A card that has left the game keeps its row, since players may still own it.
 */
export async function storeCatalogue(tx: Db, game: Game): Promise<void> {
  for (const { id, near, recipe } of game.packs.values()) {
    // A distance pack carries its starting number, and needs no more.
    if (near !== undefined) continue;
    await tx.run`insert into pack_recipes values (${id}, ${JSON.stringify(recipe)})
      on conflict (id) do update set recipe = excluded.recipe`;
  }
  if ((await readSetting(tx, 'catalogue')) === game.version) return;
  // First, since its lock makes processes that start together take turns.
  await writeSetting(tx, 'catalogue', game.version);

  const cards = Array.from(game.cards.values(), ({ number, name, colours, type, available }) => [
    number,
    name,
    colours.join(' '),
    type,
    Number(available),
  ]);
  const elements = raw(tx.kind === 'sqlite' ? 'json_each' : 'json_array_elements');
  await tx.run`update cards set available = 0`;
  await tx.run`insert into cards
    select value->>0, value->>1, value->>2, value->>3, cast(value->>4 as integer)
    from ${elements}(${JSON.stringify(cards)}) where true
    on conflict (number) do update
    set name = excluded.name, colours = excluded.colours, type = excluded.type, available = excluded.available`;

  const { types } = new PackCatalogue(game, { cards: new Map(), packs: [] });
  await tx.run`delete from pack_defaults`;
  for (const some of inChunks([...types.values()])) {
    const rows = some.map(({ type, name, near, price }) => ({ id: type, name, near: near ?? null, price }));
    await tx.run`insert into ${rowsOf('pack_defaults', ...rows)}`;
  }
}
