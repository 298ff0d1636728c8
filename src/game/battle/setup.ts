import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { sortedCounts } from '../card-number.ts';
import { checkDeck } from '../deck.ts';
import type { Game } from '../game.ts';
import type { CardCounts } from '../model.ts';
import type { BattleSetup } from '../view.ts';

export interface BattleChoice {
  stage: string;
  deck: CardCounts;
  relics?: readonly string[] | undefined;
}

export function lookUp<T>(items: ReadonlyMap<string, T>, kind: string, id: string): T {
  const item = items.get(id);
  if (item !== undefined) return item;
  const cure = kind === 'card' ? 'Check its number' : suggest(id, items.keys());
  throw new CardmillError({ code: `unknown-${kind}`, message: `the game has no ${kind} "${id}"`, cure });
}

/** Gathers all that a battle needs from the game. Whether the player owns the cards is the caller's affair. */
export function createSetup(game: Game, { stage, deck, relics = [] }: BattleChoice): BattleSetup {
  const { monster } = lookUp(game.stages, 'stage', stage);
  const problems = checkDeck(deck, deck, game.deckRules);
  if (problems.length > 0) throw new CardmillError(problems);
  const { relicSlots } = game.deckRules;
  if (relics.length > relicSlots || new Set(relics).size < relics.length) {
    const message = `a battle takes at most ${relicSlots} relics, each once`;
    throw new CardmillError({ code: 'too-many-relics', message, cure: 'Take some off' });
  }
  const counts = sortedCounts(deck).filter(([, count]) => count > 0);
  return {
    format: 1,
    content: game.version,
    stage,
    rules: game.rules,
    colours: game.colours,
    monster,
    relics: relics.map((id) => lookUp(game.relics, 'relic', id)),
    deck: Object.fromEntries(counts),
    cards: Object.fromEntries(counts.map(([number]) => [number, lookUp(game.cards, 'card', number)])),
  };
}
