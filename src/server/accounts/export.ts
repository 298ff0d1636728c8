import { readState } from '../play/state.ts';
import type { GameServices } from '../services.ts';
import type { Caller } from './visitor.ts';

const parsed = (json: string | null) => (json === null ? null : JSON.parse(json));

/** All that is kept about a player, but for what would let its reader sign in or foresee a live battle. */
export function exportAccount({ store, game }: GameServices, caller: Caller): Promise<object> {
  const owned = ['account_id', '=', caller.session.account] as const;
  return store.snapshot(async (tx) => {
    const packs = await tx
      .selectFrom('packs')
      .select([
        'id',
        'type',
        'name',
        'near',
        'source',
        'stage',
        'granted_at as grantedAt',
        'opened_at as openedAt',
        'cards',
      ])
      .where(...owned)
      .where('opened_at', 'is not', null)
      .orderBy('id')
      .execute();
    const battles = await tx
      .selectFrom('battles')
      .select(['id', 'stage', 'enemy', 'status', 'started_at as startedAt', 'ended_at as endedAt', 'replay'])
      .where(...owned)
      .orderBy('id')
      .execute();
    const ledger = await tx
      .selectFrom('ledger')
      .select(['kind', 'reference', 'at', 'cards', 'currency', 'packs'])
      .where(...owned)
      .orderBy('at')
      .execute();
    return {
      version: 1,
      exportedAt: Date.now(),
      ...(await readState(tx, game, caller)),
      openedPacks: packs.map((pack) => ({ ...pack, cards: parsed(pack.cards) })),
      battles: battles.map((battle) => ({ ...battle, replay: parsed(battle.replay) })),
      ledger: ledger.map((entry) => ({ ...entry, cards: parsed(entry.cards), packs: parsed(entry.packs) })),
      sessions: await tx
        .selectFrom('sessions')
        .select(['via', 'used_at as usedAt'])
        .where(...owned)
        .execute(),
      addressHashes: (
        await tx
          .selectFrom('addresses')
          .select('hash')
          .where(...owned)
          .execute()
      ).map(({ hash }) => hash),
      incidents: await tx
        .selectFrom('incidents')
        .select([
          'reference',
          'at',
          'pack_id as pack',
          'address_hash as addressHash',
          'resolved_at as resolvedAt',
        ])
        .where(...owned)
        .execute(),
    };
  });
}
