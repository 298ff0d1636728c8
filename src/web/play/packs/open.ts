import type { Failure, Results } from '../../../protocol/answers.ts';
import { ServerError } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { notePulls } from '../cards/latest-pulls.ts';
import { collectionWith, player, signedIn, updatePlayer } from '../state/player.ts';

export type Opened = Results['pack.open'];

export interface Haul {
  opened: Opened[];
  /** Why the other packs stayed shut. */
  failures: Failure[];
}

/** Opens packs in turn. Their cards are in the collection before any is shown. */
export async function openPacks(ids: string[]): Promise<Haul> {
  const haul: Haul = { opened: [], failures: [] };
  for (const pack of ids) {
    try {
      haul.opened.push(await send('pack.open', { pack }));
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      haul.failures.push(error.answer.error);
      if (error.answer.error.code !== 'pack-failed') break;
    }
  }
  if (!signedIn.value) return haul;
  notePulls(haul.opened.flatMap(({ cards }) => cards));
  const gone = new Set(haul.opened.map(({ pack }) => pack.id));
  updatePlayer({
    collection: collectionWith(Object.assign({}, ...haul.opened.map(({ owned }) => owned))),
    packs: player().packs.filter(({ id }) => !gone.has(id)),
  });
  return haul;
}
