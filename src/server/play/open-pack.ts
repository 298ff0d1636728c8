import { CardmillError } from '../../core/errors.ts';
import type { Results } from '../../protocol/answers.ts';
import type { Fields } from '../../protocol/commands.ts';
import { closeIncidentOfPack, type FailedOpening, reportIncident } from '../operator/report.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { changeState } from './change.ts';
import { unseal } from './deal.ts';
import { readPack } from './packs.ts';
import type { Player } from './player.ts';

/** Any failure but the player's own, such as naming a pack that isn't theirs, is an incident. */
export async function openPack(
  services: Services,
  player: Player,
  { pack }: Fields<'pack.open'>,
): Promise<Results['pack.open']> {
  const opening: FailedOpening = {
    account: player.session.account,
    addressHash: player.visitor.addressHash,
    pack: player.packs.find(({ id }) => id === pack) ?? { id: pack },
  };
  player.spend(4);
  try {
    const opened = await changeState(services, player, async (tx, account) => {
      opening.row = await readPack(tx, account, pack);
      const result = await unseal(services, tx, opening.row);
      await closeIncidentOfPack(tx, pack, 'The player has since opened the pack.');
      return result;
    });
    player.packs = player.packs.filter(({ id }) => id !== pack);
    if (opening.row?.cards === null) services.metrics.packs.inc();
    return opened;
  } catch (error) {
    if (!opening.row && error instanceof CardmillError) throw error;
    const reference = await reportIncident(services, opening, error);
    const message = `This pack could not be opened. The administrator knows of it, under the reference ${reference}. You keep the pack, and can try it again later.`;
    throw refusal('pack-failed', message, { reference });
  }
}
