/** What passes between a battle and its player. None of it holds the draw order or the random state. */
import type { Moment } from './conditions.ts';
import type { BattleRules, CardCounts, CardNumber, Colour, GameCard, Monster, Move, Relic } from './model.ts';
import type { Statuses, StatusId } from './statuses.ts';

/** All that a battle uses, copied out of the content. It never changes and holds no secret. */
export interface BattleSetup {
  /** 2 if it has any of the optional fields, or a monster with a wounded side. */
  format: 1 | 2;
  /** The version of the content that it was copied from. */
  content: string;
  stage: string;
  rules: BattleRules;
  colours: Colour[];
  monster: Monster;
  relics: Relic[];
  deck: CardCounts;
  /** Those of the deck and of the etchings. */
  cards: Record<CardNumber, GameCard>;
  /** The HP that the player brings, out of `rules.hp`. */
  hp?: number;
  /** The player's own column. */
  etchings?: Etching[];
  /** Gained as each round after the first starts. */
  nudgesPerRound?: number;
}

/** A card on a row of the player's column. A turn that ends on that row plays it free, once a battle. */
export interface Etching {
  row: number;
  card: CardNumber;
}

/** The three ways to bend the monster's roll. Each spends a token of its name. */
export const BENDS = ['nudge', 'shift', 'reroll'] as const;
export type Bend = (typeof BENDS)[number];

export type BendAction = { type: 'nudge'; by: 1 | -1 } | { type: 'shift'; by: 1 | -1 } | { type: 'reroll' };

export type Action =
  | { type: 'play'; card: CardNumber }
  | { type: 'channel'; colour: string }
  | BendAction
  | { type: 'end-turn' };

export type Side = 'player' | 'monster';
export type Phase = 'relics' | 'damage-over-time' | 'draw' | 'actions' | 'enemy';
export type BattleStatus = 'active' | 'won' | 'lost';

export interface Fighter {
  hp: number;
  maxHp: number;
  block: number;
  statuses: Statuses;
}

/** A cell of the monster's card, and the move that the d20 picks in it. */
export interface Roll {
  /** 1 to 3. */
  column: number;
  /** Their sum is the row. A nudge turns one of them. */
  dice: [number, number];
  d20: number;
  move: string;
}

/** `hit` is a card's or a move's damage; `effect` is a relic's, rite's or trait's; `self` is HP paid. */
export type Harm = 'hit' | 'effect' | 'self' | 'scorch' | StatusId;

export interface Outcome {
  winner: Side;
  cause: Harm | 'deck' | 'rounds' | 'conceded';
}

/** What the monster would do on a roll if the turn ended now. */
export interface Intent extends Roll {
  /** The move's text with the numbers as they now stand. */
  text: string;
  /** All its hits together, before Block. */
  damage: number;
  hits: number;
  /** The HP that the player would lose to it. */
  loss: number;
  /** The Burn, Poison and Bleed that the player would then take as the next round starts. */
  ticks: number;
  /** Whether the move, those ticks or Doom would be fatal, leaving aside the next round's triggers. */
  lethal: boolean;
  /** In format 2: the etching that would play first. */
  etching?: CardNumber;
  /** In format 2: the HP that the monster would lose to that etching, to Scorch, to Thorns and to triggers. */
  dealt?: number;
  /** In format 2: present if that would win the battle. */
  wins?: true;
}

export interface HandCard {
  card: CardNumber;
  /** Why it can't be played; absent when it can. */
  why?: string;
  /** The colours which, if channelled now, would make it playable. */
  channel?: string[];
  /** A colour's id for each energy that playing it would spend. */
  pay?: string[];
  /** What it would deal now, before the monster's Block, and the Block that it would give. */
  damage?: number;
  block?: number;
  /** Whether its conditions hold now; absent when it has none. */
  primed?: boolean;
  /** Present when playing it would end the battle. */
  ends?: 'won' | 'lost';
  /** Present when playing it would change the roll or its move: what the monster would then mean to do. */
  intent?: Intent;
}

export interface BoardRow {
  row: number;
  /** Of the next roll's 36 throws, how many end here. A lock or a struck row changes it. */
  weight: number;
  etching: CardNumber | null;
  spent: boolean;
  struck: boolean;
  /** For each of the monster's columns: the Scorch on this cell, and the row where the cell was printed. */
  scorch: number[];
  printed: number[];
}

