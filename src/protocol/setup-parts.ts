/**
 * A client may keep the large parts of battle setups, and name them in `have` so that they are not sent again.
 *
 *     const have = parts.hashes();
 *     const { battle } = await send('battle.start', { stage, deck, have });
 *     const whole = parts.complete(battle);
 */
import type { BattleSetup } from '../game/view.ts';

export const SETUP_PARTS = ['rules', 'colours', 'monster', 'relics', 'cards'] as const;
export type PartHashes = Record<(typeof SETUP_PARTS)[number], string>;

/** How many parts `hashes` names: those of the last few battles. */
const NAMED = 12;

/** The parts that a client has been sent. None is dropped, since an answer on its way may count on it. */
export class SetupParts {
  private readonly byHash = new Map<string, unknown>();

  hashes(): string[] {
    return [...this.byHash.keys()].slice(-NAMED);
  }

  /** Keeps the parts that an answer brought, and puts back those that it left out. */
  complete<Battle extends { setup: BattleSetup; parts?: PartHashes }>(battle: Battle): Battle {
    if (!battle.parts) return battle;
    const setup = { ...battle.setup };
    for (const name of SETUP_PARTS) {
      const hash = battle.parts[name];
      const part = setup[name] ?? this.byHash.get(hash);
      this.byHash.delete(hash);
      this.byHash.set(hash, part);
      Object.assign(setup, { [name]: part });
    }
    return { ...battle, setup };
  }
}
