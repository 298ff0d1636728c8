/** A player's cards as the engine reads them: cells ready to look up, and ratings with the charts' defaults filled in. */
import { type CardResult, D20, type DiceThrow, ROLLS } from '../../card.ts';
import { REDIRECT_CHART, RESULT_CHART, type RedirectRule, type ResultRule, RULES } from '../chart.ts';
import { DEFAULT_FIELDING, DEFAULT_POWER, detailsOf, type Keep, type PlayerCard } from '../player.ts';
import { namedPositions } from '../season/fielding.ts';
import { FIELD_POSITIONS, type FieldPosition, OUTFIELD } from '../vocabulary.ts';
import type { RosterPlayer, Team } from './league.ts';

/** Each outcome by its number in a `CardProfile`: what it does, or how a further d20 settles it. */
const OUTCOMES = [...Object.keys(RESULT_CHART), ...Object.keys(REDIRECT_CHART)];
export const RESULT_RULES: readonly (ResultRule | undefined)[] = OUTCOMES.map((id) => RESULT_CHART[id]);
export const REDIRECT_RULES: readonly (RedirectRule | undefined)[] = OUTCOMES.map((id) => REDIRECT_CHART[id]);

export interface CardProfile {
  card: PlayerCard;
  /** Its place among the player's cards of that kind. */
  index: number;
  /**
   * Three numbers for each cell, by column and then row: the last d20 of its first result, then the numbers of its
   * first and last outcomes. A season's cards are read at random, and in this form they stay in the processor's cache.
   */
  cells: Uint8Array;
  /** Undefined for a card without keep numbers. */
  keep: Required<Keep> | undefined;
  power: number;
}

export function outcomeAt({ cells }: CardProfile, { columnIndex, roll, d20 }: DiceThrow): number {
  const at = 3 * (columnIndex * ROLLS.length + roll - 2);
  return cells[at + (d20 <= cells[at]! ? 1 : 2)]!;
}

export interface Glove {
  range: number;
  error: number;
  isRated: boolean;
}

export interface Profile {
  batsLeft: boolean | 'switch';
  throwsLeft: boolean;
  /** Against a right-hander, and against a left-hander. */
  batting: CardProfile[];
  pitching: CardProfile[];
  /** In the order of `FIELD_POSITIONS`. */
  gloves: Glove[];
  running: number;
  stealing: number;
  bunting: number;
  arm: number;
  passedBall: number;
  wildPitch: number;
  starter: number;
  reliever: number;
}

export const gloveAt = ({ gloves }: Profile, position: FieldPosition) =>
  gloves[FIELD_POSITIONS.indexOf(position)]!;

const profiles = new WeakMap<Team, Profile[]>();

/** In the order of the team's players. They are worked out once, so a team must not be changed after its first game. */
export function profilesOf(team: Team): Profile[] {
  let found = profiles.get(team);
  if (!found) {
    found = team.players.map(profileOf);
    profiles.set(team, found);
  }
  return found;
}

function cardProfile(card: PlayerCard, index: number): CardProfile {
  const numberOf = (result: CardResult) => OUTCOMES.indexOf(result.outcome);
  const cells = card.columns.flatMap(({ rows }) =>
    rows.flatMap(({ results }) => [results[0]!.to, numberOf(results[0]!), numberOf(results.at(-1)!)]),
  );
  const { keep, power = DEFAULT_POWER } = detailsOf(card);
  return { card, index, cells: Uint8Array.from(cells), keep: keep && everyKeep(keep), power };
}

/** With every play, in one order, so that all cards' keep numbers are objects of one shape. */
function everyKeep({
  singles = D20,
  doubles = D20,
  triples = D20,
  homeruns = D20,
  walks = D20,
  hbp = D20,
  strikeouts = D20,
}: Keep) {
  return { singles, doubles, triples, homeruns, walks, hbp, strikeouts };
}

function sidesOf(cards: readonly PlayerCard[]): CardProfile[] {
  const sides = cards.map(cardProfile);
  const facing = (side: string) =>
    sides.find(({ card }) => card.side === side) ??
    sides.find(({ card }) => (card.side ?? 'all') === 'all') ??
    sides[0]!;
  return sides.length > 0 ? [facing('vR'), facing('vL')] : [];
}

function profileOf({ batting, pitching }: RosterPlayer): Profile {
  const [batter, pitcher] = [detailsOf(batting[0]!), detailsOf(pitching[0] ?? {})];
  const { unrated, byStealLetter } = RULES;
  const letter = Object.hasOwn(byStealLetter, batter.steal ?? '')
    ? byStealLetter[batter.steal!]!
    : unrated.running;
  const {
    running = letter,
    stealing = letter,
    bunting = unrated.bunting,
    arm = 0,
    passedBall = 0,
  } = batter.ratings ?? {};
  const inRole = (isRole: boolean) => (isRole ? pitcher.endurance : undefined);
  const {
    wildPitch = unrated.wildPitch,
    starter = inRole(pitcher.position !== 'RP') ?? unrated.starter,
    reliever = inRole(pitcher.position !== 'SP') ?? unrated.reliever,
  } = pitcher.ratings ?? {};
  const gloves = FIELD_POSITIONS.map((position) =>
    gloveOf(position === 'P' ? { ...pitcher, position } : batter, position),
  );
  return {
    batsLeft: batter.hand === 'S' ? 'switch' : batter.hand === 'L',
    throwsLeft: pitcher.hand === 'L',
    batting: sidesOf(batting),
    pitching: sidesOf(pitching),
    gloves,
    running,
    stealing,
    bunting,
    arm,
    passedBall,
    wildPitch,
    starter,
    reliever,
  };
}

function gloveOf(details: ReturnType<typeof detailsOf>, wanted: FieldPosition): Glove {
  const { fielding = DEFAULT_FIELDING, position, ratings } = details;
  const { error: anywhere = RULES.unrated.error } = ratings ?? {};
  const { positions = namedPositions(position ? [position] : [], () => anywhere, fielding) } = details;
  if (positions.length === 0) return { range: fielding, error: anywhere, isRated: true };
  const rating =
    positions.find((each) => each.position === wanted) ??
    positions.find((each) => OUTFIELD.includes(wanted) && OUTFIELD.includes(each.position));
  if (rating) return { range: rating.range ?? fielding, error: rating.error ?? anywhere, isRated: true };
  const { range, error } = RULES.outOfPosition;
  return { range, error: Math.max(error, ...positions.map((each) => each.error ?? 0)), isRated: false };
}