/** The player's column, and what effects have done to the monster's card. */
export interface BoardView {
  /** Rows 2 to 12. */
  rows: BoardRow[];
  /** Which of the two dice is locked, and for how many more rolls. */
  lock: { die: 0 | 1; rolls: number } | null;
  /** Whether the monster has turned to its wounded side. */
  turned: boolean;
}

/** The monster with its moves and dice card as they now stand: on the side that is up, with swapped cells in place. */
export function currentMonster(monster: Monster, board: BoardView | undefined): Monster {
  if (!board) return monster;
  const side = board.turned ? monster.wounded! : monster;
  const columns = side.card.columns.map(({ column, rows }, at) => ({
    column,
    rows: board.rows.map(({ row, printed }) => ({ roll: row, results: rows[printed[at]! - 2]!.results })),
  }));
  return { ...monster, ...side, card: { ...side.card, columns } };
}

/** The moves of both its sides. */
export function allMoves({ moves, wounded }: Monster): Move[] {
  return wounded ? [...moves, ...wounded.moves] : moves;
}

export interface BattleView {
  step: number;
  status: BattleStatus;
  legal: Action[];
  round: number;
  phase: Phase;
  player: Fighter;
  monster: Fighter;
  /** In the order of the setup's colours. */
  energy: { colour: string; pool: number; generation: number }[];
  /** `raise` adds to generation and pool; `surge`, at the cap, to the pool only. */
  channel: 'raise' | 'surge' | 'used';
  tokens: Record<Bend, number>;
  intent: Intent;
  /** Where each legal nudge and shift would land. */
  bends: { action: BendAction; intent: Intent }[];
  hand: HandCard[];
  /** Cards left. Which ones follows from the setup's deck less the hand, discard pile and rites. */
  deck: number;
  /** The further rounds that the deck can feed; at 0, ending the turn loses unless the monster falls first. */
  roundsLeft: number;
  discard: CardNumber[];
  rites: CardNumber[];
  outcome?: Outcome & { text: string };
  /** In format 2. */
  board?: BoardView;
}

/** `turn` is a boss turning its card over, and `dice` is an effect that turns the dice. */
export type BoardChange =
  'turn' | 'scorch' | 'swap' | 'dice' | 'lock' | 'strike' | 'spread' | 'renew' | 'smudge' | 'jostle';

export type BattleEvent =
  | { type: 'round'; round: number }
  | { type: 'phase'; phase: Phase }
  | ({ type: 'roll' } & Roll)
  | ({ type: 'bend'; how: Bend } & Roll)
  | { type: 'draw'; cards: CardNumber[] }
  | { type: 'channel'; colour: string; raised: boolean }
  | { type: 'energy' | 'grow'; colour: string; amount: number }
  | { type: 'play'; card: CardNumber; paid: string[] }
  /** `id` is a relic's id, a rite's number or the monster's id. */
  | { type: 'trigger'; source: 'relic' | 'rite' | 'trait'; id: string; when: Moment }
  | { type: 'move'; move: string }
  /** `amount` is the HP lost; `hp` is what is left. */
  | { type: 'damage'; target: Side; amount: number; blocked: number; hp: number; cause: Harm }
  | { type: 'heal'; target: Side; amount: number; hp: number }
  /** A negative amount is Block shattered or expired. */
  | { type: 'block'; target: Side; amount: number; total: number }
  | { type: 'status'; target: Side; status: StatusId; amount: number; total: number }
  | { type: 'negated'; target: Side; by: StatusId }
  | { type: 'token'; token: Bend; amount: number; total: number }
  | { type: 'discard'; cards: CardNumber[]; cause: 'mill' | 'forced' | 'overflow' | 'fleeting' }
  /** From the discard pile to the bottom of the deck, listed by number. */
  | { type: 'restore'; cards: CardNumber[] }
  | { type: 'etching'; row: number; card: CardNumber }
  /** `rows` are those that changed, and `roll` is the roll as it stands afterwards. */
  | { type: 'board'; how: BoardChange; rows: number[]; roll: Roll }
  | ({ type: 'end' } & Outcome);
