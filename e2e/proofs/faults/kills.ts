import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Random } from '../../../src/core/random.ts';
import { root } from '../../support/cli.ts';
import { Crowd } from '../support/crowd.ts';
import { Drafters } from '../support/drafters.ts';
import { type Setting, Site, type Verdict } from '../support/site.ts';

interface Size {
  kills: number;
  bots: number;
  /** Crashes of PostgreSQL, spread among the kills. */
  crashes: number;
}

/** For each kind of game: how to have it played by itself, and how a lost move of that kind is reported. */
const GAMES = {
  battles: { pace: { runShare: 0, errandShare: 0 }, loss: /\bbattles?\b.*: answered .*, stored / },
  runs: { pace: { runShare: 1, errandShare: 0 }, loss: /\bruns?\b.*: answered .*, stored / },
  drafts: { pace: {}, loss: /^drafter \d+:? (?:made|took) / },
};

type Game = keyof typeof GAMES;
export const GAME_KINDS = Object.keys(GAMES) as Game[];

const PLANT = pathToFileURL(join(root, 'e2e/proofs/faults/early-answer.child.mjs'));
const MAX_LIFE_MS = 300;
/** Some kills are aimed at the making of an account. */
const SIGN_UP_MS = 20;
/** About as many as a drafter can make in the longest life. */
const PICKS_A_KILL = 8;

/**
 * Kills the server, or one of three on PostgreSQL, at random moments of play. With `plantIn`, only that
 * kind of game is played, on servers that answer before they commit.
 */
export function proveKills(
  setting: Setting,
  { kills, bots, crashes }: Size,
  plantIn?: Game,
): Promise<Verdict> {
  return Site.use(setting, async (site) => {
    const { postgres, servers } = site;
    const random = Random.fromSeed(site.seed, 'kills');
    await site.serve({ processes: postgres ? 3 : 1 });
    const [drafts, battles] = [(plantIn ?? 'drafts') === 'drafts', plantIn !== 'drafts'];
    const drafters = await Drafters.seat(site, drafts ? (kills + 1) * PICKS_A_KILL : 0);
    const crowd = new Crowd(site, {
      everyMs: 10,
      hangUpChance: 0.03,
      runShare: 0.3,
      ...GAMES[plantIn]?.pace,
    });
    await crowd.gather(battles ? bots : 0);
    const env = plantIn && { NODE_OPTIONS: `--import=${PLANT}` };
    if (plantIn) await crowd.pauseFor(Promise.all(servers.map((server) => server.restart([], env))));

    const done = { kills: 0, crashes: 0 };
    while (done.kills < kills && crowd.failures.length + drafters.failures.length === 0) {
      // However slow the machine, each kill finds play under way.
      await crowd.progress(1);
      await crowd.until('drafters picking on', drafters.allow(PICKS_A_KILL));
      await sleep(random.float() * MAX_LIFE_MS);
      if (done.kills % 10 === 0 && !plantIn) {
        crowd.add();
        await sleep(random.float() * SIGN_UP_MS);
      }
      if (postgres && done.crashes < (crashes * done.kills) / kills) {
        await postgres.crash();
        await postgres.start();
        done.crashes++;
        await crowd.progress(1);
      }
      // The pause leaves the cores to the process that is starting.
      await crowd.pauseFor(random.pick(servers).restart([], env));
      if (++done.kills % 20 === 0) console.error(`${done.kills} kills, ${crowd.answered} commands`);
    }
    await crowd.progress(3);

    await drafters.rest();
    const draftFailures = await drafters.audit(servers[0].url);
    const { commands, failures } = battles ? await crowd.settle() : { commands: {}, failures: [] };
    failures.push(...draftFailures);
    const tries = Object.fromEntries(
      (['unanswered', 'errors', 'repeats'] as const).map((what) => [what, crowd.count(what)]),
    );
    return {
      figures: { ...done, accounts: crowd.expectedAccounts.length, commands, picks: drafters.counts, tries },
      failures,
    };
  });
}

/** The same proof, of a server made to answer before it commits. The failure would be not to notice. */
export async function provePlanted(setting: Setting, size: Size, game: Game): Promise<Verdict> {
  const { figures, failures } = await proveKills(setting, size, game);
  const losses = failures.filter((failure) => GAMES[game].loss.test(failure));
  return {
    figures: { kills: figures.kills, accountsThatLostSomething: losses.length, example: losses[0] },
    failures:
      losses.length > 0
        ? []
        : [`No loss was found in ${game}, though the server answered before it committed.`, ...failures],
  };
}
