import { CardmillError, formatProblem } from '../../core/errors.ts';
import { gameFolder } from '../../node/game-folder.ts';
import { printable, writeLines } from '../output.ts';
import { loadGame } from './load.ts';

export async function check(dir: string | undefined): Promise<void> {
  try {
    const game = await loadGame(dir ?? gameFolder());
    const monsters = new Set([...game.stages.values()].map(({ monster }) => monster.id));
    const counts = {
      cards: game.cards,
      monsters,
      stages: game.stages,
      relics: game.relics,
      packs: game.packs,
    };
    const summary = Object.entries(counts).map(
      ([kind, { size }]) => `${size} ${size === 1 ? kind.slice(0, -1) : kind}`,
    );
    await writeLines([
      `No faults in ${printable(game.title)}, version ${game.version}: ${summary.join(', ')}.`,
    ]);
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
    // An error's own message stops after the first few; here each one is wanted.
    for (const problem of error.problems) console.error(`error: ${printable(formatProblem(problem))}`);
    process.exitCode = 1;
  }
}
