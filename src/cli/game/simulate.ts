import { CardmillError } from '../../core/errors.ts';
import { makeReplay } from '../../game/battle/replay.ts';
import { createSetup } from '../../game/battle/setup.ts';
import { createBot } from '../../game/bots/bots.ts';
import { judgeCards } from '../../game/bots/judge-cards.ts';
import { BOT_NAMES } from '../../game/bots/names.ts';
import { playBattle } from '../../game/bots/play-battle.ts';
import { addTally, battleSeed, emptyTally } from '../../game/bots/simulate.ts';
import { numbersByName, parseDeckText } from '../../game/deck-text.ts';
import type { Game } from '../../game/game.ts';
import type { CardCounts } from '../../game/model.ts';
import { readUserFile, writeUserFile } from '../../node/files.ts';
import { seedOrChoose, writeLines } from '../output.ts';
import { tableLines } from '../table.ts';
import { cardsIn, loadGame, type NumberRange } from './load.ts';
import { type MatchOptions, resultLines, runMatches, stagesNamed, summary } from './matches.ts';

interface Options extends MatchOptions {
  deck?: string;
  cards?: NumberRange;
  relics?: string[];
  saveReplay?: string;
}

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
  const cards = judgeCards(game, deck, results.reduce(addTally, emptyTally()).cards);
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
  if (file) return parseDeckText(await readUserFile(file), numbersByName(game.cards.values()), file);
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
