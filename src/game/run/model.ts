/**
 * A run's content, actions and view, as plain data. The browser may load this: it holds no rules.
 *
 * A run goes `start` → (`draft`) → `etch` → `build` → `route` → `battle` → `spoils` → `etch` → `build` → (`stop`) →
 * `route` and so on, until it is `over`. `run.ts` has the rules and `view.ts` what a player may see.
 */
import type { Recipe } from '../../packs/recipe/schema.ts';
import type { Trigger } from '../effects.ts';
import type {
  BattleRules,
  CardCounts,
  CardNumber,
  Colour,
  GameCard,
  Monster,
  Region,
  Relic,
} from '../model.ts';
import type { Action, BattleSetup, BattleStatus, BattleView, Etching } from '../view.ts';

export interface RunCard extends GameCard {
  rarity: 'starter' | 'common' | 'rare';
  /** A rare's archetype, by id. */
  archetype?: string;
}

export interface Archetype {
  id: string;
  name: string;
  colour: string;
  icon: string;
  /** How it plays. */
  blurb: string;
}

export interface RunPack {
  id: string;
  name: string;
  colour?: string;
  archetype?: string;
  /** Who pays it: an ordinary fight, or an elite or a boss. `sealed` and `draft` packs start a run. */
  use: 'fight' | 'hoard' | 'sealed' | 'draft';
  recipe: Recipe;
}

export type FightKind = 'fight' | 'elite' | 'boss';

export interface Act extends Region {
  /** Ordinary and elite fights before the boss. */
  fights: number;
  /** Monsters' ids. */
  monsters: Record<FightKind, string[]>;
  /** The ids of the campaign's packs that beating its boss pays. */
  pays: string[];
}

/** What one stake adds to those below it. */
export interface Stake {
  stake: number;
  name: string;
  /** Generated from the rules below. */
  text: string;
  /** Monsters' HP, and their damage, Block and healing, in percent. These replace those of the stakes below. */
  hp: number;
  power: number;
  traits: (Trigger & { text: string; for: FightKind[] })[];
  tokenLimit?: number;
  closedRows: number[];
  /** The last fight before each boss offers only elites. */
  forcedElite: boolean;
  /** Bosses start with their wounded side up. */
  bossesTurned: boolean;
  /** The stop before each boss offers no rest. */
  restless: boolean;
  /** The campaign's packs that a win pays, on top of the acts' and those of the stakes below. */
  pays: string[];
}

export interface RunRules {
  /** Of a battle. `hp` is the most that the player can have. */
  battle: BattleRules;
  nudgesPerRound: number;
  healAfterFight: number;
  /** In percent of the most HP. */
  healAfterBoss: number;
  rest: number;
  deck: { least: number; most: number; copies: number };
  /** The dearest card that a row takes, for rows 2 to 12. */
  rowCosts: number[];
  sealedPacks: number;
  /** Copies that a won pack's rare gives. */
  rareCopies: number;
  /** Fights to choose among. */
  choices: number;
  /** Added to monsters' HP and power for each fight already won in the act, in percent. */
  growth: number;
}

/** All that runs are made from, as JSON. Store it with its runs, and they outlive any change of content. */
export interface RunSet {
  format: 1;
  /** A hash of all the rest. */
  version: string;
  colours: Colour[];
  rules: RunRules;
  starter: CardCounts;
  cards: Record<CardNumber, RunCard>;
  archetypes: Archetype[];
  packs: RunPack[];
  relics: Relic[];
  monsters: Record<string, Monster>;
  acts: Act[];
  /** From stake 0. */
  stakes: Stake[];
  /** Every picture that it names, as a path inside the game's folder. */
  images: string[];
}

/** The part of a set that screens need, which is the same for every run. Fetch it once for each `version`. */
export interface RunGuide extends Omit<RunSet, 'monsters' | 'packs' | 'format'> {
  packs: (Omit<RunPack, 'recipe'> & {
    description: string;
    /** Exactly how often each card is expected in a pack, before a rare is doubled. */
    odds: Record<CardNumber, number>;
  })[];
}

/** What a player chooses before a run. Without `colours` or `draft`, the run's first action chooses. */
export interface RunChoice {
  stake: number;
  colours?: readonly string[] | undefined;
  draft?: boolean | undefined;
}

/** With a seed and actions, this is a whole run. It holds no secret. */
export interface RunSetup extends RunChoice {
  format: 1;
  set: RunSet;
}

