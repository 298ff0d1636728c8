import { CardmillError } from '../../core/errors.ts';
import { makeReplay } from '../../game/battle/replay.ts';
import { createSetup } from '../../game/battle/setup.ts';
import { createBot } from '../../game/bots/bots.ts';
import { cardLifts } from '../../game/bots/card-lift.ts';
import { BOT_NAMES } from '../../game/bots/names.ts';
import { playBattle } from '../../game/bots/play-battle.ts';
import { addTally, battleSeed, emptyTally } from '../../game/bots/simulate.ts';
import { costText } from '../../game/cost.ts';
import { parseDeckText } from '../../game/deck-text.ts';
import type { Game } from '../../game/game.ts';
import type { CardCounts } from '../../game/model.ts';
import { cardWorth, costBudget } from '../../game/power.ts';
import { readUserFile, writeUserFile } from '../../node/files.ts';
import { seedOrChoose, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { cardsIn, loadGame, type NumberRange } from './load.ts';
import { type MatchOptions, type Result, resultLines, runMatches, stagesNamed, summary } from './matches.ts';

interface Options extends MatchOptions {
  deck?: string;
  cards?: NumberRange;
  relics?: string[];
  saveReplay?: string;
}

/** A deck has dozens of cards, so the usual two standard errors would name some by chance alone. */
const FAR_ERRORS = 3;
const FAIR_PRICES = [0.7, 1.45] as const;

export async function simulate(options: Options): Promise<void> {
  const game = await loadGame(options.game);
  const { bot: bots = BOT_NAMES, battles = 100, relics } = options;
  const all = [...game.stages.values()];
  const stages = options.stage?.length
    ? stagesNamed(game, options.stage)
    : all.slice(0, all.findIndex(({ monster }) => monster.boss) + 1 || undefined);
  const deck = await chooseDeck(game, options);
  const setups = stages.map(({ id }) => createSetup(game, { stage: id, deck, relics }));
  const seed = seedOrChoose(options.seed);

  if (options.saveReplay) {
    const own = battleSeed(seed, stages[0]!.id, 0);
    const { actions } = playBattle(setups[0]!, own, createBot(bots[0]!, own));
    await writeUserFile(options.saveReplay, `${JSON.stringify(makeReplay(setups[0]!, own, actions))}\n`);
  }

  const results = await runMatches(
    setups.map((setup) => ({ group: setup.stage, setup, seed })),
    bots,
    battles,
  );
  const cards = judgeCards(game, deck, results);
  if (options.format === 'json') {
    const rows = results.map((result) => ({ stage: result.group, ...summary(result) }));
    return writeLines([JSON.stringify({ seed, content: game.version, results: rows, cards })]);
  }
  const far = cards.filter(({ verdict }) => verdict);
  const rows = far.map(({ number, name, cost, price, lift, standardError, verdict }) => [
    number,
    name,
    cost,
    verdict!,
    lift === null ? '' : `${lift > 0 ? '+' : ''}${lift.toFixed(1)} ± ${standardError!.toFixed(1)}`,
    `${Math.round(100 * price)}%`,
  ]);
  const note =
    'Lift: the HP margin, in points, gained by drawing the card early. Price: its effects against its cost.';
  await writeLines([
    ...resultLines('Stage', results),
    '',
    ...(far.length === 0
      ? ['No card stands out as far above or below its cost; more --battles would show smaller gaps.']
      : [...tableLines(['Number', 'Name', 'Cost', 'For its cost', 'Lift', 'Price'], rows), note]),
  ]);
}

async function chooseDeck(game: Game, { deck: file, cards: range }: Options): Promise<CardCounts> {
  if (file) {
    const numbers = new Map([...game.cards.values()].map(({ name, number }) => [name.toLowerCase(), number]));
    return parseDeckText(
      await readUserFile(file),
      (name) => numbers.get(name.toLowerCase().replaceAll("'", '’')) ?? numbers.get(name.toLowerCase()),
      file,
    );
  }
  if (!range) return game.starter;
  const cards = cardsIn(game, range);
  const { least, most } = game.deckRules;
  if (cards.length > most) {
    const message = `those are ${cards.length} cards, and a deck holds at most ${most}`;
    throw new CardmillError({ code: 'deck-too-large', message, cure: 'Give a narrower range' });
  }
  const size = Math.max(least, cards.length);
  return Object.fromEntries(cards.map(({ number }, at) => [number, Math.ceil((size - at) / cards.length)]));
}

function judgeCards(game: Game, deck: CardCounts, results: Result[]) {
  const lifts = new Map(
    cardLifts(results.reduce(addTally, emptyTally()).cards).map((lift) => [lift.card, lift]),
  );
  return Object.keys(deck)
    .sort()
    .map((number) => {
      const card = game.cards.get(number)!;
      const price = cardWorth(card) / costBudget(card.cost);
      const { lift = null, standardError = null } = lifts.get(number) ?? {};
      const errors = lift && standardError ? lift / standardError : 0;
      const measured = Math.abs(errors) > FAR_ERRORS ? Math.sign(errors) : 0;
      const direction = measured || Number(price > FAIR_PRICES[1]) - Number(price < FAIR_PRICES[0]);
      const verdict = direction > 0 ? 'strong' : direction < 0 ? 'weak' : null;
      return {
        number,
        name: card.name,
        cost: costText(card.cost, game.colours),
        price,
        lift,
        standardError,
        verdict,
      };
    })
    .sort((a, b) => (b.lift ?? 0) - (a.lift ?? 0));
}
