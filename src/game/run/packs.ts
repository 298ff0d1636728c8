/** A run's cards as they are dealt: its packs, which are ordinary recipes, and the short draft that may start it. */
import { Random } from '../../core/random.ts';
import { capitalised } from '../../core/words.ts';
import { playBots } from '../../draft/bots.ts';
import { applyPick, type DraftState, startDraft, viewDraft } from '../../draft/draft.ts';
import { type DraftSetup, dealDraft, formatOf, setupDraft } from '../../draft/setup.ts';
import type { CardList } from '../../packs/card.ts';
import { createCollator } from '../../packs/deal/collator.ts';
import { packOdds } from '../../packs/odds/odds.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import type { Plan } from '../../packs/plan/types.ts';
import { gameCardList } from '../cards.ts';
import { cardRating } from '../power.ts';
import type { OpenedPack, RunCard, RunGuide, RunPack, RunSet } from './model.ts';

const DRAFT_SEATS = 4;
const DRAFT_PACKS = 3;
const BOT_SEATS = [2, 3, 4];

const plans = new WeakMap<RunPack, Plan>();
const draftSetups = new WeakMap<RunSet, DraftSetup>();

/** Recipes pick by `rarity`, by `aspect` (the colour), and by the columns `archetype` and `cost`. */
export function runCardList(cards: RunSet['cards']): CardList {
  const dealt = Object.values(cards).filter(({ rarity }) => rarity !== 'starter');
  dealt.sort((a, b) => Number(a.number) - Number(b.number));
  const list = gameCardList({ cards: new Map(dealt.map((card) => [card.number, card])) });
  for (const card of list.cards) {
    const { rarity, archetype } = cards[card.id]!;
    card.rarity = capitalised(rarity);
    card.extra.archetype = archetype ?? '';
  }
  return list;
}

function planOf(set: RunSet, pack: RunPack): Plan {
  if (!plans.has(pack)) plans.set(pack, planPacks(runCardList(set.cards), { recipe: pack.recipe }));
  return plans.get(pack)!;
}

const isRare = ({ rarity }: RunCard) => rarity === 'rare';

/** A run has its own belts for each kind of pack. `before` is how many of this kind it has opened. */
export function dealPack(set: RunSet, pack: RunPack, seed: string, before: number): OpenedPack {
  const dealt = createCollator(planOf(set, pack), { seed: `${seed}/packs/${pack.id}` }).take(before + 1);
  const cards = dealt[before]!.cards.map(({ id }) => set.cards[id]!);
  const rareCopies = pack.use === 'sealed' ? 1 : set.rules.rareCopies;
  return {
    pack: pack.id,
    cards: [
      ...cards.filter((card) => !isRare(card)).map(({ number }) => ({ card: number, copies: 1 })),
      ...cards.filter(isRare).map(({ number }) => ({ card: number, copies: rareCopies })),
    ],
  };
}

export function draftPack(set: RunSet): RunPack | undefined {
  return set.packs.find(({ use }) => use === 'draft');
}

export function draftSetupOf(set: RunSet): DraftSetup {
  if (!draftSetups.has(set)) {
    const ratings = Object.fromEntries(
      Object.values(set.cards).map((card) => [card.number, cardRating(card)]),
    );
    const options = {
      recipe: draftPack(set)!.recipe,
      seats: DRAFT_SEATS,
      packs: DRAFT_PACKS,
      rules: 'plain',
      ratings,
    };
    draftSetups.set(set, setupDraft(runCardList(set.cards), options).setup);
  }
  return draftSetups.get(set)!;
}

/** The player's seat after these picks. It is played again from the deal, so a run's state holds only the picks. */
export function draftAfter(set: RunSet, seed: string, picks: readonly number[]) {
  const setup = draftSetupOf(set);
  const packs = dealDraft(setup, `${seed}/draft`);
  const random = Random.fromSeed(seed, 'draft bots');
  const withBots = (state: DraftState) => playBots(formatOf(setup), state, random, BOT_SEATS);
  const state = picks.reduce(
    (before, key) => withBots(applyPick(before, 1, { cards: [key] })),
    withBots(startDraft(setup, packs)),
  );
  const { pack, pool } = viewDraft(state, 1);
  return {
    pack: (pack ?? []).map(({ key, id }) => ({ key, card: id })),
    picked: pool.map(({ id }) => id),
    picks: Math.round(packs.flat().length / DRAFT_SEATS),
    rounds: DRAFT_PACKS,
  };
}

export function runGuide(set: RunSet): RunGuide {
  const { format: _format, monsters: _monsters, packs, ...shown } = set;
  return {
    ...shown,
    packs: packs.map((pack) => {
      const { recipe, ...about } = pack;
      const dealt = packOdds(planOf(set, pack)).cards.filter(({ perPack }) => perPack > 0);
      const odds = Object.fromEntries(dealt.map(({ id, perPack }) => [id, perPack]));
      return { ...about, description: recipe.description ?? '', odds };
    }),
  };
}
