import { createSetup, lookUp } from '../../game/battle/setup.ts';
import type { Campaign } from '../../game/bots/campaign.ts';
import { BOT_NAMES } from '../../game/bots/names.ts';
import { deckSize } from '../../game/deck.ts';
import type { Game } from '../../game/game.ts';
import type { CardCounts } from '../../game/model.ts';
import { mapOnAllCores } from '../../node/pool.ts';
import type { CampaignTask } from '../../node/workers/game-campaign.ts';
import { seedOrChoose, writeLines } from '../output.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';
import { loadGame } from './load.ts';
import { type MatchOptions, resultLines, runMatches, stagesNamed, summary } from './matches.ts';

interface Options extends MatchOptions {
  colour?: string[];
  keepStarter?: boolean;
}

export async function campaign(options: Options): Promise<void> {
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
