/** What a baseball card says of its player beside the cells, and how to find a player among cards. */

import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { isRecord } from '../../tables/json.ts';
import type { BuiltCard, CardRecord } from '../card.ts';
import { type PlayerKind, POSITIONS, type Position } from './vocabulary.ts';

export type Side = 'vL' | 'vR' | 'all';
export const DEFAULT_POWER = 10;
export const DEFAULT_FIELDING = 3;
/** For `wildPitch` and `passedBall`. */
export const MAX_LOOSE_BALL_RATING = 30;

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
  teamName?: string;
  keep?: Keep;
  /** Each position that the player played, the main one first. */
  positions?: PositionRating[];
  ratings?: PlayerRatings;
}

/** By play: read on the opponent's card, it stands on a d20 of 1 to this, and is otherwise an out. 20 if absent. */
export type Keep = Partial<Record<Exclude<keyof StatLine, 'pa'>, number>>;

/** A designated hitter has no ratings. */
export interface PositionRating {
  position: Position;
  games?: number;
  /** An X-check is a single on a d20 of 1 to this: 1 is best and 5 worst. */
  range?: number;
  /** A ball hit to this fielder is an error on a d100 of 1 to this. */
  error?: number;
}

/** The numbers that the game's charts ask for. */
export interface PlayerRatings {
  /** A try for an extra base is safe on a d20 of 1 to this. */
  running?: number;
  /** A steal is safe on a d20 of 1 to this plus the catcher's arm. */
  stealing?: number;
  /** The row of the bunt chart, from 1, the best, to 5. */
  bunting?: number;
  /** A catcher's, from -4, the best, to 4. */
  arm?: number;
  /** In 100 throws of the dice with a runner on base. */
  passedBall?: number;
  wildPitch?: number;
  /** Endurance in innings, for each role that the pitcher had. */
  starter?: number;
  reliever?: number;
  /** The error rating at any position, for a player whose positions aren't known. */
  error?: number;
}

/** The record book's counts. For a pitcher, `runs` and `hits` are those allowed. One that wasn't recorded is absent. */
export const TOTAL_FIELDS = [
  ...['games', 'starts', 'ab', 'runs', 'hits', 'homeruns', 'rbi', 'walks', 'ibb', 'strikeouts'],
  ...['sb', 'cs', 'sh', 'wins', 'losses', 'saves', 'outs', 'earnedRuns'],
] as const;
export type Totals = Partial<Record<(typeof TOTAL_FIELDS)[number], number>>;

/** A player's time with one team. */
export interface TeamStint extends Pick<Totals, 'games' | 'starts' | 'outs' | 'runs' | 'wins' | 'losses'> {
  team: string;
  teamName?: string;
  league?: string;
  pa: number;
  /** Games' worth of innings at each position. */
  positions?: Partial<Record<Position, number>>;
}

/** The average card of the other kind: one reading of it, and its mean keep numbers. */
export interface Opponents {
  line: StatLine;
  keep: Keep;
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
  /** The cards that this one was fitted against, where the files held the whole league. */
  opponents?: Opponents;
  /** For a short line: how many plate appearances at a bench player's rates were added to it. */
  regressed?: number;
  totals?: Totals;
  stints?: TeamStint[];
}

export interface PlayerRecord extends CardRecord, PlayerDetails, SeasonFacts {
  /** This player's own contract, by name, in place of the set's. */
  contract?: string | undefined;
}

export interface PlayerCard extends BuiltCard, PlayerDetails, SeasonFacts {}

