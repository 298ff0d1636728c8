/** A bot's whole game: fight, open the pack, rebuild the deck, go on. */
import { Random } from '../../core/random.ts';
import { type Collator, createCollator } from '../../packs/deal/collator.ts';
import { battleStatus, createSetup } from '../battle/engine.ts';
import { gameCardList } from '../cards.ts';
import type { BotName, CardCounts, Game, Relic, Stage } from '../model.ts';
import { isUnlocked } from '../model.ts';
import { relicWorth } from '../power.ts';
import { type DeckWish, suggestDeck } from '../suggest-deck.ts';
import { createBot, playBattle } from './bots.ts';

export interface CampaignOptions {
  seed: string;
  bot?: BotName | undefined;
  /** The colour that every deck is built around. By default, whichever suits the collection. */
  colour?: string | undefined;
  /** Keep the starter deck throughout, though not its lack of relics. */
  keepStarter?: boolean | undefined;
  /** It gives up after this many; by default, ten for each stage. */
  maxBattles?: number | undefined;
}

export interface CampaignStep {
  stage: string;
  /** Battles at this stage up to the first win, and what that win was fought with. */
  attempts: number;
  deck: CardCounts;
  relics: string[];
}

export interface Campaign {
  finished: boolean;
  battles: number;
  wins: number;
  collection: CardCounts;
  /** The stages beaten, in order. */
  steps: CampaignStep[];
}

/** After each loss at a stage the bot tries the next of these. */
const DEFENCES = [0.22, 0.32, 0.15];
const CARDS_ADDED = 6;

function bestRelics(relics: readonly Relic[], slots: number): string[] {
  return relics
    .toSorted((a, b) => relicWorth(b) - relicWorth(a))
    .slice(0, slots)
    .map(({ id }) => id);
}

export function playCampaign(game: Game, options: CampaignOptions): Campaign {
  const { seed, bot = 'lookahead', colour, keepStarter, maxBattles = 10 * game.stages.size } = options;
  const random = Random.fromSeed(seed, 'campaign');
  const list = gameCardList(game);
  const collators = new Map<string, Collator>();
  const run: Campaign = { finished: false, battles: 0, wins: 0, collection: { ...game.starter }, steps: [] };
  const beaten = new Set<string>();
  const relics = new Set<Relic>();
  const setbacks = new Map<string, { losses: number; deckOuts: number }>();
  const stages = [...game.stages.values()];

  const fight = (stage: Stage): boolean => {
    const setback = setbacks.get(stage.id) ?? { losses: 0, deckOuts: 0 };
    setbacks.set(stage.id, setback);
    const wish: DeckWish = {
      colours: colour ? [colour] : [],
      size: game.deckRules.least + CARDS_ADDED * Math.min(4, setback.deckOuts),
      defence: DEFENCES[setback.losses % DEFENCES.length],
    };
    const deck = keepStarter
      ? game.starter
      : suggestDeck(run.collection, (card) => game.cards.get(card), game.deckRules, wish);
    const worn = bestRelics([...relics], game.deckRules.relicSlots);
    const own = `${seed}/${++run.battles}`;
    const { state } = playBattle(
      createSetup(game, { stage: stage.id, deck, relics: worn }),
      own,
      createBot(bot, own),
    );
    if (battleStatus(state) === 'lost') {
      setback.losses++;
      if (state.outcome!.cause === 'deck') setback.deckOuts++;
      return false;
    }
    run.wins++;
    if (!beaten.has(stage.id))
      run.steps.push({ stage: stage.id, attempts: setback.losses + 1, deck, relics: worn });
    beaten.add(stage.id);
    for (const id of stage.relics) relics.add(game.relics.get(id)!);
    if (keepStarter) return true;
    const { recipe } = game.packs.get(stage.pack)!;
    if (!collators.has(stage.pack))
      collators.set(stage.pack, createCollator(list, { recipe, seed: `${seed}/${stage.pack}` }));
    for (const { id } of collators.get(stage.pack)!.next().cards)
      run.collection[id] = (run.collection[id] ?? 0) + 1;
    return true;
  };

  const paysColour = ({ pack }: Stage) => {
    const near = game.packs.get(pack)!.near ?? 0;
    return (
      !colour ||
      game.ranges.some(({ from, to, colours }) => from <= near && near <= to && colours.includes(colour))
    );
  };
  // Each loss at a stage puts it off as much as one step of depth does.
  const reluctance = (stage: Stage) =>
    stage.depth + (setbacks.get(stage.id)?.losses ?? 0) - (paysColour(stage) ? 1.5 : 0);

  while (beaten.size < stages.length && run.battles < maxBattles) {
    const open = stages.filter((stage) => !beaten.has(stage.id) && isUnlocked(stage, beaten));
    const won = fight(open.reduce((best, stage) => (reluctance(stage) < reluctance(best) ? stage : best)));
    if (won || keepStarter || beaten.size === 0 || run.battles >= maxBattles) continue;
    // A loss sends it back for more cards, to one of the deeper stages that it has beaten.
    const known = stages.filter(({ id }) => beaten.has(id));
    fight(random.pick((known.some(paysColour) ? known.filter(paysColour) : known).slice(-4)));
  }
  run.finished = beaten.size === stages.length;
  return run;
}