export type RunAction =
  /** In `start`. */
  | { type: 'sealed'; colours: string[] }
  | { type: 'draft' }
  /** In `draft`: a key of the pack. */
  | { type: 'pick'; key: number }
  /** In `route`: an index of the choices. `deck`, which is beyond `legal`, changes the deck first. */
  | { type: 'fight'; choice: number; deck?: CardCounts }
  /** In `battle`. */
  | Action
  /** In `spoils`. */
  | { type: 'open-pack' }
  /** In `etch`. It replaces what the row held. The card stays yours. */
  | { type: 'etch'; card: CardNumber; row: number }
  /** In `build`. `legal` has the suggestion; any other deck that keeps the rules is taken too. */
  | { type: 'deck'; cards: CardCounts }
  /** In `stop`, one of these three. A moved etching changes places with the one that was there. */
  | { type: 'rest' }
  | { type: 'move'; from: number; to: number }
  | { type: 'trade'; give: CardNumber; take: CardNumber }
  /** Etch nothing, keep the deck as it is, or pass a stop by. */
  | { type: 'skip' };

export type RunPhase = 'start' | 'draft' | 'etch' | 'build' | 'route' | 'battle' | 'spoils' | 'stop' | 'over';

export interface OpenedPack {
  /** A pack's id, or null for what a trade gave. */
  pack: string | null;
  /** In the order to turn them over, the rares last. */
  cards: { card: CardNumber; copies: number }[];
}

export interface RouteChoice {
  kind: FightKind;
  /** As it will be met, at this stake. */
  monster: Monster;
  /** The id of the pack that a win pays; the last boss has none. */
  pack: string | null;
  /** The id of the relic that a win gives. */
  relic: string | null;
  /** Whether a stop follows it. */
  stop: boolean;
}

/** One fight of a run's story, with what followed it. */
export interface Chapter {
  /** From 1. */
  act: number;
  kind: FightKind;
  monster: Pick<Monster, 'id' | 'name' | 'icon'>;
  won: boolean;
  rounds: number;
  hpBefore: number;
  /** Before the healing that follows a win. */
  hpAfter: number;
  /** The most HP that the monster lost in one round, and the etchings that played. */
  bestRound: number;
  etchingsPlayed: number;
  rares: CardNumber[];
  relic?: string;
  etched?: Etching;
  stop?: Extract<RunAction, { type: 'rest' | 'move' | 'trade' }>;
}

/** A finished run, for the end screen, a history and a daily table. It needs no set to be shown. */
export interface RunSummary {
  format: 1;
  status: 'won' | 'lost';
  abandoned: boolean;
  stake: number;
  /** Those that the last deck asked for most. */
  colours: string[];
  /** The name of the archetype that the last deck had most of. */
  archetype: string | null;
  fightsWon: number;
  hp: number;
  rounds: number;
  score: number;
  /** One sentence on how it ended. */
  ending: string;
  chapters: (Chapter & { text: string })[];
  deck: CardCounts;
  column: Etching[];
  relics: string[];
  /** The ids of the campaign's packs that it pays, one for each pack. */
  reward: string[];
}

export interface RunView {
  /** Every action of the run counts, those of its battles too. */
  step: number;
  status: BattleStatus;
  legal: RunAction[];
  phase: RunPhase;
  /** The version of the set, whose guide has the cards, relics, packs and acts that are named here. */
  set: string;
  stake: number;
  /** From 1. The act's boss is the fight after its last ordinary one. */
  act: number;
  fight: number;
  hp: number;
  maxHp: number;
  deck: CardCounts;
  /** Every card that the player has, in the deck or not. */
  pool: CardCounts;
  /** Rows 2 to 12. `weight` is the row's chance in 36, and `maxCost` the dearest card that it takes: -1 if it is closed. */
  column: { row: number; weight: number; maxCost: number; card: CardNumber | null }[];
  relics: string[];
  /** Who waits at the end of this act. */
  boss: Pick<Monster, 'id' | 'name' | 'icon' | 'blurb'>;
  story: Chapter[];
  /** At stake 0, a sentence that teaches what is in front of the player. */
  tip?: string;

  /** In `draft`. */
  draft?: { pack: { key: number; card: CardNumber }[]; picked: CardNumber[]; picks: number };
  /** In `etch` and `build`: what has just been opened. At the start it is all the sealed packs, or the picks. */
  opened?: OpenedPack[];
  /** In `etch`: the cards that may be etched, with the rows that take each, and the choice that a bot would make. */
  etch?: { cards: { card: CardNumber; rows: number[] }[]; suggestion: Etching | null };
  /** In `build`: each new copy beside the card that it might replace, and whether the suggestion makes that swap. */
  build?: { suggestion: CardCounts; swaps: { add: CardNumber; remove: CardNumber; suggested: boolean }[] };
  /** In `route`. */
  route?: RouteChoice[];
  /** In `battle`, and in `spoils` and `over` as the last battle ended. The setup is the same throughout a battle. */
  battleSetup?: BattleSetup;
  battle?: BattleView;
  /** In `spoils`. */
  spoils?: { pack: string; healed: number; relic: string | null };
  /** In `stop`: the HP that a rest would heal, and the rares on offer. A moved etching may cost 1 more than its row takes. */
  stop?: { rest: number; offers: CardNumber[]; copies: number };
  /** In `over`. */
  summary?: RunSummary;
}