const within = (least: number, most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
const isText = (value: unknown) => typeof value === 'string' && value !== '';

const isCount = (value: unknown) => Number.isFinite(value) && Number(value) >= 0;
type Check = (value: unknown) => boolean;
/** An object whose fields pass their checks, where it has them. */
const shaped =
  (checks: Record<string, Check>, ...required: string[]): Check =>
  (value) =>
    isRecord(value) &&
    required.every((key) => value[key] !== undefined) &&
    Object.entries(checks).every(([key, fits]) => value[key] === undefined || fits(value[key]));
const listOf = (fits: Check) => (value: unknown) => Array.isArray(value) && value.every(fits);
const each = (keys: readonly string[], fits: Check) => Object.fromEntries(keys.map((key) => [key, fits]));

/** As the plays are abbreviated on a card. */
const PLAY_LABELS: Record<keyof Keep, string> = {
  singles: '1B',
  doubles: '2B',
  triples: '3B',
  homeruns: 'HR',
  walks: 'BB',
  hbp: 'HBP',
  strikeouts: 'SO',
};
const PLAY_NAMES = Object.keys(PLAY_LABELS);

const isKeep = (value: unknown) =>
  isRecord(value) &&
  Object.entries(value).every(([play, keep]) => PLAY_NAMES.includes(play) && within(0, 20)(keep));
const isPositionRating = shaped(
  {
    position: (value) => POSITIONS.includes(value as Position),
    games: isCount,
    range: within(1, 5),
    error: within(0, 100),
  },
  'position',
);
const isRatings = shaped({
  ...each(['running', 'stealing'], within(0, 20)),
  ...each(['passedBall', 'wildPitch'], within(0, MAX_LOOSE_BALL_RATING)),
  ...each(['starter', 'reliever'], within(0, 99)),
  bunting: within(1, 5),
  arm: within(-4, 4),
  error: within(0, 100),
});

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
    teamName: [isText, 'text'],
    keep: [isKeep, 'numbers from 0 to 20 by play, such as {"homeruns":3}'],
    positions: [listOf(isPositionRating), 'a list such as [{"position":"SS","range":2,"error":3}]'],
    ratings: [isRatings, 'whole numbers by rating, such as {"running":15,"stealing":13}'],
  };

/** The details of any card, without those that aren't of the right type: a stored card may hold anything. */
export function detailsOf(card: object): PlayerDetails {
  const fields = card as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(DETAIL_RULES).flatMap(([key, [fits]]) => (fits(fields[key]) ? [[key, fields[key]]] : [])),
  );
}

export const isStatLine = (value: unknown): value is StatLine =>
  isRecord(value) &&
  Number(value.pa) > 0 &&
  ['pa', ...PLAY_NAMES].every((key) => Number.isFinite(value[key]));

const FACT_CHECKS: Record<Exclude<keyof SeasonFacts, 'clamped'>, Check> = {
  stats: isStatLine,
  league: isStatLine,
  estimated: listOf(isText),
  opponents: shaped({ line: isStatLine, keep: shaped(each(PLAY_NAMES, isCount)) }, 'line', 'keep'),
  regressed: isCount,
  totals: shaped(each(TOTAL_FIELDS, isCount)),
  stints: listOf(
    shaped(
      {
        ...each(['pa', ...TOTAL_FIELDS], isCount),
        ...each(['team', 'teamName', 'league'], isText),
        positions: shaped(each(POSITIONS, isCount)),
      },
      'team',
      'pa',
    ),
  ),
};

/** The same for what a card says of its season. */
export function seasonFactsOf(card: object): SeasonFacts {
  const fields = card as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(FACT_CHECKS).flatMap(([key, fits]) => (fits(fields[key]) ? [[key, fields[key]]] : [])),
  );
}

