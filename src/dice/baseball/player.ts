/** What a baseball card says of its player beside the cells, and how to find a player among cards. */

import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import type { BuiltCard, CardRecord } from '../card.ts';
import type { PlayerKind } from './vocabulary.ts';

export type Side = 'vL' | 'vR' | 'all';
export const DEFAULT_POWER = 10;
export const DEFAULT_FIELDING = 3;

/** What a baseball card may carry beside its cells. */
export interface PlayerDetails {
  id?: string;
  /** Against left-handers, right-handers, or all. */
  side?: Side;
  team?: string;
  year?: number;
  /** `L`, `R`, or `S` for a switch hitter: how a batter bats, or a pitcher throws. */
  hand?: string;
  position?: string;
  /** From `A`, the best, to `E`. */
  steal?: string;
  /** The innings that a pitcher lasts before tiring. */
  endurance?: number;
  /** `bp_homerun` is a home run on 1 to this: 0 to 20, and 10 if absent. */
  power?: number;
  /** An X-check to this player is a single on 1 to this: 1 is best, 5 worst, and 3 if absent. */
  fielding?: number;
}

/** A season's counts, in the terms that cards use. They need not be whole. */
export interface StatLine {
  /** AB + BB − IBB + HBP + SF. */
  pa: number;
  singles: number;
  doubles: number;
  triples: number;
  homeruns: number;
  /** Less the intentional ones. */
  walks: number;
  hbp: number;
  strikeouts: number;
}

/** Where a player's rates asked for chances that no card can have. This is apart from any fitting error. */
export interface Clamping {
  /** By the fields of `StatLine`: the chances that the formula asked for, and those given. */
  changes: Record<string, { wanted: number; given: number }>;
  /** What the card then gains, against the league, in hits, times on base and total bases a plate appearance. */
  hits: number;
  onBase: number;
  totalBases: number;
}

/** What a card made from statistics says of where it came from. */
export interface SeasonFacts {
  /** The real line. */
  stats?: StatLine;
  /** The league's line that the chances were worked out against, for one plate appearance. */
  league?: StatLine;
  clamped?: Clamping;
  /** The fields of `stats` that the file didn't give. */
  estimated?: string[];
}

export interface PlayerRecord extends CardRecord, PlayerDetails, SeasonFacts {
  /** This player's own contract, by name, in place of the set's. */
  contract?: string | undefined;
}

export interface PlayerCard extends BuiltCard, PlayerDetails, SeasonFacts {}

const within = (least: number, most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
const isText = (value: unknown) => typeof value === 'string' && value !== '';

/** For each detail: whether a value will do, and what would. */
export const DETAIL_RULES: Record<keyof PlayerDetails, [fits: (value: unknown) => boolean, wanted: string]> =
  {
    id: [isText, 'text'],
    side: [(value) => value === 'vL' || value === 'vR' || value === 'all', 'vL, vR or all'],
    team: [isText, 'text'],
    year: [within(0, 9999), 'a year'],
    hand: [isText, 'L, R or S'],
    position: [isText, 'text'],
    steal: [isText, 'a letter from A to E'],
    endurance: [within(0, 99), 'a whole number of innings'],
    power: [within(0, 20), 'a whole number from 0 to 20'],
    fielding: [within(1, 5), 'a whole number from 1 to 5'],
  };

/** The details of any card, without those that aren't of the right type: a stored card may hold anything. */
export function detailsOf(card: object): PlayerDetails {
  const fields = card as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(DETAIL_RULES).flatMap(([key, [fits]]) => (fits(fields[key]) ? [[key, fields[key]]] : [])),
  );
}

/** `Boston · 2019 · bats L · RF · steal B`: the line under a card's name. The side is left to the caller. */
export function describePlayer(card: BuiltCard): string {
  const { team, year, hand, position, steal, endurance } = detailsOf(card);
  return [
    team,
    year,
    hand && `${card.kind === 'pitcher' ? 'throws' : 'bats'} ${hand}`,
    position,
    steal && `steal ${steal}`,
    endurance && `endurance ${endurance}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The d20 lines printed under a batter's card, which settle the redirects on either card. */
export function redirectLines(card: BuiltCard): string[] {
  if (card.kind !== 'batter') return [];
  const { power = DEFAULT_POWER, fielding = DEFAULT_FIELDING } = detailsOf(card);
  const range = (from: number, to: number, text: string) =>
    from > to ? [] : `${from === to ? from : `${from}-${to}`} ${text}`;
  const line = (label: string, cut: number, low: string, high: string) =>
    `${label}: ${[range(1, cut, low), range(cut + 1, 20, high)].flat().join(', ')}`;
  return [
    line('BP-HR', power, 'HOMERUN', 'fly B'),
    line('BP-SI', 10, 'SINGLE*', 'lineout'),
    line('X to this fielder', fielding, 'SINGLE*', 'out'),
  ];
}

/** `batter` or `pitcher`, as people write them. */
export function parseKind(text: string): PlayerKind | undefined {
  if (/^(?:b|bat|batter|batting|hitter|hitting)s?$/i.test(text.trim())) return 'batter';
  return /^(?:p|pit|pitcher|pitching)s?$/i.test(text.trim()) ? 'pitcher' : undefined;
}

type Named = { name: string } & PlayerDetails;

/** A name without case, accents, full stops or odd spacing. */
export const foldName = (text: unknown) =>
  String(text)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f.]/g, '')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .trim();

/** The cards of the player with this id or name, or else of those whose names contain it. Accents don't matter. */
export function findPlayer<Card extends Named>(
  cards: readonly Card[],
  wanted: string,
  noun = 'player',
): Card[] {
  const text = foldName(wanted);
  const tests: ((card: Card) => boolean)[] = [
    ({ id }) => id !== undefined && foldName(id) === text,
    ({ name }) => foldName(name) === text,
    ({ name }) => foldName(name).includes(text),
  ];
  for (const test of tests) {
    const found = cards.filter(test);
    if (found.length > 0) return found;
  }
  const cure =
    cards.length > 0 ? suggest(wanted, new Set(cards.map(({ name }) => name))) : `Add a file of ${noun}s`;
  throw new CardmillError({ code: 'unknown-player', message: `there is no ${noun} "${wanted}"`, cure });
}

/** The same where it must be one player, who may have several cards. */
export function findOnePlayer<Card extends Named>(
  cards: readonly Card[],
  wanted: string,
  noun = 'player',
): Card[] {
  const found = findPlayer(cards, wanted, noun);
  const people = [...new Set(found.map(({ name, id }) => (id === undefined ? name : `${id} (${name})`)))];
  if (people.length === 1) return found;
  const cure = `Name one of: ${people.slice(0, 8).join(', ')}${people.length > 8 ? ', …' : ''}`;
  throw new CardmillError({
    code: 'ambiguous-player',
    message: `"${wanted}" fits ${people.length} ${noun}s`,
    cure,
  });
}
