/** Runs, as the socket and HTTP carry them. docs/protocol.md is the written specification. */
import type { RunSummary, RunView } from '../game/run/model.ts';
import type { BattleEvent } from '../game/view.ts';

/** After an action within a battle, `battleSetup` is left out: it is the one last sent. */
export interface Run extends RunView {
  id: string;
  /** A daily run's date, as `2026-01-31` in UTC. */
  daily: string | null;
}

/** `events` are those of the battle, if the action began one or was made in one. */
export interface RunUpdate {
  run: Run;
  events: BattleEvent[];
}

/** A finished run. `GET /api/runs/sets/:set` gives the `RunGuide` that its cards are in. */
export interface RunRecord {
  id: string;
  set: string;
  daily: string | null;
  endedAt: number;
  summary: RunSummary;
}

export interface DailyResult extends Pick<RunSummary, 'status' | 'score' | 'fightsWon' | 'colours'> {
  /** Equal scores share a rank. */
  rank: number;
  name: string;
  you: boolean;
}

export interface DailyTable {
  date: string;
  /** How many have finished. */
  players: number;
  /** The best, and the player's own. */
  results: DailyResult[];
}

/** The answer to `run.lobby`. */
export interface RunLobby {
  /** The version of the set that new runs use. */
  set: string;
  /** The highest stake that the player may start. */
  unlockedStake: number;
  daily: DailyTable & { stake: number; endsAt: number; tried: boolean };
  yesterday: DailyTable;
  played: number;
  won: number;
}

/** The answer to `run.history`, newest first. For the next page, give the last one's `id` as `before`. */
export interface RunHistory {
  runs: RunRecord[];
  more: boolean;
}
