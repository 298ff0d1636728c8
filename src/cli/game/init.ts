import { copyGame } from '../../node/game-copy.ts';
import { printable, writeLines } from '../output.ts';

export async function init(dir: string, { full }: { full?: boolean }): Promise<void> {
  await copyGame(full ? 'game' : 'small-game', dir);
  const shown = printable(/^[\w./-]+$/.test(dir) ? dir : JSON.stringify(dir));
  await writeLines([
    `Wrote a game to ${shown}. Start with game.yaml, and then:`,
    `  cardmill game check ${shown}`,
    `  cardmill game simulate --game ${shown}`,
    `  cardmill serve --game ${shown}`,
  ]);
}