/** `Boston · 2019 · bats L · RF · steal B`: the line under a card's name. The side is left to the caller. */
export function describePlayer(card: BuiltCard): string {
  const { team, teamName, year, hand, position, steal, endurance } = detailsOf(card);
  return [
    teamName ?? team,
    year,
    hand && `${card.kind === 'pitcher' ? 'throws' : 'bats'} ${hand}`,
    position,
    steal && `steal ${steal}`,
    endurance && `endurance ${endurance}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The lines printed under a card: the d20 rolls that settle redirects, the keep numbers and the ratings. */
export function redirectLines(card: BuiltCard): string[] {
  const {
    power = DEFAULT_POWER,
    fielding = DEFAULT_FIELDING,
    keep = {},
    positions,
    ratings = {},
  } = detailsOf(card);
  const range = (from: number, to: number, text: string) =>
    from > to ? [] : `${from === to ? from : `${from}-${to}`} ${text}`;
  const roll = (cut: number, low: string, high: string) =>
    [range(1, cut, low), range(cut + 1, 20, high)].flat();
  const rated = (label: string, value: number | string | undefined) =>
    value === undefined ? [] : `${label} ${value}`;
  const { running, stealing, bunting, arm, passedBall, wildPitch, starter, reliever, error } = ratings;
  const keeps = Object.entries(keep).map(
    ([play, upTo]) => `${PLAY_LABELS[play as keyof Keep]} ${upTo > 1 ? `1-${upTo}` : upTo || 'never'}`,
  );
  const isBatter = card.kind === 'batter';
  const fields =
    positions?.map(describePosition) ?? (error === undefined ? [] : [`anywhere ${fielding} e${error}`]);
  const lines: [label: string, parts: (string | string[])[]][] = [
    ['BP-HR', isBatter ? roll(power, 'HOMERUN', 'fly B') : []],
    ['BP-SI', isBatter ? roll(10, 'SINGLE*', 'lineout') : []],
    ['X to this fielder', isBatter && fields.length === 0 ? roll(fielding, 'SINGLE*', 'out') : []],
    ['Keep', keeps],
    ['Pitches', [rated('starter', starter), rated('reliever', reliever), rated('wild pitch', wildPitch)]],
    ['Runs', [rated('running', running), rated('stealing', stealing), rated('bunting', bunting)]],
    ['Fields', [fields, rated('arm', arm === undefined ? arm : signedRating(arm)), rated('PB', passedBall)]],
    ['Note', seasonFactsOf(card).regressed ? ["a short line, drawn toward a bench player's"] : []],
  ];
  return lines.flatMap(([label, parts]) =>
    parts.flat().length > 0 ? `${label}: ${parts.flat().join(', ')}` : [],
  );
}

export const signedRating = (value: number) => (value > 0 ? `+${value}` : String(value));

/** `SS 2 e3`: the position, its range rating and its error rating. */
export function describePosition({ position, range, error }: PositionRating): string {
  return [position, range, error === undefined ? error : `e${error}`].filter(Boolean).join(' ');
}

/** `.275`, as baseball writes a rate. */
export const formatRate = (value: number) => value.toFixed(3).replace(/^0/, '');

/** 97 outs are `32.1` innings. */
export const formatInnings = (outs: number) => `${Math.floor(Math.round(outs) / 3)}.${Math.round(outs) % 3}`;

/** `500 AB · .280 · 20 HR · 85 RBI`, or `15–10 · 4.25 ERA · 239.1 IP`: as much of it as the files recorded. */
export function recordLine(card: Pick<BuiltCard, 'kind'>): string {
  const { ab, hits, homeruns, rbi, wins, losses, saves, outs, earnedRuns } = seasonFactsOf(card).totals ?? {};
  const count = (value: number | undefined, label: string) =>
    value !== undefined && `${Math.round(value)} ${label}`;
  const parts =
    card.kind === 'pitcher'
      ? [
          wins !== undefined && losses !== undefined && `${Math.round(wins)}–${Math.round(losses)}`,
          outs && earnedRuns !== undefined && `${((27 * earnedRuns) / outs).toFixed(2)} ERA`,
          outs !== undefined && `${formatInnings(outs)} IP`,
          saves && count(saves, 'SV'),
        ]
      : [
          count(ab, 'AB'),
          ab && hits !== undefined && `${formatRate(hits / ab)} AVG`,
          count(homeruns, 'HR'),
          count(rbi, 'RBI'),
        ];
  return parts.filter(Boolean).join(' · ');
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
