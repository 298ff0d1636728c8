import { type BuildOptions, CardBuilder } from '../builder.ts';
import type { Chances } from '../card.ts';
import type { CardContract } from '../contract.ts';
import { builtInContract } from './contracts.ts';
import type { PlayerCard, PlayerRecord } from './player.ts';
import { baseball } from './vocabulary.ts';
import { yieldOf } from './yield.ts';

export const baseballBuilder = new CardBuilder(baseball);

export interface PlayerBuildOptions extends BuildOptions {
  /** The set's default: a contract, the name of a built-in one, or `auto`. `standard` if absent. */
  contract?: CardContract | string | undefined;
  /** Custom contracts that players' own `contract` fields may name. */
  contracts?: readonly CardContract[] | undefined;
}

/** Builds a baseball card under the player's own contract, or else the set's, and keeps the player's details. */
export function buildPlayerCard(record: PlayerRecord, options: PlayerBuildOptions = {}): PlayerCard {
  const { name: _name, kind: _kind, chances: _chances, contract: _contract, ...details } = record;
  const { raw, fitted, columns, ...head } = baseballBuilder.build(
    record,
    contractFor(record, options),
    options,
  );
  return { ...head, ...details, ...head, raw, fitted, columns };
}

function contractFor(record: PlayerRecord, { contract = 'standard', contracts = [] }: PlayerBuildOptions) {
  const choice = record.contract ?? contract;
  if (typeof choice !== 'string') return choice;
  const custom = [...contracts, ...(typeof contract === 'string' ? [] : [contract])];
  return (
    custom.find(({ name }) => name === choice) ??
    builtInContract(choice === 'auto' ? autoContract(record) : choice)
  );
}

/** The name of the built-in contract that suits a player's chances. */
export function autoContract({ kind, chances, power }: PlayerRecord): string {
  const { singles, doubles, triples, homeruns, walks, hbp, strikeouts } = yieldOf(chances, { power });
  if (kind === 'pitcher') {
    const [ground, air] = [sumOf(chances, 'groundout'), sumOf(chances, 'flyout')];
    if (strikeouts >= 30 || air > 1.25 * ground) return 'flyball-pitcher';
    return ground >= 18 && ground > air ? 'groundball-pitcher' : 'standard';
  }
  if (homeruns >= 6 || (homeruns >= 3 && homeruns + triples + doubles > singles)) return 'power-heavy';
  if (singles >= 18 && strikeouts <= 18) return 'contact-first';
  return walks + hbp >= 14 ? 'clutch' : 'standard';
}

function sumOf(chances: Chances, prefix: string): number {
  // Sorted, since a sum of fractions depends on its order and the keys may come in any.
  const ids = Object.keys(chances).filter((id) => id.startsWith(prefix));
  return ids.sort().reduce((total, id) => total + chances[id]!, 0);
}
