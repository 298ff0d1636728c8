/**
 * What bots and the deck builder know of each card, worked out once for a format.
 *
 * Colours are bit masks. Each colour has two bits: the lower for one pip of it, and the higher for a second.
 */
import { groupBy } from '../core/groups.ts';
import { sum } from '../core/stats.ts';
import { type Card, pipsOf, sameName } from '../packs/card.ts';
import { matcher } from '../packs/recipe/filter.ts';
import { costOf, powersOf } from './ratings.ts';
import { type DraftFormat, hasType } from './rules.ts';

export type Role = 'leader' | 'base';
export const ROLES: readonly Role[] = ['leader', 'base'];

export interface Traits {
  card: Card;
  /** From 0 to 1. */
  power: number;
  rated: boolean;
  /** The colours that it asks for, or that it gives if it is a leader, a base or a land. */
  pips: number;
  kind: Role | 'spell' | 'land' | 'basic';
  /** In a game with lands, a card with neither colour nor type may well be one. */
  mayBeLand: boolean;
  /** Its band of costs and its type, as indexes into `shares`. */
  groups: number[];
}

export interface FormatTraits {
  byId: Map<string, Traits>;
  /** The share of a deck that each group should have. */
  shares: number[];
  /** The roles that the rules ask for and the list has cards for. */
  roles: Partial<Record<Role, { free: Traits[]; fallback: Traits[] }>>;
  /** Each way to choose a deck's colours, where no leader does. */
  colourChoices: number[];
  /** The free lands, each with its colour. */
  basics: [name: string, pips: number][];
}

/** Bots heed only the commonest colours of a list that has more. */
const MAX_COLOURS = 10;
/** These keep a bot's pick quick in a list where hundreds of cards are leaders or bases. */
const MAX_ROLE_OPTIONS = 24;
const MAX_IDENTITIES = 120;
const FIRST_PIPS = 0x55555;

const joinPips = (one: number, other: number): number => one | other | ((one & other & FIRST_PIPS) << 1);

export function countPips(pips: number): number {
  let count = 0;
  for (let rest = pips; rest !== 0; rest &= rest - 1) count++;
  return count;
}

const cache = new WeakMap<DraftFormat, FormatTraits>();

export function traitsOf(format: DraftFormat): FormatTraits {
  if (!cache.has(format)) cache.set(format, describe(format));
  return cache.get(format)!;
}

/** Cards that the format doesn't have are left out. */
export function traitsOfPool({ byId }: FormatTraits, pool: readonly { id: string }[]): Traits[] {
  const found: Traits[] = [];
  for (const { id } of pool) {
    const traits = byId.get(id);
    if (traits) found.push(traits);
  }
  return found;
}

function describe(format: DraftFormat): FormatTraits {
  const { cards, rules } = format;
  const { lands } = rules.deck;
  const named = cards.flatMap((card) => card.aspects.map((aspect) => aspect.toLowerCase()));
  const colours = [...groupBy(named, (name) => name)]
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, MAX_COLOURS)
    .map(([name]) => name);
  const bitOf = (name: string) => {
    const at = colours.indexOf(name.toLowerCase());
    return at < 0 ? 0 : 1 << (2 * at);
  };
  const maskOf = (names: readonly string[]) => names.map(bitOf).reduce(joinPips, 0);
  const basics = Object.entries(lands?.basics ?? {});
  const roleTests = ROLES.flatMap((role) => {
    const rule = rules.deck[role];
    return rule ? [{ role, rule, fits: matcher(rule.cards) }] : [];
  });
  const kindOf = (card: Card): Traits['kind'] => {
    const role = roleTests.find(({ fits }) => fits(card))?.role;
    if (role || !lands) return role ?? 'spell';
    if (basics.some(([name]) => sameName(name, card.name))) return 'basic';
    return hasType(card.type, lands.type) ? 'land' : 'spell';
  };
  const givenBy = ({ extra: { text = '' }, type }: Card) =>
    basics
      .filter(([name, written]) => hasType(type, name) || written.some((sign) => text.includes(`{${sign}}`)))
      .reduce((pips, [, written]) => pips | maskOf(written), 0);

  const { shares, groupsOf } = deckGroups(format);
  const powers = powersOf(format);
  const all = cards.map((card, at): Traits => {
    const kind = kindOf(card);
    const pips = kind === 'land' ? givenBy(card) : maskOf(pipsOf(card));
    const mayBeLand = lands !== undefined && colours.length > 0 && !card.type && card.aspects.length === 0;
    return { card, ...powers[at]!, pips, kind, mayBeLand, groups: groupsOf(card) };
  });

  const roles: FormatTraits['roles'] = {};
  for (const { role, rule } of roleTests) {
    const ofRole = all.filter(({ kind, card }) => kind === role && card.available);
    const [free, fallback] = [rule.free, rule.fallback].map((filter) => {
      const fits = filter && matcher(filter);
      return ofRole.filter(({ card }) => fits?.(card));
    });
    if (ofRole.length > 0) roles[role] = { free: free!, fallback: fallback! };
  }
  const bothPips = colours.map((name) => 3 * bitOf(name));
  return {
    byId: new Map(all.map((traits) => [traits.card.id, traits])),
    shares,
    roles,
    colourChoices: combinations(bothPips, Math.min(rules.bots.colours, colours.length)),
    basics: basics.map(([name, written]) => [name, maskOf(written)]),
  };
}

