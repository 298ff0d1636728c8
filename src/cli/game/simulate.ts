/**
 * `game simulate`: battles at chosen stages, or whole campaigns.
 */
import { CardmillError } from '../../core/errors.ts';
import { rateInterval, sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { createSetup, lookUp } from '../../game/battle/engine.ts';
import { makeReplay } from '../../game/battle/replay.ts';
import { createBot, playBattle } from '../../game/bots/bots.ts';
import type { Campaign } from '../../game/bots/campaign.ts';
import { addTally, battleSeed, emptyTally, judgeCards } from '../../game/bots/simulate.ts';
import { deckSize } from '../../game/deck.ts';
import { numbersByName, parseDeckText } from '../../game/deck-text.ts';
import { BOT_NAMES, type BotName, type CardCounts, type Game, type Stage } from '../../game/model.ts';
import { battleOnAllCores, type Match, type Result } from '../../node/battles.ts';
import { readUserFile, writeUserFile } from '../../node/files.ts';
import { mapOnAllCores } from '../../node/pool.ts';
import type { CampaignTask } from '../../node/workers/game-campaign.ts';
import { seedOrChoose, writeLines } from '../output.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';
import { cardsIn, loadGame, type NumberRange } from './content.ts';

interface BattleOptions extends MatchOptions {
  deck?: string;
  cards?: NumberRange;
  relics?: string[];
  saveReplay?: string;
}

export async function simulate(options: BattleOptions): Promise<void> {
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

async function chooseDeck(game: Game, { deck: file, cards: range }: BattleOptions): Promise<CardCounts> {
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

interface CampaignOptions extends MatchOptions {
  colour?: string[];
  keepStarter?: boolean;
}

export async function campaign(options: CampaignOptions): Promise<void> {
  const game = await loadGame(options.game);
  const known = new Map(game.colours.map(({ id }) => [id, id]));
  const asked = options.colour?.flatMap((id) =>
    id === 'all' ? [...known.keys()] : lookUp(known, 'colour', id.toLowerCase()),
  );
  const refought = new Set(stagesNamed(game, options.stage ?? ['all']).map(({ id }) => id));
  const seed = seedOrChoose(options.seed);
  const tasks = (asked?.length ? asked : [undefined]).flatMap((colour) =>
    (options.bot ?? (['lookahead'] as const)).map(
      (bot): CampaignTask => ({
        dir: options.game,
        seed: `${seed}/${colour ?? 'any'}`,
        bot,
        colour,
        keepStarter: options.keepStarter,
      }),
    ),
  );

  const runs: (Campaign & Omit<CampaignTask, 'dir'>)[] = [];
  const progress = startProgress('campaigns', tasks.length);
  for await (const run of mapOnAllCores<CampaignTask, Campaign>('game-campaign', tasks)) {
    const { dir: _dir, ...task } = tasks[runs.length]!;
    runs.push({ ...task, ...run });
    progress.advance(1);
  }
  progress.stop();

  const matches = game.regions.flatMap((region) =>
    runs.flatMap((run) =>
      run.steps
        .filter(({ stage }) => refought.has(stage) && game.stages.get(stage)!.region === region.id)
        .map((step) => ({ group: region.id, setup: createSetup(game, step), seed: run.seed })),
    ),
  );
  const results = options.battles ? await runMatches(matches, BOT_NAMES, options.battles) : [];
  if (options.format === 'json') {
    const regions = results.map((result) => ({ region: result.group, ...summary(result) }));
    return writeLines([JSON.stringify({ seed, content: game.version, campaigns: runs, regions })]);
  }
  const rows = runs.map(({ colour, keepStarter, bot, finished, steps, battles, wins, collection }) => {
    const hardest = steps.toSorted((a, b) => b.attempts - a.attempts)[0];
    return [
      keepStarter ? 'starter' : (colour ?? 'any'),
      bot!,
      finished ? 'yes' : 'no',
      `${steps.length} of ${game.stages.size}`,
      battles,
      wins,
      deckSize(collection),
      hardest ? `${hardest.stage} (${hardest.attempts})` : '',
      coloursOf(game, steps.at(-1)?.deck ?? game.starter),
    ];
  });
  await writeLines([
    ...tableLines(
      ['Deck', 'Bot', 'Finished', 'Stages', 'Battles', 'Wins', 'Cards', 'Most attempts', 'Last deck'],
      rows,
    ),
    ...(results.length > 0 ? ['', ...resultLines('Region', results)] : []),
  ]);
}

/** How many of the deck's cards have each colour, commonest first. */
function coloursOf(game: Game, deck: CardCounts): string {
  const countOf = (colour: string) =>
    Object.entries(deck).reduce(
      (total, [card, copies]) => total + (game.cards.get(card)!.colours.includes(colour) ? copies : 0),
      0,
    );
  return game.colours
    .map(({ id }) => ({ id, count: countOf(id) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ id, count }) => `${count} ${id}`)
    .join(', ');
}

interface MatchOptions {
  game?: string;
  stage?: string[];
  bot?: BotName[];
  battles?: number;
  seed?: string;
  format: string;
}

function stagesNamed(game: Game, names: readonly string[]): Stage[] {
  const stages = [...game.stages.values()];
  const answersTo = (stage: Stage, name: string) =>
    name === 'all' || stage.id === name || stage.region === name;
  for (const name of names) {
    if (stages.some((stage) => answersTo(stage, name))) continue;
    const cure = suggest(name, [...game.stages.keys(), ...game.regions.map(({ id }) => id)]);
    throw new CardmillError({
      code: 'unknown-stage',
      message: `the game has no stage or region "${name}"`,
      cure,
    });
  }
  return stages.filter((stage) => names.some((name) => answersTo(stage, name)));
}

async function runMatches(matches: Match[], bots: readonly BotName[], battles: number): Promise<Result[]> {
  const progress = startProgress('battles', matches.length * bots.length * battles);
  return battleOnAllCores(matches, bots, battles, progress.advance).finally(progress.stop);
}

function summary({ bot, battles, wins, rounds, actions, losses }: Result) {
  const winRate = wins / battles;
  return {
    bot,
    battles,
    wins,
    winRate,
    interval: rateInterval(wins, battles),
    rounds: rounds / battles,
    actions: actions / battles,
    losses,
  };
}

function resultLines(heading: string, results: Result[]): string[] {
  const percent = (share: number) => Math.round(100 * share);
  const rows = results.map((result) => {
    const { bot, battles, winRate, interval, rounds, losses } = summary(result);
    const lost = sum(Object.values(losses));
    const causes = Object.entries(losses)
      .sort((a, b) => b[1] - a[1])
      .map(([cause, count]) => `${cause} ${percent(count / lost)}%`);
    const range = `${interval.map(percent).join('–')}%`;
    return [result.group, bot, battles, `${percent(winRate)}%`, range, rounds.toFixed(1), causes.join(', ')];
  });
  return tableLines([heading, 'Bot', 'Battles', 'Wins', '95% interval', 'Rounds', 'Lost to'], rows);
}
