/** Builds baseball cards: the built-in contracts, the choice among them, and `buildPlayerCard`. */

import clutch from '../../../content/contracts/clutch.yaml?raw';
import contactFirst from '../../../content/contracts/contact-first.yaml?raw';
import flyballPitcher from '../../../content/contracts/flyball-pitcher.yaml?raw';
import groundballPitcher from '../../../content/contracts/groundball-pitcher.yaml?raw';
import powerHeavy from '../../../content/contracts/power-heavy.yaml?raw';
import standard from '../../../content/contracts/standard.yaml?raw';
import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { type BuildOptions, CardBuilder } from '../builder.ts';
import type { Chances } from '../card.ts';
import { type CardContract, parseContract } from '../contract.ts';
import type { PlayerCard, PlayerRecord } from './player.ts';
import { expectedStats } from './stats.ts';
import { baseball } from './vocabulary.ts';

const TEXTS = new Map([
  ['standard', standard],
  ['clutch', clutch],
  ['power-heavy', powerHeavy],
  ['contact-first', contactFirst],
  ['groundball-pitcher', groundballPitcher],
  ['flyball-pitcher', flyballPitcher],
]);

export const contractNames: readonly string[] = [...TEXTS.keys()];

const parsed = new Map<string, CardContract>();

export function builtInContract(name: string): CardContract {
  const text = TEXTS.get(name);
  if (text === undefined) {
    const cure = suggest(name, [...contractNames, 'auto']);
    throw new CardmillError({ code: 'unknown-contract', message: `there is no contract "${name}"`, cure });
  }
  if (!parsed.has(name)) parsed.set(name, parseContract(text));
  return structuredClone(parsed.get(name)!);
}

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
  const { singles, doubles, triples, homeruns, walks, hbp, strikeouts } = expectedStats(chances, { power });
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