/** The bands of the curve, then the types that the rules name, then all other types. */
function deckGroups({ rules: { bots } }: DraftFormat) {
  const types = Object.entries(bots.types ?? {});
  const typeShares = types.map(([, share]) => share);
  const groupsOf = (card: Card) => {
    const cost = costOf(card);
    const band = cost === undefined ? -1 : bots.curve.findIndex(({ upTo = Infinity }) => cost <= upTo);
    const groups = band < 0 ? [] : [band];
    if (types.length === 0 || !card.type) return groups;
    const type = types.findIndex(([name]) => hasType(card.type, name));
    return [...groups, bots.curve.length + (type < 0 ? types.length : type)];
  };
  const shares = [...bots.curve.map(({ share }) => share), ...typeShares, Math.max(0, 1 - sum(typeShares))];
  return { shares, groupsOf };
}

function combinations(masks: readonly number[], count: number): number[] {
  if (count === 0) return [0];
  return masks.flatMap((mask, at) => combinations(masks.slice(at + 1), count - 1).map((rest) => mask | rest));
}

/** The leaders or bases that a pool may use, each once: its own first. */
export function roleOptions(
  { roles }: FormatTraits,
  pool: readonly Traits[],
  role: Role,
  most = Infinity,
): Traits[] {
  const { free = [], fallback = [] } = roles[role] ?? {};
  const options = [...new Set([...pool.filter(({ kind }) => kind === role), ...free.slice(0, most)])];
  return (options.length > 0 ? options : fallback).slice(0, most);
}

/** One way to settle a deck's colours. */
export interface Identity {
  pips: number;
  /** Of the leader and the base. */
  power: number;
  leader?: Traits | undefined;
  base?: Traits | undefined;
}

/** Every identity that a pool could have. Of those with the same colours, only the strongest is listed. */
export function identitiesOf(format: FormatTraits, pool: readonly Traits[]): Identity[] {
  const optionsFor = (role: Role) => roleOptions(format, pool, role, MAX_ROLE_OPTIONS);
  const [leaders, bases] = [optionsFor('leader'), optionsFor('base')];
  if (leaders.length + bases.length === 0) return format.colourChoices.map((pips) => ({ pips, power: 0 }));
  const best = new Map<number, Identity>();
  for (const leader of leaders.length > 0 ? leaders : [undefined]) {
    for (const base of bases.length > 0 ? bases : [undefined]) {
      const pips = joinPips(leader?.pips ?? 0, base?.pips ?? 0);
      const power = (leader?.power ?? 0) + (base?.power ?? 0) / 2;
      if (power > (best.get(pips)?.power ?? -1)) best.set(pips, { pips, power, leader, base });
    }
  }
  return [...best.values()].slice(0, MAX_IDENTITIES);
}

/** Counts a deck's cards by cost and type, and says how much it wants one more of a kind. */
export class DeckShape {
  private readonly shares: readonly number[];
  private readonly counts: number[];
  private size = 0;

  constructor({ shares }: FormatTraits) {
    this.shares = shares;
    this.counts = shares.map(() => 0);
  }

  add({ groups }: Traits): void {
    for (const group of groups) this.counts[group]!++;
    this.size++;
  }

  /** To be added to the card's power: a little for each card that its groups are short of their shares. */
  need({ groups }: Traits): number {
    let short = 0;
    for (const group of groups) {
      short += Math.max(-5, Math.min(3, this.shares[group]! * this.size - this.counts[group]!));
    }
    return 0.05 * short;
  }
}
