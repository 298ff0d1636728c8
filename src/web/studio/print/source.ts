import type { BuiltCard } from '../../../dice/card.ts';
import type { Batch } from '../dice/player.ts';
import type { Deal } from '../packs/jobs/deal.ts';
import type { ListSource } from '../packs/setup.ts';

/** What to print, as a worker can find it. */
export type PrintSource =
  | { kind: 'packs'; deal: Deal }
  /** With `ids`, one copy for each; without, the whole list. */
  | { kind: 'list'; list: ListSource; ids?: readonly string[] }
  /** The cards of this server's game. */
  | { kind: 'game' }
  | { kind: 'players'; batch: Batch }
  | { kind: 'built'; cards: readonly BuiltCard[] }
  /** Built cards as JSON Lines on the server. */
  | { kind: 'stored'; path: string };
